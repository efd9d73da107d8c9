// One variable, as a number, tokens, a die or a value's own look.
import { h, svg } from "../dom.js";
import { shades } from "./colours.js";
import { symbol } from "./icons.js";
import { seatNumber } from "./looks.js";

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_TOKENS = 20;

export function counterStyle(looks, family) {
  const range = looks.rules.ranges[family];
  const { as } = looks.place(family);
  if (["number", "tokens", "die"].includes(as)) return range ? as : "number";
  return range?.rolled && range.high <= MOST_TOKENS ? "die" : "number";
}

function die(value) {
  const pip = (at) => svg("circle", { cx: 6 + (at % 3) * 6, cy: 6 + Math.floor(at / 3) * 6, r: 2.2 });
  const pips = PIPS[value - 1];
  if (pips) return h("span.die", {}, svg("svg", { viewBox: "0 0 24 24" }, pips.map(pip)));
  const sort = value === undefined ? "covered" : value === null ? "absent" : "";
  return h(`span.die.${sort}`, {}, h("b", {}, value === undefined ? "?" : value));
}

function tokens(looks, { family, owner }, value) {
  const theirs = owner === null ? { colour: "yellow", symbol: "circle" } : looks.seat(owner);
  const { high } = looks.rules.ranges[family];
  const length = Math.min(MOST_TOKENS, high <= MOST_TOKENS ? high : value);
  const token = (_, at) =>
    h(`span.chip.${at < value ? "" : "spent"}`, {}, symbol(looks.symbol(family) ?? theirs.symbol));
  return [
    h("span.tokens", { style: shades(looks.colour(family) ?? theirs.colour) }, Array.from({ length }, token)),
    h("b", {}, value),
  ];
}

export function valueWords(looks, value) {
  if (value === undefined) return "hidden";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value === null ? "none" : looks.text(looks.label(value));
}

/** A value on its own, with the mark of a player or of a value that has one. */
export function drawValue(looks, type, value) {
  if (value === undefined || value === null) return h("b.nothing", {}, value === null ? "–" : "?");
  if (type === "Player") return [looks.badge(seatNumber(value)), h("b.word", {}, valueWords(looks, value))];
  if (typeof value === "number") return h("b", {}, value);
  const look = looks.value(type, value);
  const mark = look.symbol && h("span.sign", { style: shades(look.colour) }, symbol(look.symbol));
  return [mark, h(`b.word.${value === false ? "nothing" : ""}`, {}, valueWords(looks, value))];
}

/** Makes an element stand for a variable: named for a screen reader, marked if it changed, and clickable. */
export function asVariable(scene, name, element) {
  const { looks, view } = scene;
  const variable = looks.rules.variables[name];
  element.title = `${looks.text(variable.label)}: ${valueWords(looks, view.variables[name])}`;
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", element.title);
  element.dataset.place = name;
  element.classList.toggle("changed", Object.hasOwn(view.memory.changed, name));
  return scene.thing(element, { place: name, ...variable, keys: [], whole: true });
}

export function drawCounter(scene, name, withSign = true) {
  const { looks, view } = scene;
  const { family, type } = looks.rules.variables[name];
  const value = view.variables[name];
  const style = counterStyle(looks, family);
  const mark = withSign && looks.symbol(family);
  let children = [
    mark && h("span.sign", { style: shades(looks.colour(family)) }, symbol(mark)),
    drawValue(looks, type, value),
  ];
  if (style === "die") children = die(value);
  else if (style === "tokens" && typeof value === "number")
    children = tokens(looks, looks.rules.variables[name], value);
  return asVariable(scene, name, h(`div.counter.as-${style}`, {}, children));
}
