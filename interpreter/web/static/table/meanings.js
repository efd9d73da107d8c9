// What a click on a thing would say about a move.
import { entry, seatName } from "../draw/looks.js";
import { isSpace } from "../draw/plan.js";

/** `option` is {move, open}, with the indexes of the choices yet to make. Gives {settled}, {member} or null. */
export function meaning(rules, seat, option, thing) {
  const { move, open } = option;
  if (thing.whole) {
    const isMine = thing.owner === null || thing.owner === seat;
    const isNamed = entry(rules.display.clicks, move.action) === thing.family;
    return isNamed && isMine && !option.named ? { settled: [] } : null;
  }
  if (thing.isPlayer) {
    const choice = move.choices[open[0]];
    return choice?.type === "Player" ? standsFor(choice, open[0], seatName(thing.owner)) : null;
  }
  return (thing.piece ? asPiece : asPlace)(rules, seat, option, thing);
}

function standsFor(choice, index, value) {
  if (choice.goods) return null;
  if (choice.values) return choice.values.includes(String(value)) ? { member: String(value) } : null;
  return choice.value === String(value) ? { settled: [index] } : null;
}

/** The attribute of a zone's pieces that a choice is about. */
function attributeFor(rules, holds, choice) {
  const types = Object.entries(rules.attributes[holds]).filter(([, type]) => type === choice.type);
  const isNamed = ([name]) => choice.name === name || choice.name === `${name}s`;
  return (types.find(isNamed) ?? (["Number", "Boolean"].includes(choice.type) ? undefined : types[0]))?.[0];
}

/** A thing in a player's keeping also says whose it is, if the move asks; if not, it must be the chooser's own. */
function withOwner(found, thing, seat, { move, open }, index) {
  if (!found || thing.owner === null) return found;
  if (index < 0) return thing.owner === seat ? found : null;
  if (move.choices[index].value !== seatName(thing.owner)) return null;
  if (!open.includes(index)) return found;
  return found.settled ? { settled: [index, ...found.settled] } : null;
}

function asPiece(rules, seat, option, thing) {
  const { move, open } = option;
  for (const index of open) {
    const choice = move.choices[index];
    if (choice.piece?.zone === thing.piece.zone) {
      const isAlike = !thing.ordered && choice.piece.kind !== null && choice.piece.kind === thing.piece.kind;
      return isAlike || choice.piece.position === thing.piece.position ? { settled: [index] } : null;
    }
    const sources = rules.pointers[move.action][choice.name].in;
    const attribute = !choice.piece && Object.hasOwn(sources, thing.family) && attributeFor(rules, thing.holds, choice);
    if (attribute && thing.piece.kind !== null) {
      const value = rules.kinds[thing.holds][thing.piece.kind].attributes[attribute];
      const whose = move.choices.findIndex((each) => each.name === sources[thing.family] && each.type === "Player");
      return withOwner(standsFor(choice, index, value), thing, seat, option, whose);
    }
  }
  return null;
}

function isKeyFor(rules, move, choice, key, thing) {
  if (key.name) return choice.type === "Number" && choice.name === key.name;
  if (choice.type !== key.type) return false;
  return thing.isSpace || thing.families.some((name) => rules.pointers[move.action][choice.name].key_of.includes(name));
}

function asPlace(rules, seat, option, thing) {
  const { move, open } = option;
  const settled = [];
  const whose = (index) => {
    const players = move.choices.flatMap((choice, at) => (choice.type === "Player" ? [at] : []));
    return players.findLast((at) => at < index) ?? players[0] ?? -1;
  };
  for (const key of thing.keys) {
    const index = open.find((at) => !settled.includes(at) && isKeyFor(rules, move, move.choices[at], key, thing));
    if (index === undefined) continue;
    // Spaces are clicked in the order of their choices.
    if (thing.isSpace && open.some((at) => at < index && isSpace(rules, move.choices[at].type) && !key.name))
      return null;
    const found = standsFor(move.choices[index], index, key.value);
    if (!found || found.member) return withOwner(found, thing, seat, option, whose(index));
    settled.push(index);
  }
  return settled.length ? withOwner({ settled }, thing, seat, option, whose(settled[0])) : null;
}
