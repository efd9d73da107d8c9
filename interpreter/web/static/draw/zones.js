// One zone, as a pile, a row, a fan or a stack of layers.
import { button, dialog, h } from "../dom.js";
import { shades } from "./colours.js";
import { symbol } from "./icons.js";
import { entry } from "./looks.js";
import { pieceBack, pieceFace, pieceGuessed, pieceRecalled, told } from "./pieces.js";

const MANY = 8; // more than this do not lie side by side
const MOST_BACKS = 14;

export function zoneStyle({ looks, view }, name) {
  const zone = looks.rules.zones[name];
  const given = looks.place(zone.family);
  const pieces = view.zones[name];
  const isLarge = zone.capacity > MANY;
  const isHeld = zone.seen_by === "owner" || zone.seen_by === "others";
  const isStock = zone.seen_by === "nobody" || (zone.ordered && !zone.piles && zone.owner === null);
  const isUnseen = pieces.every((piece) => piece.kind === null);
  const isDeck = zone.seen_by === "nobody" && !zone.per.length && isUnseen;
  const isChosenFrom = looks.rules.chosen_from.includes(zone.family);
  const spread = isLarge && (pieces.length > MANY || !isHeld || isUnseen) ? "fan" : "row";
  const as = ["pile", "row", "fan"].includes(given.as)
    ? given.as
    : isStock && (isLarge || isDeck) && !isChosenFrom
      ? "pile"
      : spread;
  const isMinor = isLarge && as === "fan" && !zone.piles && (isHeld ? isUnseen : !zone.ordered);
  return { as, size: given.size ?? (isMinor ? "small" : "normal"), sorted: given.sorted };
}

/** Each piece with its position, and what is remembered of it. */
function contents({ looks, view }, name) {
  const zone = looks.rules.zones[name];
  const known = (!zone.ordered && entry(view.memory.holds, name)) || [];
  const unknown = view.zones[name].length - known.length;
  return view.zones[name].map((piece, at) => ({
    ...piece,
    position: at + 1,
    guess: entry(view.memory.pieces, name)?.[at] ?? (known[at - unknown] ? { kind: known[at - unknown] } : undefined),
    theirs: entry(view.memory.theirs, name)?.[at],
  }));
}

function drawPiece(scene, name, piece, isPile) {
  const { looks, view } = scene;
  const zone = looks.rules.zones[name];
  const isBlind = zone.seen_by === "others";
  const turnedBy = entry(looks.display.pieces, zone.holds)?.turned_by;
  let element;
  if (piece.kind === null) element = pieceGuessed(looks, zone.holds, piece.guess, isBlind && zone.owner === view.seat);
  else if (piece.face === "down" && zone.seen_by !== "owner" && !isBlind) {
    element = pieceRecalled(looks, zone.holds, piece.kind);
  } else element = pieceFace(looks, zone.holds, piece.kind, Number(entry(piece.variables, turnedBy) ?? 0));
  element.classList.toggle("changed", entry(view.memory.changed, name)?.includes(piece.position) ?? false);
  const isAtStake = scene.atStake.some((each) => each.zone === name && each.position === piece.position);
  element.classList.toggle("at-stake", isAtStake);
  for (const mark of entry(scene.extras.marks, name)?.[piece.position] ?? []) {
    const sign = symbol(looks.symbol(mark) ?? "star");
    element.append(h("span.flag", { style: shades(looks.colour(mark) ?? "white"), title: looks.label(mark) }, sign));
    element.setAttribute("aria-label", `${element.getAttribute("aria-label")}, ${looks.label(mark)}`);
  }
  scene.thing(element, { place: name, ...zone, keys: [], piece: { zone: name, ...piece } });
  const isNumbered = isBlind && zone.ordered && zone.capacity > 1 && !isPile;
  const knowledge = piece.theirs && told(looks, zone.holds, piece.theirs);
  const marks = Object.entries(piece.variables ?? {})
    .filter(([variable]) => variable !== turnedBy)
    .map(([variable, value]) =>
      h(
        "span.under.mark",
        {},
        looks.label(variable),
        value !== true && h("b", {}, looks.label(String(value ?? "none"))),
      ),
    );
  const number = isNumbered && h("span.under", {}, h("span", {}, piece.position), knowledge);
  return h("div.seat-of", {}, element, number, marks);
}

