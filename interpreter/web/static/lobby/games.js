// The first page: the games on offer, and the tables that this browser has been at.
import { follow, request } from "../api.js";
import { button, diagnostics, h, put, toast } from "../dom.js";
import { isColour, SERIES, shades } from "../draw/colours.js";
import { SHAPES, symbol } from "../draw/icons.js";
import { entry } from "../draw/looks.js";
import { knownTables, linkTo, noteTable } from "../remembered.js";
import { showForm } from "./form.js";

const FIRST_TABLES = 4;
const STATUS_EVERY = 3000; // milliseconds

/** A picture for a game's box, from its own symbols and colours if it has any. */
function emblem({ name, display, components }) {
  const number = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 7);
  const marks = Object.entries(display.symbols ?? {}).filter(([, mark]) => mark !== null);
  const coloured = marks.filter(([value]) => entry(display.colours, value) ?? isColour(value));
  const own = (coloured.length > 1 ? coloured : marks).slice(0, 5);
  const spare = (at) => [
    "",
    components.includes("pieces") ? 3 * at + (number % 4) + 1 : SHAPES[(number + at) % SHAPES.length],
  ];
  const shown = own.length > 1 ? own : [...[0, 1, 2].map(spare), ...own];
  const hasCards =
    components.includes("pieces") && !Object.values(display.pieces ?? { plain: {} }).every((style) => style?.shape);
  const pieces = shown.map(([value, mark], at) => {
    const colour = entry(display.colours, value) ?? (isColour(value) ? value : SERIES[(number + at) % 7]);
    const style = { ...shades(colour), "--at": at - (shown.length - 1) / 2 };
    const classes = hasCards ? `card.${isColour(value) ? "filled" : "inked"}` : "token.filled";
    return h(`div.piece.${classes}`, { style }, h("span.middle", {}, symbol(String(mark))));
  });
  return h("div.emblem", { style: { "--hue": (number * 47) % 360 }, "aria-hidden": "true" }, pieces);
}

function gameCard(game, open) {
  if (game.broken) {
    return h(
      "li.game.broken",
      {},
      h("h3", {}, game.name),
      h("p", {}, "Mend this and save: the page follows."),
      diagnostics(game.messages),
    );
  }
  const facts = [
    `${game.players} player${game.players === "1" ? "" : "s"}`,
    game.cooperative && "cooperative",
    game.designer,
  ];
  const count = game.messages.length;
  return h(
    "li.game",
    {},
    emblem(game),
    h(
      "h3",
      {},
      button("", game.name, () => open(game)),
    ),
    h("p", {}, game.about),
    h(
      "p.note",
      {},
      facts.filter(Boolean).join(" · "),
      count > 0 && h("b", {}, ` · ${count} warning${count > 1 ? "s" : ""}`),
    ),
  );
}

function tableRow(id, table, redraw) {
  const remove = async () => {
    if (table.keys && !confirm(`Remove this game of ${table.game} for everyone who plays it?`)) return;
    try {
      if (table.keys) await request(`tables/${id}/${table.keys.host}`, { method: "DELETE" });
    } catch (error) {
      if (error.status !== 404) return toast(error.message);
    }
    noteTable(id, null);
    redraw();
  };
  const when = new Date(table.seen).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const status = h("span.note", { "data-table": id, "data-when": when }, when);
  return h(
    "li",
    {},
    h(
      "a",
      { href: linkTo(id, table.key) },
      h("b", {}, table.game),
      h("span", {}, table.players.map((player) => player.name).join(", ")),
    ),
    status,
    button("quiet", table.keys ? "Remove" : "Forget", remove),
  );
}

function statusWords({ players, oneScreen }, { over, actor, seat, winners }) {
  const name = (each) => players[each].name;
  if (over)
    return winners.length && winners.length < players.length ? `Won by ${winners.map(name).join(", ")}` : "Over";
  return actor === seat && !oneScreen ? "Your turn" : `${name(actor)} to play`;
}

/** Asks how each table that is listed stands now. */
async function showStatuses() {
  for (const element of document.querySelectorAll("[data-table]")) {
    const { table: id, when } = element.dataset;
    const table = knownTables()[id];
    const answer = table && (await request(`tables/${id}/${table.key}/status`).catch((error) => error));
    if (!answer || (answer instanceof Error && answer.status !== 404)) continue;
    put(element, `${answer instanceof Error ? "Removed" : statusWords(table, answer)} · ${when}`);
  }
}

function drawTables(section, showsAll = false) {
  const tables = Object.entries(knownTables()).sort(([, a], [, b]) => b.seen - a.seen);
  const shown = showsAll ? tables : tables.slice(0, FIRST_TABLES);
  put(
    section,
    tables.length > 0 && [
      h("h2", {}, "Your tables"),
      h(
        "ul.tables",
        {},
        shown.map(([id, table]) => tableRow(id, table, () => drawTables(section, showsAll))),
      ),
      shown.length < tables.length && button("quiet", `Show all ${tables.length}`, () => drawTables(section, true)),
    ],
  );
  showStatuses();
}

export function showLobby() {
  const [tables, list, trouble] = [h("section"), h("ul.games"), h("div", { role: "status" })];
  const header = h(
    "header",
    {},
    h("img", { src: "/static/icon.svg", alt: "" }),
    h("h1", {}, "rules-run"),
    h("p", {}, "Pick a game, and play it with friends or bots."),
  );
  put(document.body, h("main.lobby", {}, header, trouble, tables, h("h2", {}, "Start a game"), list));
  drawTables(tables);
  setInterval(() => document.hidden || showStatuses(), STATUS_EVERY);
  addEventListener("pageshow", (event) => event.persisted && drawTables(tables));
  let edition;
  let form;
  const received = (answer) => {
    put(trouble);
    if (answer.edition === edition) return;
    edition = answer.edition;
    const open = (game) => {
      form = showForm(game, answer.preset);
    };
    const games = answer.games.toSorted((a, b) => b.broken - a.broken);
    put(
      list,
      games.length
        ? games.map((game) => gameCard(game, open))
        : h("li.note", {}, "There is no spec in this folder yet."),
    );
    form?.refresh(answer.games);
  };
  const failed = (error) => !put(trouble, h("div.notice.bad", {}, h("p", {}, `${error.message} Trying again…`)));
  follow((wait) => (wait ? `games?edition=${edition}` : "games"), received, failed);
}
