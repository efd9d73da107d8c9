// The whole table, drawn from one seat's view.
import { h } from "../dom.js";
import { shades } from "./colours.js";
import { asVariable, counterStyle, drawCounter, drawValue, valueWords } from "./counters.js";
import { drawGrid } from "./grids.js";
import { symbol } from "./icons.js";
import { entry, seatName, seatNumber } from "./looks.js";
import { drawMap } from "./maps.js";
import { drawZone, zoneStyle } from "./zones.js";

/** A board that all share, or with `owner` one player's own. */
function drawBoard(scene, board, owner = null) {
  const picture = scene.looks.picture(entry(scene.looks.rules.pictures.boards, board.type));
  const given = { ...entry(scene.looks.display.boards, board.type), picture };
  const isGrid = scene.looks.rules.types[board.type].columns && (!given.positions || board.layers.length);
  return (isGrid ? drawGrid : drawMap)(scene, board, owner, given);
}

function block(title, note, content) {
  return h("div.block", {}, h("h3", {}, title, note !== null && h("span.tally", {}, note)), content);
}

function single(scene, family, place) {
  const title = scene.looks.label(family.name);
  if (family.sort === "variable") return block(title, null, drawCounter(scene, place.name));
  const count = scene.view.zones[place.name].length;
  const isCounted = count > 1 && family.capacity > 6 && zoneStyle(scene, place.name).as !== "pile";
  const element = block(title, isCounted ? count : null, drawZone(scene, place.name));
  element.classList.toggle("vacant", !count && family.capacity > 1);
  return element;
}

/** A place's keys, less that of the player in whose panel it lies. */
function keysOf(place, owner) {
  const keys = place.key.map((value, at) => ({ type: place.per[at], value }));
  return owner === null ? keys : keys.toSpliced(place.per.indexOf("Player"), 1);
}

function keyWords(looks, keys) {
  return keys.map(({ type, value }) => [
    type === "Player" && looks.badge(seatNumber(value)),
    h("span", { title: looks.about(type, value) }, valueWords(looks, value)),
  ]);
}

function slot(scene, families, at, owner) {
  const { looks, view } = scene;
  const place = families[0].places[at];
  const keys = keysOf(place, owner);
  const look = keys[0].type === "Number" ? {} : looks.value(keys[0].type, keys[0].value);
  // A number under a die reads like its value, so it is left out unless a move names it.
  const pointers = Object.values(looks.rules.pointers).flatMap((choices) => Object.values(choices));
  const isChosen = pointers.some((each) => families.some((family) => each.key_of.includes(family.name)));
  const isNameless = keys[0].type === "Number" && counterStyle(looks, families[0].name) === "die" && !isChosen;
  const hollow = () => look.symbol && h("span.sign", { style: shades(look.colour) }, symbol(look.symbol));
  const parts = families.map((family) => {
    const { name } = family.places[at];
    if (family.sort === "zone") return drawZone(scene, name, hollow());
    if (family === families[0]) return drawCounter(scene, name);
    const isTruth = family.type === "Boolean";
    const words = [
      h("span", {}, looks.label(family.name)),
      !isTruth && drawValue(looks, family.type, view.variables[name]),
    ];
    return asVariable(scene, name, h(`div.remark.${isTruth && !view.variables[name] ? "off" : ""}`, {}, words));
  });
  const element = h(
    "div.slot",
    { role: "group", "aria-label": looks.text(place.label) },
    families[0].sort === "variable" && keys[0].type !== "Player" && hollow(),
    parts,
    !isNameless && h("span.key", {}, keyWords(looks, keys)),
  );
  const choosable = keysOf(place, place.owner);
  const names = families.map((family) => family.name);
  return scene.thing(element, { place: `slot ${place.name}`, owner: place.owner, keys: choosable, families: names });
}

/** How many of a row of places to draw, if `display` names a variable that counts them. */
function inUse({ looks, view }, family, owner) {
  const { count } = looks.place(family.name);
  const number = count && (view.variables[`${count}[${seatName(owner)}]`] ?? view.variables[count]);
  return typeof number === "number" ? Math.max(0, number) : undefined;
}

function group(scene, { families: all }, owner) {
  const families = all.filter((family) => !scene.extras.absent?.includes(family.name));
  if (!families.length) return null;
  const isDie = (family) => family.sort === "zone" || counterStyle(scene.looks, family.name) === "die";
  const ordered = families.toSorted((a, b) => isDie(b) - isDie(a));
  const [first] = ordered;
  const indexes = first.places.flatMap((place, at) => (owner === null || place.owner === owner ? [at] : []));
  if (!keysOf(first.places[0], owner).length) return single(scene, first, first.places[indexes[0]]);
  const isOmitted = (family, at) =>
    scene.looks.place(family.name).omit_empty && !scene.view.zones[family.places[at].name]?.length;
  const drawn = indexes
    .slice(0, inUse(scene, first, owner))
    .filter((at) => !ordered.every((family) => isOmitted(family, at)));
  return block(
    scene.looks.label(first.name),
    null,
    h(
      "div.slots",
      {},
      drawn.map((at) => slot(scene, ordered, at, owner)),
    ),
  );
}

