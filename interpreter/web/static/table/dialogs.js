// The dialogs of a table: its links, its rules and its final score.
import { button, capital, dialog, h, toast } from "../dom.js";
import { symbol } from "../draw/icons.js";
import { linkTo } from "../remembered.js";

function linkRow(name, link) {
  const field = h("input", {
    readonly: true,
    value: link,
    "aria-label": `Link for ${name}`,
    onfocus: () => field.select(),
  });
  const copy = async () => {
    field.select();
    // A page that is not served from this machine or by HTTPS has no clipboard of its own.
    const copied = navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    toast((await copied) || document.execCommand("copy") ? "Copied." : "Copy the selected link.");
  };
  return h(
    "div.link",
    {},
    h("b", {}, name),
    field,
    button("", "Copy", copy),
    h("a.button", { href: link, target: "_blank" }, "Open"),
  );
}

/** `keys` has one for each seat that this browser knows. */
export function showLinks(id, players, keys, spectator) {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  dialog(
    "links",
    "Links to this table",
    h(
      "p",
      {},
      "Whoever has a seat's link plays that seat, and sees what it sees. A spectator sees only what is public.",
    ),
    players.map((player, seat) => keys[seat] && linkRow(player.name, linkTo(id, keys[seat]))),
    linkRow("Spectators", linkTo(id, spectator)),
    isLocal && h("p.note", {}, "These links work only on this machine. For others to join, serve with --host 0.0.0.0."),
  );
}

export function showRules(looks) {
  const { rules } = looks;
  const part = (title, pairs) => {
    const items = pairs
      .filter(([, about]) => about)
      .map(([name, about]) => [h("dt", {}, capital(looks.label(name))), h("dd", {}, about)]);
    return items.length > 0 && [h("h3", {}, title), h("dl", {}, items)];
  };
  const setting = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(value));
  dialog(
    "rules",
    rules.name,
    h(
      "p",
      { tabindex: -1, autofocus: true },
      rules.about,
      rules.designer && h("span.note", {}, ` By ${rules.designer}.`),
    ),
    part("The course of play", Object.entries(rules.phases)),
    part(
      "Moves",
      Object.entries(rules.actions).map(([name, action]) => [name, action.about]),
    ),
    Object.entries(rules.types).map(([name, type]) => part(capital(looks.label(name)), Object.entries(type.about))),
    part("Endings", Object.entries(rules.endings)),
    part("Variants", Object.entries(rules.variants)),
    part(
      "Options",
      Object.entries(rules.options).map(([name, value]) => [name, setting(value)]),
    ),
    h("p.note", {}, "Keys: Tab or the arrows reach what is lit, Enter chooses it, and Esc goes back."),
  );
}

export function verdict(looks, { winners, lost, teams = [] }) {
  if (looks.rules.cooperative) return lost || !winners.length ? "The game is lost" : "The game is over";
  const names = new Intl.ListFormat("en-GB").format(winners.map((seat) => looks.players[seat].name));
  if (!winners.length) return lost ? "Nobody wins" : "It is a draw";
  if (teams.length === 1) return `Team ${looks.label(teams[0])} wins: ${names}`;
  return winners.length === 1 ? `${names} wins` : `${names} share the win`;
}

function scoreTable(looks, { scores, result }) {
  const { parts, cooperative, lowest_wins: lowestWins } = looks.rules;
  const merit = (seat) => (result.winners.includes(seat) ? Infinity : scores[seat].total * (lowestWins ? -1 : 1));
  const isShared = cooperative && scores.every((score) => JSON.stringify(score) === JSON.stringify(scores[0]));
  const seats = isShared ? [0] : scores.map((_, seat) => seat).sort((a, b) => merit(b) - merit(a) || a - b);
  const row = (seat) => {
    const wins = !cooperative && result.winners.includes(seat);
    const crown = wins && h("span.crown", { role: "img", "aria-label": "wins" }, symbol("crown"));
    const who = isShared ? "Together" : [looks.badge(seat), looks.players[seat].name, crown];
    const cells = parts.map((part) => h("td", {}, scores[seat].parts[part]));
    return h(
      `tr.${wins ? "winner" : ""}`,
      {},
      h("th", { scope: "row" }, h("div", {}, who)),
      cells,
      h("td.total", {}, scores[seat].total),
    );
  };
  const head = ["", ...parts.map((part) => capital(looks.label(part))), "Total"].map((text) =>
    h("th", { scope: "col" }, text),
  );
  return h("div.scroll", {}, h("table.scores", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, seats.map(row))));
}

export function showScore(looks, view, buttons) {
  const { ending, rating } = view.result;
  dialog(
    "result",
    verdict(looks, view.result),
    ending && h("p", {}, looks.rules.endings[ending] || capital(looks.label(ending))),
    looks.rules.parts.length > 0 && scoreTable(looks, view),
    rating && h("p.rating", {}, capital(rating)),
    looks.rules.lowest_wins && h("p.note", {}, "The lowest score wins."),
    h("footer", {}, buttons),
  );
}
