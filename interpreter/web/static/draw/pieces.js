// One piece: its face, its back, or its back with what is known of it.
import { h } from "../dom.js";
import { shades } from "./colours.js";
import { symbol } from "./icons.js";
import { entry } from "./looks.js";

const FEW = 6; // values that can still be listed on a piece

/** A tile whose edges each have a colour and a shape. It is turned clockwise by so many edges. */
function edgedTile(looks, name, edges, turns) {
  const step = 360 / edges.length;
  const known = Object.keys(looks.rules.types).find((type) =>
    edges.every((each) => looks.rules.types[type].values.includes(each)),
  );
  const wedge = (edge, at) => `${shades(looks.paint(known, edge))["--tint"]} 0 ${(at + 1) * step}deg`;
  const background = `conic-gradient(from ${(turns - 0.5) * step}deg, ${edges.map(wedge).join(", ")})`;
  const signs = edges.map((edge, at) => {
    const style = { ...shades(looks.paint(known, edge)), "--turn": `${(at + turns) * step}deg` };
    return h("span.edge-sign", { style }, symbol(looks.value(known, edge).symbol));
  });
  const words = `${name}: ${edges.map((_, at) => looks.label(edges.at((at - turns) % edges.length))).join(", ")}`;
  return h("div.piece.tile.edged", { style: { background }, role: "img", "aria-label": words, title: words }, signs);
}

export function pieceFace(looks, type, kind, turns = 0) {
  const edges = entry(looks.rules.edges[type], kind);
  if (edges?.length) return edgedTile(looks, looks.face(type, kind).name, edges, turns);
  const { shape, filled } = looks.styles.get(type);
  const { name, about, text, footnote, colour, symbol: mark } = looks.face(type, kind);
  const isShort = /^(.{1,2}|.\d\d)$/u.test(text);
  const middle = isShort
    ? [h("span.big", {}, text), symbol(mark)]
    : [symbol(mark), h("span.caption", {}, text || (mark && name.length <= 2 ? "" : name))];
  const longest = Math.max(...(text || name).split(" ").map((word) => word.length));
  const picture = looks.picture(entry(entry(looks.rules.pictures.faces, type), kind));
  const hasText = about && shape === "card";
  const sort = `${isShort ? "short" : "worded"}.${picture ? "pictured" : ""}.${hasText ? "texted" : ""}`;
  return h(
    `div.piece.${shape}.${filled || shape !== "card" ? "filled" : "inked"}.${sort}`,
    {
      style: {
        ...shades(colour),
        "--picture": picture ?? "none",
        "--letters": longest,
        "--big": text.length > 2 ? 0.7 : 1,
      },
      role: "img",
      "aria-label": name,
      title: about ? `${name}: ${about}` : name,
    },
    shape === "card" &&
      h("span.corner", {}, isShort && h("span", {}, text), symbol(mark), !isShort && h("span.spine", {}, text || name)),
    shape === "card" && footnote && h("span.footnote", {}, footnote),
    h("span.middle", {}, middle),
    hasText && h("span.text", {}, about),
  );
}

export function pieceBack(looks, type) {
  const name = `hidden ${looks.label(type).toLowerCase()}`;
  const { shape } = looks.styles.get(type);
  const picture = looks.picture(entry(looks.rules.pictures.backs, type));
  const style = { ...shades(looks.colour(type)), "--picture": picture ?? "none" };
  return h(`div.piece.back.${shape}.${picture ? "pictured" : ""}`, { style, role: "img", "aria-label": name });
}

/** A piece that is out of sight, but whose kind is known. */
export function pieceRecalled(looks, type, kind) {
  const piece = pieceFace(looks, type, kind);
  piece.classList.add("recalled");
  piece.title = `${piece.getAttribute("aria-label")} (known, though out of sight)`;
  piece.setAttribute("aria-label", piece.title);
  piece.append(h("span.tag", {}, symbol("eye")));
  return piece;
}

/** The attributes of which something is known, or with `all` every one that can be listed: [name, values]. */
function narrowed(looks, type, mayBe, all) {
  const style = looks.styles.get(type);
  return Object.entries(mayBe).filter(([name, values]) => {
    const isDrawn = name === style.colour || style.printed.includes(name);
    const possible = style.values.get(name).length;
    return isDrawn && values.length <= FEW && (all || values.length <= possible / 2);
  });
}

function clue(looks, type, name, values) {
  const marks = values.map((value) => {
    const look = looks.attribute(type, name, value);
    return h("span", { style: shades(look.colour) }, symbol(look.symbol) ?? looks.print(value ?? "–"));
  });
  return h(`span.clue.${values.length === 1 ? "sure" : ""}`, {}, marks);
}

function inWords(looks, clues) {
  const said = clues.map(([name, values]) => `${looks.label(name)} ${values.map((v) => looks.label(v)).join(" or ")}`);
  return looks.text(said.join("; "));
}

/** A piece's back, with the values that each attribute may still have. */
export function pieceGuessed(looks, type, guess, all) {
  if (guess?.kind) return pieceRecalled(looks, type, guess.kind);
  const piece = pieceBack(looks, type);
  const clues = guess ? narrowed(looks, type, guess.may_be, all) : [];
  if (!clues.length) return piece;
  const { colour } = looks.styles.get(type);
  if (guess.may_be[colour]?.length === 1) {
    const tint = shades(looks.attribute(type, colour, guess.may_be[colour][0]).colour);
    for (const [name, value] of Object.entries(tint)) piece.style.setProperty(name, value);
    piece.classList.add("tinted");
  }
  piece.classList.add("guessed");
  piece.title = inWords(looks, clues);
  piece.setAttribute("aria-label", `${piece.getAttribute("aria-label")}: ${piece.title}`);
  piece.append(...clues.map(([name, values]) => clue(looks, type, name, values)));
  return piece;
}

/** What a piece's owner has been told of it. */
export function told(looks, type, guess) {
  const { values } = looks.styles.get(type);
  const clues = Object.entries(guess.may_be).filter(([name, left]) => left.length < values.get(name).length);
  if (!clues.length) return null;
  const title = `Its owner knows: ${inWords(looks, clues)}`;
  const sure = clues.filter(([, left]) => left.length <= 2).map(([name, left]) => clue(looks, type, name, left));
  return h("span.told", { title, role: "img", "aria-label": title }, sure);
}
