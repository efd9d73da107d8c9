// Grids and maps, with what lies on each space. Lengths are in em, so that a board scales as a whole.
import { capital, h, svg } from "../dom.js";
import { shades } from "./colours.js";
import { asVariable, valueWords } from "./counters.js";
import { arrow, positions, rounded, scaleFor } from "./geometry.js";
import { symbol } from "./icons.js";
import { entry, seatNumber } from "./looks.js";
import { drawZone } from "./zones.js";

const isBlank = (value) => value === null || value === false || value === 0;

/** A variable's value as something that stands on a space. */
function marker(scene, family, place, isOwn) {
  const { looks, view } = scene;
  const value = view.variables[place.name];
  if (isBlank(value) || (value === undefined && family.owner !== null)) return null;
  const owner = family.type === "Player" && value ? seatNumber(value) : isOwn ? null : place.owner;
  const look = owner === null ? looks.value(family.type, value) : looks.seat(owner);
  const isCount = typeof value === "number";
  const mark = look.symbol ?? looks.symbol(family.name) ?? (value === true ? "circle" : undefined);
  const words = value === undefined ? "?" : (isCount || !mark) && valueWords(looks, value);
  const style = shades(look.colour ?? looks.colour(family.name) ?? "white");
  return asVariable(scene, place.name, h(`span.marker.${words ? "counted" : ""}`, { style }, symbol(mark), words));
}

function pawn(scene, family, place) {
  const { looks } = scene;
  const look = place.owner === null ? { colour: looks.colour(family.name) ?? "black" } : looks.seat(place.owner);
  const mark = look.symbol ?? looks.symbol(family.name) ?? "flag";
  return asVariable(scene, place.name, h("span.pawn", { style: shades(look.colour) }, symbol(mark)));
}

/** One space: {zones, markers, pawns} as elements, and `adopt`, which makes an element stand for the space. */
function space(scene, board, value, owner, lines = []) {
  const { looks, view } = scene;
  const here = (family) =>
    family.places.filter((place) => {
      return String(place.key[family.per.indexOf(board.type)]) === value && (owner === null || place.owner === owner);
    });
  const [zones, variables] = ["zone", "variable"].map((sort) => board.families.filter((each) => each.sort === sort));
  const standing = (family) => family.places.filter((place) => view.variables[place.name] === value);
  const parts = {
    zones: zones.flatMap((family) => here(family).map((place) => drawZone(scene, place.name))),
    markers: variables.flatMap((family) => here(family).map((place) => marker(scene, family, place, owner !== null))),
    pawns: board.pawns.flatMap((family) => standing(family).map((place) => pawn(scene, family, place))),
  };
  const label = looks.text(owner === null ? looks.label(value) : `P${owner + 1}: ${looks.label(value)}`);
  const emptied = (place) => isBlank(view.variables[place.name]) && Object.hasOwn(view.memory.changed, place.name);
  const adopt = (element) => {
    element.setAttribute("role", "group");
    element.setAttribute("aria-label", label);
    element.classList.toggle("changed", variables.flatMap(here).some(emptied));
    const isVacant = !parts.markers.some(Boolean) && !element.querySelector(".piece:not(.empty)");
    const keys = [{ type: board.type, value }, ...(isVacant ? lines : [])];
    return scene.thing(element, { place: `${board.type} ${value} ${owner}`, owner, keys, isSpace: true });
  };
  return { ...parts, markers: parts.markers.filter(Boolean), adopt };
}

function frame(classes, given, [width, height], largest, ...children) {
  const style = { ...shades(given.colour), "--across": width, "--down": height, "--largest": largest };
  return h("div.board-room", { style }, h("div.board-frame", {}, h(`div.board.${classes}`, {}, children)));
}

function grid(scene, board, owner, given) {
  const { columns, rows, values } = scene.looks.rules.types[board.type];
  const letters = [...new Set(values.map((value) => value.replace(/\d+$/, "")))];
  const cells = values.map((value) => {
    const [column, row] = [letters.indexOf(value.replace(/\d+$/, "")) + 1, Number(/\d+$/.exec(value)[0])];
    const lines = [
      { name: "column", value: column },
      { name: "row", value: row },
    ];
    const { zones, markers, pawns, adopt } = space(scene, board, value, owner, lines);
    const style = { "grid-area": `${rows + 1 - row} / ${column + 1}` };
    return adopt(h(`div.cell.${(column + row) % 2 ? "" : "dark"}`, { style, title: value }, zones, markers, pawns));
  });
  const edge = (text, area) => h("span.edge", { style: { "grid-area": area }, "aria-hidden": "true" }, text);
  const byNumber = Object.values(scene.looks.rules.pointers).some((choices) => Object.hasOwn(choices, "column"));
  const edges = [
    letters.map((letter, at) => edge(byNumber ? at + 1 : letter, `${rows + 1} / ${at + 2}`)),
    !byNumber && Array.from({ length: rows }, (_, at) => edge(at + 1, `${rows - at} / 1`)),
  ];
  const inner = h("div.cells", { style: { "--columns": columns, "--rows": rows } }, cells, edges);
  return frame(`grid.${given.style ?? "lines"}`, given, [columns * 4 + 2.4, rows * 4 + 2.4], 2.2, inner);
}

