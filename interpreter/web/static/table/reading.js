// A card's text, at a size that can be read, beside the card that is pointed at or has the focus.
import { h } from "../dom.js";

export function showCardTexts(felt) {
  let shown;
  const hide = () => shown?.remove();
  const show = ({ target }) => {
    hide();
    const card = target.closest(".piece.texted");
    if (!card) return;
    const words = [h("b", {}, `${card.getAttribute("aria-label")}. `), card.querySelector(".text").textContent];
    shown = document.body.appendChild(h("div.card-text", { "aria-hidden": "true" }, words));
    const [at, own] = [card, shown].map((element) => element.getBoundingClientRect());
    const left = Math.max(4, Math.min(innerWidth - own.width - 4, at.left + (at.width - own.width) / 2));
    const top = at.top > own.height + 12 ? at.top - own.height - 8 : at.bottom + 8;
    Object.assign(shown.style, { left: `${left}px`, top: `${top}px` });
  };
  for (const event of ["pointerover", "focusin"]) felt.addEventListener(event, show);
  felt.addEventListener("mouseleave", hide);
  addEventListener("scroll", hide, true);
  new MutationObserver(hide).observe(felt, { childList: true });
}