/** A variable with two keys, as a table with a column for each player. */
function sheet(scene, family) {
  const { looks } = scene;
  const across = family.per.includes("Player") ? family.per.indexOf("Player") : 1;
  const heading = (place, axis) => keyWords(looks, [{ type: place.per[axis], value: place.key[axis] }]);
  const rows = [...Map.groupBy(family.places, (place) => place.key[1 - across]).values()];
  const cell = (place) => {
    const element = h("td", { "aria-label": looks.text(place.label) }, drawCounter(scene, place.name, false));
    const keys = keysOf(place, place.owner);
    return scene.thing(element, { place: `slot ${place.name}`, owner: place.owner, keys, families: [family.name] });
  };
  const head = rows[0].map((place) => h("th", { scope: "col" }, h("div", {}, heading(place, across))));
  return h(
    "div.sheet",
    {},
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, h("th", {}, looks.label(family.name)), head)),
      h(
        "tbody",
        {},
        rows.map((row) => h("tr", {}, h("th", { scope: "row" }, heading(row[0], 1 - across)), row.map(cell))),
      ),
    ),
  );
}

/** The score as far as the seat can tell. Of a part that it cannot deduce, it still knows the finished rounds. */
function score({ looks, view, log }, seat) {
  if (!looks.rules.parts.length) return null;
  const { total, parts } = view.scores[seat];
  const rounds = log.filter(({ event, player }) => event === "score" && player === seat);
  const banked = (name) => rounds.reduce((sum, round) => sum + round.parts[name], 0);
  const known = Object.entries(parts).reduce((sum, [name, points]) => sum + (points ?? banked(name)), 0);
  const title = Object.entries(parts).map(([name, points]) => `${looks.label(name)}: ${points ?? "not known"}`);
  const shown = total ?? (known ? `${known} + ?` : "?");
  return h("span.score", { title: title.join("\n") }, h("small", {}, "score"), shown);
}

function panel(scene, layout, seat) {
  const { looks, view } = scene;
  const player = looks.players[seat];
  const isActing = view.actor === seat;
  const sealed = view.memory.sealed.find((choice) => choice.player === seat);
  const [team] = Object.entries(looks.rules.teams ?? {}).find(([, seats]) => seats.includes(seat)) ?? [];
  const header = h(
    "header",
    { "aria-label": player.name },
    looks.badge(seat),
    h("h2", {}, player.name),
    seat === scene.seat ? h("small", {}, "you") : player.agent && h("small", {}, player.agent.replaceAll("_", " ")),
    entry(looks.display.labels, seatName(seat)) && h("small", {}, looks.label(seatName(seat))),
    team && h("small", { title: "Team" }, looks.label(team)),
    scene.extras.first === seat &&
      h("span.first", { title: `The first player${scene.isByLot ? ", with the seats drawn by lot" : ""}` }, "1st"),
    isActing && h("span.status", {}, "to play"),
    sealed && h("span.status.done", {}, sealed.move ? `chose: ${sealed.move.replaceAll("_", " ")}` : "has chosen"),
    view.result?.winners.includes(seat) && !looks.rules.cooperative && h("span.status", {}, symbol("crown"), "wins"),
    !looks.rules.cooperative && score(scene, seat),
  );
  const boards = layout.ownBoards.map((board) =>
    block(looks.label(board.families[0]?.name ?? board.type), null, drawBoard(scene, board, seat)),
  );
  // Counters come first, since they keep their width.
  const groups = layout.panel.toSorted((a, b) => (a.families[0].sort === "zone") - (b.families[0].sort === "zone"));
  const blocks = [...boards, ...groups.map((each) => group(scene, each, seat))];
  scene.thing(header, { place: seatName(seat), owner: seat, keys: [], isPlayer: true });
  return h(
    `section.panel.${isActing ? "acting" : ""}.${seat === scene.seat ? "mine" : ""}`,
    { style: { "--seat": shades(looks.seat(seat).colour)["--glow"] } },
    header,
    blocks.length > 0 && h("div.blocks", {}, blocks),
  );
}

/** Gives the table's element, and the things on it that a click could mean. */
export function drawStage(looks, layout, shown) {
  const { view, extras, seat } = shown;
  const things = [];
  const scene = {
    ...shown,
    looks,
    thing(element, facts) {
      const id = facts.piece ? `${facts.place} ${facts.piece.position}` : facts.place;
      things.push({ ...facts, element, id });
      element.dataset.thing = id;
      return element;
    },
  };
  const { players, cooperative, parts } = looks.rules;
  const boards = [
    ...layout.boards.map((board) => drawBoard(scene, board)),
    ...layout.sheets.map((each) => sheet(scene, each)),
  ];
  const isCounter = ({ families }) => families[0].sort === "variable";
  const [zones, counters] = [false, true].map((wanted) =>
    layout.centre.filter((each) => isCounter(each) === wanted).map((each) => group(scene, each, null)),
  );
  for (const [name, number] of Object.entries(extras.readouts)) {
    counters.push(block(looks.label(name), null, h("div.counter", {}, drawValue(looks, "Number", number))));
  }
  if (cooperative && parts.length)
    counters.push(block("score", null, h("div.counter", {}, h("b", {}, view.scores[0].total ?? "?"))));
  const rows = (boards.length ? [[...zones, ...counters]] : [zones, counters]).filter((row) => row.length);
  // A sheet is tall and narrow, so what goes with it lies above the panels.
  const isSheetOnly = layout.sheets.length > 0 && !layout.boards.length;
  const common = rows.map((row) => h("div.blocks", {}, row));
  const centre = h("section.centre", { "aria-label": "The table" }, boards, !isSheetOnly && common);
  const seats = Array.from({ length: players }, (_, at) => ((seat ?? -1) + 1 + at) % players);
  const others = seats.filter((each) => each !== seat).map((each) => panel(scene, layout, each));
  const mine = seat !== null && panel(scene, layout, seat);
  const element = boards.length
    ? h(
        `div.stage.beside.${isSheetOnly ? "sheets" : ""}`,
        {},
        centre,
        h("div.panels", {}, isSheetOnly && common, mine, others),
      )
    : h("div.stage.around", {}, h("div.panels", {}, others), centre, mine);
  return { element, things };
}
