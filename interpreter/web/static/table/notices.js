// What is announced above the table: edited rules, a fault, a new game or a lost connection.
import { button, diagnostics, h } from "../dom.js";

function notice(classes, words, ...more) {
  return h(`div.notice.${classes}`, {}, h("p", {}, words), more);
}

function edited({ can_keep_moves: canKeep, messages, notes, going_on: goingOn }, again) {
  return notice(
    "",
    ["The rules have been edited. This table keeps those with which it began.", ...notes, again && goingOn]
      .filter(Boolean)
      .join(" "),
    again && canKeep && button("primary", "Go on by the new rules", () => again(true)),
    again && button(canKeep ? "" : "primary", "New game by the new rules", () => again(false)),
    messages.length > 0 && diagnostics(messages),
  );
}

/** `again(keepMoves)` starts the next table, and is false for someone who may not. */
export function notices({ trouble, rules, fault, next }, { again, goTo }) {
  const mistake = "The edited rules have a mistake. This table goes on by the old ones.";
  return [
    trouble && notice("bad", trouble),
    fault && notice("bad", "The rules have run into a fault.", diagnostics([fault])),
    next &&
      notice(
        "",
        "A new game has begun with the same players.",
        button("primary", "Go to it", () => goTo(next)),
      ),
    !next && rules?.state === "changed" && edited(rules, again),
    rules?.state === "broken" && notice("bad", mistake, diagnostics(rules.messages)),
  ];
}
