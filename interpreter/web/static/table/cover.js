// People who share one screen: the table is covered whenever it passes from one of them to another.
import { button, h } from "../dom.js";
import { knownTables, linkTo } from "../remembered.js";

export class SharedScreen {
  /** For the page of one seat. On a screen that is not shared, it never covers anything. */
  constructor(id, key, seat, looks) {
    Object.assign(this, { id, seat, looks });
    // Whether the person in this seat has said who they are. The page before this one leaves word of it, once.
    this.isUncovered = sessionStorage.getItem("uncovered") === key;
    sessionStorage.removeItem("uncovered");
    this.isLookingAgain = false; // while another person is to move
  }

  #isInUse(view) {
    return Boolean(knownTables()[this.id]?.oneScreen) && this.seat !== null && !view.over;
  }

  /** The key of the other person who is to move, if any. */
  nextPerson(view) {
    return this.#isInUse(view) && view.actor !== this.seat && knownTables()[this.id].keys.seats[view.actor];
  }

  isCovered(view, mayLookAgain = this.isLookingAgain) {
    if (!this.#isInUse(view)) return false;
    return (this.looks.rules.has_secrets && !this.isUncovered) || (Boolean(this.nextPerson(view)) && !mayLookAgain);
  }

  /** Opens the seat of the person who is to move. */
  passOn(view) {
    sessionStorage.setItem("uncovered", this.nextPerson(view));
    location.replace(linkTo(this.id, this.nextPerson(view)));
  }

  /** What is shown in place of the table. `uncovered` is called if the person in this seat asks to see it. */
  cover(view, uncovered) {
    const { looks } = this;
    const seat = this.nextPerson(view) ? view.actor : this.seat;
    const name = (each) => looks.players[each].name;
    const look = () => {
      this.isUncovered = this.isLookingAgain = true;
      uncovered();
    };
    return h(
      "div.cover",
      {},
      h("h2", {}, looks.badge(seat), `Pass the screen to ${name(seat)}`),
      button("primary", `I am ${name(seat)}`, seat === this.seat ? look : () => this.passOn(view)),
      seat !== this.seat && button("quiet", `${name(this.seat)} looks again`, look),
    );
  }
}
