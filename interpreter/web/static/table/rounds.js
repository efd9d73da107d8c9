// What the prompt shows while a finished round stays on the table.
import { button, h } from "../dom.js";

/** The log's events that give each player's score for a round. */
export function scoresOfRound(looks, events, number) {
  const began = events.findLastIndex((each) => each.event === "round" && each.number === number);
  return events
    .slice(began)
    .filter(({ event }) => event === "score")
    .slice(0, looks.players.length);
}

export function endOfRound(looks, scores, view, goOn) {
  const line = ({ player, text }) =>
    h("li", {}, looks.badge(player), looks.text(text), view.round > 1 && `, and has ${view.scores[player].total}`);
  return [
    h("p.question", {}, h("strong", {}, `Round ${view.round} is over`)),
    h("ul.round-scores", {}, scores.map(line)),
    h("div.answers", {}, button("choice.primary", "Next round", goOn)),
  ];
}