/** A node is a bare spot, a bare place for pieces, or a panel with a name. Gives its class, size and room around it. */
function nodeShape({ rules, styles }, board, isOwn, isPlaced) {
  const zones = board.families.filter((family) => family.sort === "zone");
  const markers = board.families.filter((family) => family.sort === "variable");
  const count = markers.reduce((sum, family) => sum + (family.per.length > 1 && !isOwn ? rules.players : 1), 0);
  const isCard = zones.some((zone) => styles.get(zone.holds).shape === "card");
  if (!markers.length && zones.length === 1 && zones[0].capacity === 1) {
    return { sort: "bare", box: isCard ? [3.6, 5] : [3, 3], gap: isOwn ? 0.35 : 1.5 };
  }
  const isCount = markers.some((family) => family.type === "Number");
  if (!zones.length && !isCount && markers.length <= 2 && rules.types[board.type].values.length > 8) {
    return { sort: "spot", box: [2.6, 2.6], gap: 1.3 };
  }
  const slots = zones.reduce((sum, zone) => sum + Math.min(3, zone.capacity), 0);
  const width = Math.min(13, Math.max(7, slots * 2.8 + 0.7, count * 1.9 + 0.3));
  const height = 1.9 + (zones.length ? (isCard ? 3.8 : 2.8) : 0) + (count ? 1.6 * Math.ceil(count / 6) : 0);
  return { sort: "town", box: [width, height], gap: isPlaced ? 1.6 : 2.6 };
}

const layouts = new WeakMap();

function layOut(looks, board, isOwn, given) {
  const { values } = looks.rules.types[board.type];
  const graphs = Object.values(looks.rules.graphs).filter((graph) => graph.nodes === board.type);
  const shape = nodeShape(looks, board, isOwn, Boolean(given.positions));
  const room = shape.box.map((length) => length + shape.gap);
  const edges = graphs.flatMap((graph) => graph.edges);
  const found = positions(values, edges, given.positions, room, isOwn && graphs.every((graph) => graph.directed));

  const isInside = (point) => point.every((each, axis) => each > 0 && each < given.size[axis]);
  const hasSize = given.size && given.positions && found.every(isInside);
  const toEdge = (point) =>
    point.map((each, axis) => Math.min(each, given.size[axis] - each) / (shape.box[axis] / 2 + 0.3));
  const apart = scaleFor(found, room);
  const scale = hasSize ? Math.max(apart / 1.5, Math.min(apart, ...found.flatMap(toEdge))) : apart;
  const extent = (pick, sign) =>
    [0, 1].map(
      (axis) => pick(...found.map((point) => point[axis] / scale)) + sign * (room[axis] / 2 + (isOwn ? 0 : 0.8)),
    );
  const low = hasSize ? [0, 0] : extent(Math.min, -1);
  const high = hasSize ? given.size.map((length) => length / scale) : extent(Math.max, 1);
  const place = (point) => point.map((each, axis) => each / scale - low[axis]);
  const points = new Map(values.map((value, at) => [value, place(found[at])]));
  return { ...shape, graphs, points, place, size: high.map((each, axis) => each - low[axis]) };
}

function routes({ graphs, points, box }) {
  return graphs.map((graph, index) => {
    const edges = graph.edges.map((edge) => edge.map(String)).filter(([from, to]) => from !== to);
    const pairs = new Set(edges.map((edge) => edge.join(" ")));
    const paths = edges.map(([from, to]) => {
      if (!graph.directed) return svg("path", { d: `M${points.get(from).join(" ")}L${points.get(to).join(" ")}` });
      const { line, head } = arrow(points.get(from), points.get(to), box, pairs.has(`${to} ${from}`));
      return [svg("path", { d: line }), svg("path", { class: "head", d: head })];
    });
    return svg("g", { class: "routes", "stroke-dasharray": index ? `${index * 0.4} 0.5` : null }, paths);
  });
}

function map(scene, board, owner, given) {
  const { looks } = scene;
  if (!layouts.has(board)) layouts.set(board, layOut(looks, board, owner !== null, given));
  const layout = layouts.get(board);
  const { sort, box, points, size } = layout;
  const areas = Object.values(given.areas ?? {})
    .filter((area) => area?.outline)
    .map((area) =>
      svg("path", { class: "area", d: rounded(area.outline.map(layout.place)), style: shades(area.colour ?? "sand") }),
    );
  const isStack = sort === "bare" && owner !== null;
  const nodes = [...points].map(([value, [x, y]]) => {
    const { zones, markers, pawns, adopt } = space(scene, board, value, owner);
    const name = capital(looks.label(value));
    const style = {
      left: `${x}em`,
      top: `${y}em`,
      width: `${box[0]}em`,
      height: `${box[1]}em`,
      ...shades(looks.colour(value)),
    };
    const title =
      !isStack && h("span.node-name", { "aria-hidden": "true" }, sort === "town" ? name : looks.label(value));
    const rows = [
      zones.length > 0 && h("div.stock", {}, zones),
      h("div.markers", {}, markers),
      h("div.pawns", {}, pawns),
    ];
    return adopt(h(`div.node.${sort}.${looks.colour(value) ? "tinted" : ""}`, { style, title: name }, title, rows));
  });
  const drawing = svg(
    "svg",
    { class: "ground", viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" },
    areas,
    !isStack && routes(layout),
  );
  return frame(`map.${isStack ? "stack" : ""}`, given, size, sort === "spot" ? 1.5 : 1.2, drawing, nodes);
}

/** A board that all share, or with `owner` one player's own. */
export function drawBoard(scene, board, owner = null) {
  const given = entry(scene.looks.display.boards, board.type) ?? {};
  const isGrid = scene.looks.rules.types[board.type].columns && !given.positions;
  return (isGrid ? grid : map)(scene, board, owner, given);
}
