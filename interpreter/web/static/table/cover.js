// People who share one screen: the table is covered whenever it passes from one of them to another.
import { button, h } from "../dom.js";
import { linkTo } from "../remembered.js";

/** Whether this page was opened by someone who has just said who they are. It is true once. */
export function wasUncovered(key) {
  const found = sessionStorage.getItem("uncovered") === key;
  sessionStorage.removeItem("uncovered");
  return found;
}

export function sitDown(id, key) {
  sessionStorage.setItem("uncovered", key);
  location.replace(linkTo(id, key));
}

/** `take` is for the person in `seat`. `lookAgain` is for the one in `last`, if that is someone else. */
export function cover(looks, seat, take, last, lookAgain) {
  const name = (each) => looks.players[each].name;
  return h(
    "div.cover",
    {},
    h("h2", {}, looks.badge(seat), `Pass the screen to ${name(seat)}`),
    button("primary", `I am ${name(seat)}`, take),
    last !== seat && button("quiet", `${name(last)} looks again`, lookAgain),
  );
}
