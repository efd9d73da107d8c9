// Where each zone and variable belongs: on a board, on a sheet, in the centre, or in a player's panel.
import { entry } from "./looks.js";

function families(looks) {
  const found = new Map();
  for (const [sort, places] of [
    ["zone", looks.rules.zones],
    ["variable", looks.rules.variables],
  ]) {
    for (const [name, place] of Object.entries(places)) {
      if (!found.has(place.family)) found.set(place.family, { ...place, sort, name: place.family, places: [] });
      found.get(place.family).places.push({ ...place, name });
    }
  }
  return [...found.values()].filter((family) => looks.place(family.name).as !== "hidden");
}

/** The type on whose board a grid's corners and sides lie, or a graph's edges. */
function hostOf(rules, type) {
  const graph = Object.values(rules.graphs).find((each) => each.edge_type === type && each.nodes !== type);
  return entry(rules.types, type)?.grid ?? (graph && rules.types[graph.nodes] ? graph.nodes : undefined);
}

/** Whether a type's values are the spaces of a board. */
export function isSpace(rules, type) {
  const given = entry(rules.display.boards, type);
  const isGraph = Object.values(rules.graphs).some((graph) => graph.nodes === type);
  if (type === "Player" || !entry(rules.types, type)) return false;
  return Boolean(
    rules.types[type].columns || isGraph || hostOf(rules, type) || given?.positions || given?.positions_by,
  );
}

/** Lays corners, sides and edges on their boards. A shared map always has its routes. */
function layered(rules, layers, isShared) {
  const isInUse = ({ type, families, pawns }) =>
    families.length + pawns.length > 0 || (isShared && hostOf(rules, type) && !rules.types[type].grid);
  const isSide = (layer) => Boolean(rules.types[layer.type].lines);
  const lying = layers.filter(isInUse).toSorted((a, b) => isSide(b) - isSide(a));
  return layers
    .filter((layer) => !hostOf(rules, layer.type))
    .map((board) => ({ ...board, layers: lying.filter((layer) => hostOf(rules, layer.type) === board.type) }))
    .filter((board) => isInUse(board) || board.layers.length);
}

/** Families with the same keys are drawn side by side, key by key. */
function addTo(groups, family) {
  const keys = JSON.stringify([family.per, family.places.map((place) => place.key)]);
  const isKeyed = family.per.length > (groups.isPanel ? 1 : 0);
  const partner = isKeyed && groups.find((group) => group.keys === keys);
  if (partner) partner.families.push(family);
  else groups.push({ keys, families: [family] });
}

/** {boards, sheets, centre, panel, ownBoards}; a board is {type, families, pawns, layers}, and a group {families}. */
export function plan(looks) {
  const all = families(looks);
  const types = Object.keys(looks.rules.types).filter((type) => isSpace(looks.rules, type));
  const at = (family) => looks.place(family.name).at;
  const isAlone = (family, type) => family.per.length === 1 && family.per[0] === type;
  const isOwned = (family, type) => family.per.length === 2 && family.per.includes(type) && family.owner !== null;
  const isPawn = (family, type) => family.type === type && family.per.length === (family.owner === null ? 0 : 1);
  const result = { boards: [], ownBoards: [], sheets: [], centre: [], panel: Object.assign([], { isPanel: true }) };
  const placed = new Set();
  for (const type of types) {
    const hasCommon = all.some((family) => isAlone(family, type) || isPawn(family, type));
    const isShared = (family) => {
      if (at(family)) return at(family) === "centre";
      return (
        family.seen_by === "everyone" && (family.per[0] === type || (hasCommon && !looks.rules.types[type].columns))
      );
    };
    const shared = all.filter((family) => isAlone(family, type) || (isOwned(family, type) && isShared(family)));
    const own = all.filter((family) => isOwned(family, type) && !isShared(family));
    const pawns = all.filter((family) => isPawn(family, type));
    result.boards.push({ type, families: shared, pawns });
    result.ownBoards.push({ type, families: own, pawns: [] });
    for (const family of [...shared, ...own, ...pawns]) placed.add(family);
  }
  result.boards = layered(looks.rules, result.boards, true);
  result.ownBoards = layered(looks.rules, result.ownBoards, false);
  for (const family of all.filter((each) => !placed.has(each))) {
    const isOwn = family.owner !== null && at(family) !== "centre";
    const isSheet = family.sort === "variable" && family.per.length === 2 && at(family) !== "player";
    const isDice = looks.rules.ranges[family.name]?.rolled || ["die", "tokens"].includes(looks.place(family.name).as);
    if (isSheet && !(isDice && isOwn)) result.sheets.push(family);
    else addTo(isOwn ? result.panel : result.centre, family);
  }
  return result;
}