function pile(scene, name, pieces) {
  const { looks } = scene;
  const zone = looks.rules.zones[name];
  const top = pieces.at(-1);
  const title = looks.text(zone.label);
  const faces = () => pieces.map(({ kind }) => (kind ? pieceFace : pieceBack)(looks, zone.holds, kind));
  const look = () => dialog("contents", title, h("div.zone.row", {}, faces()));
  const canLook = pieces.some((piece) => piece.kind !== top.kind);
  return [
    drawPiece(scene, name, zone.ordered && top.guess?.kind ? top : { ...top, guess: undefined }, true),
    canLook
      ? button("count", pieces.length, look, { "aria-label": `${title}: look at all ${pieces.length}` })
      : pieces.length > 1 && h("span.count", {}, pieces.length),
  ];
}

/** A zone's piles, of these sizes. The first has the zone's top piece. */
function stacks(scene, name, pieces, sizes, empty) {
  let end = pieces.length;
  return sizes.map((size) => {
    const stack = pieces.slice(Math.max(0, end - size), end);
    end -= stack.length;
    return h(`div.zone.${stack.length > 2 ? "deep" : ""}`, {}, stack.length ? pile(scene, name, stack) : empty());
  });
}

export function drawZone(scene, name, placeholder = null) {
  const { looks, view, extras } = scene;
  const zone = looks.rules.zones[name];
  const { as, size, sorted } = zoneStyle(scene, name);
  const pieces = contents(scene, name);
  if ((sorted || !zone.ordered) && pieces.length > 1) {
    const rank = (piece) => entry(looks.rules.kinds[zone.holds], piece.kind ?? piece.guess?.kind)?.order ?? -1;
    pieces.sort((a, b) => rank(a) - rank(b));
  }
  const draw = (piece) => drawPiece(scene, name, piece, false);
  const empty = () =>
    h(`div.piece.empty.${looks.styles.get(zone.holds).shape}`, {}, placeholder ? placeholder.cloneNode(true) : null);
  const [slots, sizes] = [entry(extras.slots, name), entry(extras.stacks, name)];
  const vacant = Array.from({ length: Math.max(0, (slots ?? 0) - pieces.length) }, empty);
  let children;
  if (sizes) children = stacks(scene, name, pieces, sizes, empty);
  else if (slots) children = [pieces.map(draw), vacant];
  else if (!pieces.length) children = empty();
  else if (as === "pile") children = pile(scene, name, pieces);
  else if (zone.piles) {
    const layers = [...Map.groupBy(pieces, (piece) => piece.pile).values()];
    // Of a covered pile only one piece shows, and the first says most about it.
    const inSight = (layer) => (layer === layers.at(-1) ? layer : layer.toReversed());
    children = layers.map((layer) =>
      h("div.layer", {}, inSight(layer).map(draw), layer.length > 1 && h("span.times", {}, `×${layer.length}`)),
    );
  } else {
    const isPlain = !zone.ordered && pieces.every((piece) => piece.kind === null);
    const spare = isPlain ? pieces.filter((piece) => !piece.guess).length - MOST_BACKS : 0;
    children = pieces.slice(Math.max(0, spare)).map(draw);
  }
  const element = h(
    `div.zone.${size}.${sizes ? "stacks" : slots || !pieces.length ? "row" : zone.piles && as !== "pile" ? "layers" : as}`,
    { role: "group", "aria-label": `${looks.text(zone.label)}: ${pieces.length}`, "data-place": name },
    children,
  );
  element.classList.toggle("deep", as === "pile" && !sizes && !slots && pieces.length > 2);
  element.classList.toggle("changed", !pieces.length && Object.hasOwn(view.memory.changed, name));
  return scene.thing(element, { place: name, ...zone, keys: [], whole: true });
}
