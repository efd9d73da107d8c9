// Playing by keyboard: the arrows go where they point, and a key that is held or pressed twice makes one move.

const WAYS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowUp: [0, -1] };
const STUTTER = 400; // milliseconds

const choices = () => [...document.querySelectorAll(".felt .legal, .prompt button:enabled")];

function middle(element) {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

/** The nearest choice in a direction. One that is in line counts as nearer. */
function towards(from, [dx, dy]) {
  const [x, y] = middle(from);
  const costs = choices().map((element) => {
    const [across, down] = [middle(element)[0] - x, middle(element)[1] - y];
    const ahead = across * dx + down * dy;
    return { element, cost: ahead > 2 ? ahead + 4 * Math.abs(across * dy - down * dx) : Infinity };
  });
  return costs.reduce((best, each) => (each.cost < best.cost ? each : best), { element: from, cost: Infinity }).element;
}

export class Keyboard {
  /** `rest` has the focus when no choice should. `click` and `back` act on the table. */
  constructor(rest, { click, back }) {
    Object.assign(this, { rest, click, back, pressedAt: -Infinity });
    document.addEventListener("keydown", (event) => this.#pressed(event), true);
  }

  #pressed(event) {
    if (event.target.matches("input, select, .log") || event.altKey) return;
    const activates = event.key === "Enter" || event.key === " ";
    const isChoice = choices().includes(event.target);
    if (activates && (event.repeat || (isChoice && event.timeStamp - this.pressedAt < STUTTER))) {
      return event.preventDefault();
    }
    if (document.querySelector("dialog[open]")) return;
    if (activates && isChoice) this.pressedAt = event.timeStamp;
    else this.pressedAt = -Infinity;
    if (event.key === "Escape") this.back();
    else if (WAYS[event.key]) (isChoice ? towards(event.target, WAYS[event.key]) : choices()[0])?.focus();
    else if (activates && event.target.matches(".legal")) this.click(event);
    else return;
    event.preventDefault();
  }

  /** The focus stays on the same thing if it can still be chosen. Within a move it goes on to the next choice. */
  keepingFocus(redraw, isWithinMove) {
    const before = document.activeElement;
    const byKeyboard = before?.matches(":focus-visible") && before.closest(".felt, .bar");
    redraw();
    if (!byKeyboard || before.closest(".review")) return;
    const isSame = (each) => (each.dataset.thing ?? each.textContent) === (before.dataset.thing ?? before.textContent);
    (choices().find(isSame) ?? (isWithinMove && choices()[0] ? choices()[0] : this.rest)).focus();
  }
}
