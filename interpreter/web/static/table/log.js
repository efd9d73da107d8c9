// The narrated log.
import { h, put } from "../dom.js";

const HEADINGS = new Set(["round", "phase", "end"]);

export class Log {
  constructor(looks) {
    this.looks = looks;
    this.list = h("ol");
    this.element = h("aside.log", { role: "log", "aria-label": "What has happened", tabindex: 0 }, this.list);
    this.events = [];
  }

  /** Shows the events from number `since` on, in place of any that were there. `retold` are earlier ones in new words. */
  show(since, events, retold = []) {
    const { element, list } = this;
    const wasAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 60;
    this.events = [...this.events.slice(0, since), ...events];
    for (const event of retold) {
      this.events[event.n] = event;
      const line = list.querySelector(`[data-n="${event.n}"]`);
      if (line) put(line, this.looks.words(event.text));
    }
    while (list.lastChild && Number(list.lastChild.dataset.n) >= since) list.lastChild.remove();
    for (const { n, event, text } of events.filter((each) => each.text && each.event !== "turn")) {
      const isFirst = this.events
        .slice(Number(list.lastChild?.dataset.n ?? 0), n)
        .some((each) => each.event === "turn");
      const classes = `${HEADINGS.has(event) ? "heading" : ""}.${isFirst ? "turn" : ""}`;
      list.append(h(`li.${classes}`, { "data-n": n }, this.looks.words(text)));
    }
    if (wasAtEnd || since === 0) element.scrollTop = element.scrollHeight;
  }

  /** Leaves out the lines after an event, or with no number shows all again. */
  stopAt(number = Infinity) {
    for (const line of this.list.children) line.hidden = Number(line.dataset.n) > number;
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** The last few sentences, for a screen on which the log is out of sight. */
  get latest() {
    return [...this.list.children]
      .filter((line) => !line.hidden)
      .slice(-2)
      .map((line) => line.textContent);
  }
}
