// Keeping the table in sight: by scaling the pieces as far as they stay readable, and then by scrolling.

const SMALLEST = 0.7;

/** Boards and pinned panels leave room for the bar, whose height changes with the question. */
export function measureBar(bar) {
  document.documentElement.style.setProperty("--bar", `${bar.offsetHeight}px`);
}

/** It only shrinks them, so that they do not change size with every move; `afresh` starts from the largest. */
export function fit(felt, afresh = false) {
  measureBar(document.querySelector(".bar"));
  const mine = felt.querySelector(".stage.around > .mine");
  mine?.classList.toggle("pinned", mine.offsetHeight < innerHeight * 0.3);
  if (afresh || !felt.dataset.scale) {
    const room = Math.min(felt.clientWidth / 1000, felt.clientHeight / 680);
    felt.dataset.scale = Math.max(1, Math.min(1.5, room));
  }
  for (let scale = Number(felt.dataset.scale); ; scale -= 0.06) {
    felt.dataset.scale = scale;
    felt.style.setProperty("--scale", scale);
    if (scale <= SMALLEST || felt.scrollHeight <= felt.clientHeight + 1) return;
  }
}

/** Scrolls to the things that can be clicked, or else to those at stake, if none of them is on the screen. */
export function reveal(felt, clickable) {
  const wanted = clickable.length ? clickable.map((thing) => thing.element) : [...felt.querySelectorAll(".at-stake")];
  const isSeen = (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const above = document.elementFromPoint(left + width / 2, top + height / 2);
    return felt.contains(above) && above.closest(".pinned") === element.closest(".pinned");
  };
  if (!wanted.some(isSeen)) wanted.at(-1)?.scrollIntoView({ block: "center" });
}
