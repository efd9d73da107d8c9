// What lies on one space of a board: a cell, a corner, a side, a node or an edge.
import { h } from "../dom.js";
import { shades } from "./colours.js";
import { asVariable, valueWords } from "./counters.js";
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
  // Black and white are told apart without a shape.
  const isStone = family.type === "Player" && ["black", "white"].includes(look.colour) && !looks.symbol(value);
  const element = h(`span.marker.${words ? "counted" : ""}`, { style }, !isStone && symbol(mark), words);
  return asVariable(scene, place.name, element);
}

/** One variable says what stands on a space, and another whose it is: they make one man. */
function man(scene, what, whose) {
  const { looks, view } = scene;
  const [kind, player] = [what, whose].map((place) => view.variables[place.name]);
  const mark = looks.symbol(kind);
  const style = shades(looks.value("Player", player).colour);
  const content = mark ? symbol(mark) : valueWords(looks, kind);
  const element = asVariable(scene, what.name, h(`span.marker.${mark ? "man" : "counted"}`, { style }, content));
  element.title = `${valueWords(looks, player)}: ${valueWords(looks, kind)}`;
  element.setAttribute("aria-label", element.title);
  if (Object.hasOwn(view.memory.changed, whose.name)) element.classList.add("changed");
  return element;
}

function pawn(scene, family, place) {
  const { looks } = scene;
  const look = place.owner === null ? { colour: looks.colour(family.name) ?? "black" } : looks.seat(place.owner);
  const mark = look.symbol ?? looks.symbol(family.name) ?? "flag";
  return asVariable(scene, place.name, h("span.pawn", { style: shades(look.colour) }, symbol(mark)));
}

/** What a fixed column of a table has for one of its rows. */
export function cellOf({ rules }, type, column, value) {
  return entry(rules.types[type].table, column)?.[rules.types[type].values.indexOf(value)];
}

/**
 * One space of a layer of a board. Gives {zones, markers, pawns} as elements, its `colour`, the player who is its
 * `holder`, and `adopt`, which makes an element stand for it. With `isHeldWhole`, the holder gets no marker.
 */
export function space(scene, layer, value, owner, { lines = [], isHeldWhole = false } = {}) {
  const { looks, view } = scene;
  const here = (family) =>
    family.places.filter((place) => {
      return String(place.key[family.per.indexOf(layer.type)]) === value && (owner === null || place.owner === owner);
    });
  const [zones, variables] = ["zone", "variable"].map((sort) => layer.families.filter((each) => each.sort === sort));
  const standing = (family) => family.places.filter((place) => view.variables[place.name] === value);

  const colourBy = entry(looks.display.boards, layer.type)?.colour_by;
  const places = variables.flatMap(here);
  const paint = places.find((place) => place.family === colourBy);
  const ground = paint ? view.variables[paint.name] : cellOf(looks, layer.type, colourBy, value);
  const named = places.filter((place) => place !== paint && place.per.length === 1 && view.variables[place.name]);
  const holders = named.filter((place) => place.type === "Player");
  const kinds = named.filter((place) => place.type !== "Player" && looks.rules.types[place.type]);
  const isMan = holders.length === 1 && kinds.length === 1 && !isHeldWhole;
  const merged = [paint, (isMan || isHeldWhole) && holders[0], isMan && kinds[0]];
  const single = (family) => here(family).filter((place) => !merged.includes(place));
  const parts = {
    zones: zones.flatMap((family) => here(family).map((place) => drawZone(scene, place.name))),
    markers: [
      isMan && man(scene, kinds[0], holders[0]),
      ...variables.flatMap((family) => single(family).map((place) => marker(scene, family, place, owner !== null))),
    ].filter(Boolean),
    pawns: layer.pawns.flatMap((family) => standing(family).map((place) => pawn(scene, family, place))),
    colour: ground ? looks.paint(paint?.type, ground) : undefined,
    ground,
    holder: holders.length ? view.variables[holders[0].name] : null,
  };

  const name = owner === null ? looks.label(value) : `P${owner + 1}: ${looks.label(value)}`;
  const notes = [ground && looks.label(ground), isHeldWhole && parts.holder].filter(Boolean);
  const isUnmarked = (place) => isBlank(view.variables[place.name]) || (isHeldWhole && place === holders[0]);
  const isChanged = places.some((place) => isUnmarked(place) && Object.hasOwn(view.memory.changed, place.name));
  const adopt = (element) => {
    element.setAttribute("role", "group");
    element.setAttribute("aria-label", looks.text([name, ...notes].join(", ")));
    element.title ||= element.getAttribute("aria-label");
    element.classList.toggle("changed", isChanged);
    const isVacant = !parts.markers.length && !element.querySelector(".piece:not(.empty)");
    const keys = [{ type: layer.type, value }, ...(isVacant ? lines : [])];
    return scene.thing(element, { place: `${layer.type} ${value} ${owner}`, owner, keys, isSpace: true });
  };
  return { ...parts, adopt };
}

/** A side or a route, as a bar of so many `lengths` between two points. It takes the colour of whoever holds it. */
export function link(scene, layer, value, owner, [from, to], { lengths = 1, colour, inset = 0, aside = 0 } = {}) {
  const found = space(scene, layer, value, owner, { isHeldWhole: true });
  const look = found.holder ? scene.looks.value("Player", found.holder) : { colour: found.colour ?? colour };
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy) || 1;
  const style = {
    left: `${(from[0] + to[0]) / 2 - (dy / length) * aside}em`,
    top: `${(from[1] + to[1]) / 2 + (dx / length) * aside}em`,
    width: `${Math.max(1, length - 2 * inset)}em`,
    "--turn": `${Math.atan2(dy, dx)}rad`,
    ...shades(look.colour),
  };
  const bars = Array.from({ length: lengths }, () => h("span.length", {}, symbol(look.symbol)));
  const load = [found.zones, found.markers, found.pawns].flat();
  const sort = found.holder ? "held" : look.colour ? "painted" : "";
  return found.adopt(h(`div.route.${sort}`, { style }, bars, load.length > 0 && h("div.load", {}, load)));
}

/** The board itself, whose size is in em, so that it scales as a whole. */
export function frame(classes, given, [width, height], largest, ...children) {
  const style = {
    ...shades(given.colour),
    "--picture": given.picture ?? "none",
    "--across": width,
    "--down": height,
    "--largest": largest,
  };
  return h("div.board-room", { style }, h("div.board-frame", {}, h(`div.board.${classes}`, {}, children)));
}
