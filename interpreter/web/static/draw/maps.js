// A graph as a map: its nodes, its edges as lines or arrows, and routes that can be held.
import { capital, h, svg } from "../dom.js";
import { shades } from "./colours.js";
import { arrow, positions, rounded, scaleFor } from "./geometry.js";
import { entry } from "./looks.js";
import { cellOf, frame, link, space } from "./spaces.js";

const MOST_LENGTHS = 12; // of a route that is drawn length by length

/** A node is a stop on routes, a bare spot, a bare place for pieces, or a panel with a name. Gives its class, size and room around it. */
function nodeShape(looks, board, isOwn, isPlaced) {
  const { rules, styles } = looks;
  const zones = board.families.filter((family) => family.sort === "zone");
  const markers = board.families.filter((family) => family.sort === "variable");
  const count = markers.reduce((sum, family) => sum + (family.per.length > 1 && !isOwn ? rules.players : 1), 0);
  const isCard = zones.some((zone) => styles.get(zone.holds).shape === "card");
  if (!board.families.length && board.layers.length) return { sort: "stop", box: [1.7, 1.7], gap: 3 };
  if (!markers.length && zones.length === 1 && zones[0].capacity === 1) {
    return { sort: "bare", box: isCard ? [3.6, 5] : [3, 3], gap: isOwn ? 0.35 : 1.5 };
  }
  const isCount = markers.some((family) => family.type === "Number");
  if (!zones.length && !isCount && markers.length <= 2 && rules.types[board.type].values.length > 8) {
    return { sort: "spot", box: [2.6, 2.6], gap: 1.3 };
  }
  const slots = zones.reduce((sum, zone) => sum + Math.min(3, zone.capacity), 0);
  const letters = Math.max(...rules.types[board.type].values.map((value) => looks.label(value).length));
  const title = letters * 0.62 + (board.pawns.length ? 2.4 : 0.8);
  const width = Math.min(13, Math.max(7, title, slots * 2.8 + 0.7, count * 2.1 + 0.3));
  const height = 1.9 + (zones.length ? (isCard ? 3.8 : 2.8) : 0) + (count ? 1.6 * Math.ceil(count / 6) : 0);
  return { sort: "town", box: [width, height], gap: isPlaced ? 1.6 : 2.6 };
}

const layouts = new WeakMap();

function layOut(looks, board, isOwn, given) {
  const { values } = looks.rules.types[board.type];
  const graphs = Object.values(looks.rules.graphs).filter((graph) => graph.nodes === board.type);
  const pointOf = (value) => given.positions_by.map((column) => cellOf(looks, board.type, column, value));
  const listed = given.positions_by ? values.map((value) => [value, pointOf(value)]) : [];
  const known = [
    ...listed.filter(([, point]) => point.every(Number.isFinite)),
    ...Object.entries(given.positions ?? {}),
  ];
  const placed = known.length ? Object.fromEntries(known) : undefined;
  const shape = nodeShape(looks, board, isOwn, Boolean(placed));
  const room = shape.box.map((length) => length + shape.gap);
  const edges = graphs.flatMap((graph) => graph.edges);
  const found = positions(values, edges, placed, room, isOwn && graphs.every((graph) => graph.directed));

  const isInside = (point) => point.every((each, axis) => each > 0 && each < given.size[axis]);
  const hasSize = given.size && placed && found.every(isInside);
  const toEdge = (point) =>
    point.map((each, axis) => Math.min(each, given.size[axis] - each) / (shape.box[axis] / 2 + 0.3));
  const span = (axis) =>
    Math.max(...found.map((point) => point[axis])) - Math.min(...found.map((point) => point[axis]));
  const forRoutes = Math.max(span(0), span(1)) / (11.5 * Math.sqrt(values.length)) || 1;
  const apart = shape.sort === "stop" ? forRoutes : scaleFor(found, room) / (board.layers.length ? 1.4 : 1);
  const scale = hasSize ? Math.max(apart / 1.5, Math.min(apart, ...found.flatMap(toEdge))) : apart;
  const extent = (pick, sign) =>
    [0, 1].map(
      (axis) =>
        pick(...found.map((point) => point[axis] / scale)) +
        sign * (room[axis] / 2 + (isOwn ? 0 : shape.sort === "stop" ? 1.6 : 0.8)),
    );
  const low = hasSize ? [0, 0] : extent(Math.min, -1);
  const high = hasSize ? given.size.map((length) => length / scale) : extent(Math.max, 1);
  const place = (point) => point.map((each, axis) => each / scale - low[axis]);
  const points = new Map(values.map((value, at) => [value, place(found[at])]));
  return { ...shape, graphs, points, place, size: high.map((each, axis) => each - low[axis]) };
}

/** The edges that are a table's rows. Twins lie side by side. */
function routes(scene, layer, owner, { graphs, points, box, sort }) {
  const { looks } = scene;
  const { edges } = graphs.find((graph) => graph.edge_type === layer.type);
  const columns = looks.rules.types[layer.type].table;
  const painting = Object.keys(columns).find((name) => columns[name].every((each) => looks.colour(each ?? "grey")));
  const lengthBy = entry(looks.display.boards, layer.type)?.length_by ?? "length";
  const pairs = edges.map((edge) => edge.map(String).toSorted());
  const twins = Map.groupBy(pairs.keys(), (at) => pairs[at].join(" "));
  return looks.rules.types[layer.type].values.map((value, at) => {
    const alike = twins.get(pairs[at].join(" "));
    const length = cellOf(looks, layer.type, lengthBy, value);
    const ends = pairs[at].map((end) => points.get(end));
    return link(scene, layer, value, owner, ends, {
      lengths: Number.isInteger(length) && length > 0 && length <= MOST_LENGTHS ? length : 1,
      colour: looks.colour(cellOf(looks, layer.type, painting, value) ?? "grey"),
      inset: sort === "stop" ? 1.2 : Math.min(...box) / 2,
      aside: (alike.indexOf(at) - (alike.length - 1) / 2) * 1.25,
    });
  });
}

function lines({ graphs, points, box }) {
  return graphs
    .filter((graph) => graph.directed || !graph.edge_type)
    .map((graph, index) => {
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

export function drawMap(scene, board, owner, given) {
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
    const { zones, markers, pawns, colour = looks.colour(value), adopt } = space(scene, board, value, owner);
    const name = capital(looks.label(value));
    const style = {
      left: `${x}em`,
      top: `${y}em`,
      width: `${box[0]}em`,
      height: `${box[1]}em`,
      ...shades(colour),
    };
    const title =
      !isStack &&
      h("span.node-name", { "aria-hidden": "true" }, ["town", "stop"].includes(sort) ? name : looks.label(value));
    const rows = [
      zones.length > 0 && h("div.stock", {}, zones),
      h("div.markers", {}, markers),
      h("div.pawns", {}, pawns),
    ];
    return adopt(h(`div.node.${sort}.${colour ? "tinted" : ""}`, { style, title: name }, title, rows));
  });
  const drawing = svg(
    "svg",
    { class: "ground", viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" },
    areas,
    !isStack && lines(layout),
  );
  const links = board.layers.map((layer) => routes(scene, layer, owner, layout));
  return frame(`map.${isStack ? "stack" : ""}`, given, size, sort === "spot" ? 1.5 : 1.2, drawing, links, nodes);
}
