// The dialogs of a table, for its links and its final score.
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

/** `keys` has one for each seat that this browser knows. `address` is where other machines reach the server, if they can. */
export function showLinks(id, players, keys, { own, spectator, address }) {
  const isLocal =
    ["localhost", "0.0.0.0", "[::]", "[::1]"].includes(location.hostname) || /^127\./.test(location.hostname);
  const origin =
    isLocal && address ? `${location.protocol}//${address}${location.port && `:${location.port}`}` : undefined;
  const row = (name, key) => linkRow(name, linkTo(id, key, origin));
  const mine = players.find((_, seat) => keys[seat] === own);
  dialog(
    "links",
    "Links to this table",
    h("p", {}, "Send each friend their own link. Whoever has it plays that seat, and sees what it sees."),
    players.map((player, seat) => keys[seat] && keys[seat] !== own && row(player.name, keys[seat])),
    row("Spectators", spectator),
    mine && h("details", {}, h("summary", {}, "Your own link, which shows your secrets"), row(mine.name, own)),
    isLocal &&
      !address &&
      h("p.note", {}, "These links work only on this machine. For others to join, serve with --host 0.0.0.0."),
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

/** How each part of a score is counted, where the spec says. */
function partsExplained(looks) {
  const { parts, abouts } = looks.rules;
  const lines = parts.map((part) => {
    const about = abouts[`scoring.parts.${part}`] ?? abouts[`scoring.team_parts.${part}`];
    return about && h("li", {}, h("b", {}, `${capital(looks.label(part))}: `), about);
  });
  return lines.some(Boolean) && h("ul.note.parts", {}, lines);
}

export function showScore(looks, { view, tie_break: tieBreak }, buttons) {
  const { ending, rating, lost } = view.result;
  dialog(
    "result",
    verdict(looks, view.result),
    ending && h("p", {}, looks.rules.endings[ending] || capital(looks.label(ending))),
    looks.rules.parts.length > 0 && scoreTable(looks, view),
    tieBreak && h("p", {}, looks.text(tieBreak)),
    lost && looks.rules.parts.length > 0 && h("p", {}, "A lost game scores 0, whatever had been gathered."),
    partsExplained(looks),
    rating && h("p.rating", {}, capital(rating)),
    looks.rules.lowest_wins && h("p.note", {}, "The lowest score wins."),
    h("footer", {}, buttons),
  );
}
