// The drawings that `display.symbols` can name, each in a box of 24 by 24.
import { h, svg } from "../dom.js";

const ICONS = new Map(
  Object.entries({
    circle: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z",
    square: "M4 4h16v16H4z",
    triangle: "M12 2.5 22.5 20.5h-21z",
    diamond: "M12 1 21 12 12 23 3 12z",
    star: "m12 1.5 3.1 6.9 7.4.8-5.5 5 1.5 7.4L12 17.9l-6.5 3.7L7 14.2l-5.5-5 7.4-.8z",
    hexagon: "m12 1.5 9.2 5.2v10.6L12 22.5l-9.2-5.2V6.7z",
    cross: "M5.5 2 12 8.5 18.5 2 22 5.5 15.5 12l6.5 6.5-3.5 3.5-6.5-6.5L5.5 22 2 18.5 8.5 12 2 5.5z",
    ring: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zm0 4.5a5.5 5.5 0 1 1 0 11 5.5 5.5 0 0 1 0-11z",
    heart:
      "M12 22C6 16.5 2 13 2 8.3 2 5.2 4.3 3 7.1 3 9.2 3 11 4.2 12 6.2 13 4.2 14.8 3 16.9 3 19.7 3 22 5.2 22 8.3 22 13 18 16.5 12 22z",
    spade:
      "M12 1c4 5 9.5 8 9.5 13 0 4.5-5.5 6-8.5 2.5.2 3 1 4.8 3 6.5H8c2-1.7 2.8-3.5 3-6.5C8 20 2.5 18.5 2.5 14 2.5 9 8 6 12 1z",
    club: "M12 1.5c4.4 0 6.2 5 3.2 8.3C19 8 22.5 10.5 22.5 14c0 5-6.7 6.5-9.6 1.8.1 3.4 1.1 5.4 3.1 7.2H8c2-1.8 3-3.8 3.1-7.2C8.2 20.5 1.5 19 1.5 14c0-3.5 3.5-6 7.3-4.2C5.8 6.5 7.6 1.5 12 1.5z",
    moon: "M11 2a10 10 0 1 0 11 12.5A8.2 8.2 0 0 1 11 2z",
    drop: "M12 1c4 6 7.5 9.5 7.5 14a7.5 7.5 0 0 1-15 0C4.5 10.5 8 7 12 1z",
    leaf: "M22 2c0 12-4 19-13 18-1.2-.1-2.2-.5-3-1l-2.5 3.5L2 21.3l12-12.8-9.5 8.3C1.5 8 9 2 22 2z",
    sun: "m12 0 2.4 6.2 6.1-2.7-2.7 6.1L24 12l-6.2 2.4 2.7 6.1-6.1-2.7L12 24l-2.4-6.2-6.1 2.7 2.7-6.1L0 12l6.2-2.4-2.7-6.1 6.1 2.7z",
    coin: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zm0 2.5a7.5 7.5 0 1 1 0 15 7.5 7.5 0 0 1 0-15zM12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12z",
    ship: "M11.3 0h1.4v.6L17 1.8 12.7 3v1H18c1.5 3.2 1.5 6.8 0 10h-5.3v2H19l1-2h4c-.6 4-2.2 7-5 9H5c-2.8-2-4.4-5-5-9h4l1 2h6.3v-2H6c1.2-3.2 1.2-6.8 0-10h5.3z",
    house: "M12 2 23 12h-3v10h-5.5v-7h-5v7H4V12H1z",
    cask: "M6 2h12l1.5 4h-15zM4.2 7.5h15.6c.8 3 .8 6 0 9H4.2c-.8-3-.8-6 0-9zM4.5 18h15L18 22H6z",
    bolt: "M15 1 4 14h6.5L9 23 20 9.5h-6.7z",
    bulb: "M12 1a7.5 7.5 0 0 0-4.8 13.3c.9.8 1.3 1.7 1.3 3.2h7c0-1.5.4-2.4 1.3-3.2A7.5 7.5 0 0 0 12 1zM8.5 19h7v1.5L13.5 23h-3l-2-2.5z",
    crown: "m1 6 6 5 5-8 5 8 6-5-2.5 12h-17zm2.5 13.5h17V22h-17z",
    flag: "M4 2h17l-4 5.5 4 5.5H6.5v10H4z",
    eye: "M12 4.5C7 4.5 3 7.5.5 12 3 16.5 7 19.5 12 19.5s9-3 11.5-7.5C21 7.5 17 4.5 12 4.5zM12 7a5 5 0 1 1 0 10 5 5 0 0 1 0-10zm0 2.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4z",
    turn: "M12 2.5a9.5 9.5 0 1 0 9.2 12h-3.7A6 6 0 1 1 16.2 7.8L13 11h9V2l-3.3 3.3A9.5 9.5 0 0 0 12 2.5z",
    swap: "m16 1 7 6-7 6V9H3V5h13zM8 11v4h13v4H8v4l-7-6z",
    bin: "M9 1.5h6l1 2h5V6H3V3.5h5zM4.5 7.5h15l-1.5 15H6z",
    wave: "M1 5c4-4 7 0 11 0s7-4 11 0v4c-4-4-7 0-11 0S5 5 1 9zm0 10c4-4 7 0 11 0s7-4 11 0v4c-4-4-7 0-11 0s-7-4-11 0z",
    shield: "M12 1.5l9 3V12c0 5-4 8.5-9 10.5C7 20.5 3 17 3 12V4.5z",
    towers: "M1 22V9l4.5-7L10 9v3h6l3.5-4.5L23 12v10z",
    chess_pawn: "M10 10.6a3.7 3.7 0 1 1 4 0l2 1v1.2h-2.2c0 3 1.2 5 4.2 6.5V22H6v-2.7c3-1.5 4.2-3.5 4.2-6.5H8v-1.2z",
    chess_knight:
      "M6 22v-2.5h1.2c0-3.5 4.3-5 4.6-8.7l-3 1.2-1.9 2-2.6-.8L3.5 11l4-5.3L8 2l2.6 2.2C17 4.5 19.5 10 19 19.5h1V22zM9 6.8a.6.6 0 1 0 0 1.2.6.6 0 0 0 0-1.2z",
    chess_bishop:
      "M11 4.3a1.6 1.6 0 1 1 2 0l1.3 1.2-2.6 4.3 1.3.8 2.4-3.8c2 2.7 2 5.5-.4 7.7h1.2V16H14c.2 2 2 3 5 3.7V22H5v-2.3c3-.7 4.8-1.7 5-3.7H7.8v-1.5H9C5.5 11.5 7 7.3 11 4.3z",
    chess_rook: "M5.5 3h3v2.3h2V3h3v2.3h2V3h3v5L16 10l.7 7.5 2.8 2V22h-15v-2.5l2.8-2L8 10 5.5 8z",
    chess_queen: "M5 22v-2.3L6.5 18 1.8 6.3l5.3 6L7 3.5l3.3 8L12 1.8l1.7 9.7 3.3-8-.1 8.8 5.3-6L17.5 18l1.5 1.7V22z",
    chess_king:
      "M11 1h2v2h2v2h-2v3.8c3-3 8.5-2 8.5 2 0 2.5-3 4.5-4 7.2l1.5 1.7V22H5v-2.3L6.5 18c-1-2.7-4-4.7-4-7.2 0-4 5.5-5 8.5-2V5H9V3h2z",
  }),
);

/** Shapes that are easy to tell apart, for whatever would otherwise differ only in colour. */
export const SHAPES = ["circle", "triangle", "square", "star", "diamond", "moon", "cross", "drop", "ring", "hexagon"];

/** The drawing that a name calls to mind, if any: `coins` gives `coin`. */
export function iconCalled(name) {
  return [name, name.replace(/s$/, "")].find((each) => ICONS.has(each));
}

/** A drawing, or else the symbol's own characters. */
export function symbol(name) {
  if (name === undefined) return null;
  if (!ICONS.has(name)) return h("span.symbol.glyph", { "aria-hidden": "true" }, name);
  const path = svg("path", { d: ICONS.get(name), "fill-rule": "evenodd" });
  return svg("svg", { class: "symbol", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}
