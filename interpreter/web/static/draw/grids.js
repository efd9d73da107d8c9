// Grids: a plain rectangle of squares, or tiles of any shape with their corners and sides.
import { h, svg } from "../dom.js";
import { shades } from "./colours.js";
import { frame, link, space } from "./spaces.js";

const HEX_HEIGHT = 2 / Math.sqrt(3);

const letterOf = (value) => value.replace(/\d+$/, "");

/** A cell's element. A choice called `column` or `row` can be made by clicking it. */
function cell(scene, board, value, owner, [column, row], style, note) {
  const lines = Object.entries({ column, row }).map(([name, number]) => ({ name, value: number }));
  const { zones, markers, pawns, colour, ground, adopt } = space(scene, board, value, owner, { lines });
  const classes = `${(column + row) % 2 ? "" : "dark"}.${colour ? "painted" : ""}`;
  const element = h(`div.cell.${classes}`, { style: { ...style, ...shades(colour) } }, zones, markers, pawns);
  if (note) element.dataset.note = ground ? `${value} ${scene.looks.label(ground)}` : value;
  return adopt(element);
}

function rectangle(scene, board, owner, given, places) {
  const { columns, rows, values } = scene.looks.rules.types[board.type];
  const cells = values.map((value, at) => {
    const [column, row] = places[at];
    const rim = { "--west": column === 1, "--east": column === columns, "--south": row === 1, "--north": row === rows };
    const halves = Object.entries(rim).flatMap(([name, isRim]) => (isRim ? [[name, "50%"]] : []));
    const style = { "grid-area": `${rows + 1 - row} / ${column + 1}`, ...Object.fromEntries(halves) };
    return cell(scene, board, value, owner, places[at], style);
  });
  const edge = (text, area) => h("span.edge", { style: { "grid-area": area }, "aria-hidden": "true" }, text);
  const byNumber = Object.values(scene.looks.rules.pointers).some((choices) => Object.hasOwn(choices, "column"));
  const edges = [
    values.slice(0, columns).map((value, at) => edge(byNumber ? at + 1 : letterOf(value), `${rows + 1} / ${at + 2}`)),
    !byNumber && Array.from({ length: rows }, (_, at) => edge(at + 1, `${rows - at} / 1`)),
  ];
  const inner = h("div.cells", { style: { "--columns": columns, "--rows": rows } }, cells, edges);
  return frame(`grid.${given.style ?? "lines"}`, given, [columns * 4 + 2.4, rows * 4 + 2.4], 2.2, inner);
}

/** A band behind each of the outermost rows and columns that `borders` gives a colour. */
function borders(looks, given, { columns, rows }, places, centres, unit) {
  const rims = { west: [0, 1, -1, 0], east: [0, columns, 1, 0], south: [1, 1, 0, 1], north: [1, rows, 0, -1] };
  return Object.entries(rims).map(([name, [axis, line, dx, dy]]) => {
    const along = centres.filter((_, at) => places[at][axis] === line);
    if (!given.borders?.[name] || !along.length) return null;
    const ends = [along[0], along.at(-1)].map(([x, y]) => `${x + dx * unit * 0.42} ${y + dy * unit * 0.4}`);
    const style = shades(looks.paint("Player", given.borders[name]));
    return svg("path", { class: "border", d: `M${ends.join("L")}`, "stroke-width": unit * 0.62, style });
  });
}

/** The letter beneath the first cell of each column, and the number before the first of each row. */
function coordinates({ values, hexes }, places, centres, unit) {
  const isFirst = (axis, at) => places.findIndex((place) => place[axis] === places[at][axis]) === at;
  const label = (text, x, y) => svg("text", { x, y }, String(text));
  return centres.map(([x, y], at) => [
    isFirst(0, at) && label(letterOf(values[at]), x - (hexes ? unit * 0.5 : 0), y + unit * 0.95),
    isFirst(1, at) && label(places[at][1], x - unit * 1.02, y),
  ]);
}

function tiles(scene, board, owner, given, places) {
  const { types } = scene.looks.rules;
  const type = types[board.type];
  const isOutlined = board.layers.length > 0;
  const [unit, margin] = isOutlined ? [8, 6.4] : [4, 5.2];
  const points = type.points ?? places;
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.max(...ys)];
  const place = ([x, y]) => [(x - left) * unit + margin, (top - y) * unit + margin];
  const at = (point) => ({ left: `${place(point)[0]}em`, top: `${place(point)[1]}em` });
  const size = place([Math.max(...xs), Math.min(...ys)]).map((length) => length + margin);

  const box = { width: `${unit}em`, height: `${unit * (type.hexes ? HEX_HEIGHT : 1)}em` };
  const cells = type.values.map((value, index) =>
    cell(scene, board, value, owner, places[index], { ...at(points[index]), ...box }, isOutlined),
  );
  const layers = board.layers.map((layer) => {
    const { values, lines, points: corners } = types[layer.type];
    return values.map((value, index) => {
      if (lines) return link(scene, layer, value, owner, lines[index].map(place), { inset: 0.7 });
      const { zones, markers, pawns, adopt } = space(scene, layer, value, owner);
      return adopt(h("div.vertex", { style: at(corners[index]) }, zones, markers, pawns));
    });
  });
  const centres = points.map(place);
  const ground = svg(
    "svg",
    { class: "ground", viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" },
    borders(scene.looks, given, type, places, centres, unit),
    !isOutlined && coordinates(type, places, centres, unit),
  );
  const classes = `${type.hexes ? "hexes" : (given.style ?? "lines")}.${isOutlined ? "outlined" : ""}`;
  return frame(`grid.tiles.${classes}`, given, size, 2.2, ground, cells, layers);
}

export function drawGrid(scene, board, owner, given) {
  const { columns, values, places } = scene.looks.rules.types[board.type];
  const found = places ?? values.map((_, at) => [(at % columns) + 1, Math.floor(at / columns) + 1]);
  return (places || given.borders ? tiles : rectangle)(scene, board, owner, given, found);
}
