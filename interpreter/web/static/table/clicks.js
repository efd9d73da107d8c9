// What a click on the table means: a step towards a move, or an attempt at a forbidden one.
import { entry, seatName } from "../draw/looks.js";

/** A thing's keys as choices of an action, {name: value}; null if the action has nothing to do with the thing. */
function asChoices(rules, action, thing, made) {
  if (thing.family && entry(rules.display.clicks, action) === thing.family) return made;
  const open = Object.entries(rules.pointers[action]).filter(([name]) => !Object.hasOwn(made, name));
  const families = thing.families ?? (thing.family ? [thing.family] : []);
  const keys = thing.family ? thing.key.map((value, at) => ({ type: thing.per[at], value })) : [...thing.keys];
  if (!thing.family && thing.owner !== null) keys.push({ type: "Player", value: seatName(thing.owner) });
  const chosen = {};
  let isMeant = false;
  for (const [name, pointers] of open) {
    const at = keys.findIndex((key) => key.type === pointers.type);
    const isKey = at >= 0 && (thing.isSpace || families.some((family) => pointers.key_of.includes(family)));
    if (thing.piece && Object.hasOwn(pointers.in, thing.family)) {
      isMeant = true;
      if (pointers.type === thing.holds) return { ...made, ...chosen, [name]: null };
    } else if (isKey) {
      isMeant ||= pointers.type !== "Player" || !thing.isSpace;
      chosen[name] = String(keys.splice(at, 1)[0].value);
    }
  }
  return isMeant ? { ...made, ...chosen } : null;
}

/** The things under a click, innermost first. A piece that moves are made with hides the space on which it lies. */
function thingsUnder(rules, choosing, offered, target) {
  const under = choosing.things.filter((each) => each.element.contains(target));
  const choices = offered.flatMap((action) => Object.values(rules.pointers[action]));
  const isChosen = ({ family, holds }) => choices.some((each) => each.type === holds && Object.hasOwn(each.in, family));
  return under.some((each) => each.piece && isChosen(each)) ? under.filter((each) => !each.isSpace) : under;
}

/** The actions on offer that a click on the thing could have meant, each as {action, chosen}. */
function attempts(rules, choosing, offered, thing) {
  const [option] = choosing.step.options;
  const isOne = choosing.isBegun && choosing.actions.size === 1;
  const settled = isOne ? option.move.choices.filter((_, at) => !option.open.includes(at)) : [];
  const made = Object.fromEntries(settled.map(({ name, value }) => [name, value]));
  return (choosing.isBegun ? [...choosing.actions.keys()] : offered)
    .map((action) => ({ action, chosen: asChoices(rules, action, thing, made) }))
    .filter(({ chosen }) => chosen);
}

/** Gives `change`, which takes the click as a choice, and `refusal` as {tried, thing}. Either may be missing. */
export function readClick(rules, choosing, offered, target) {
  const reach = thingsUnder(rules, choosing, offered, target);
  const thing = reach.find((each) => choosing.targets.has(each));
  if (thing) return { change: () => choosing.click(thing) };
  const isPicked = reach.some((each) => each.element.matches(".picked"));
  const tried = reach.map((each) => attempts(rules, choosing, offered, each)).find((each) => each.length);
  // A click elsewhere starts afresh, with the thing under it if that can begin a move.
  const other = !isPicked && reach.find((each) => choosing.canBeginWith(each));
  const startAfresh = () => {
    while (choosing.isBegun) choosing.back();
    if (!other) return;
    choosing.click(other);
    choosing.step.isDoubtful = true;
  };
  const isThing = reach.some((each) => each.piece || each.isSpace);
  const isRefused = !other && !isPicked && choosing.moves.length && (tried || isThing);
  return {
    change: (other || isPicked || !tried) && startAfresh,
    refusal: isRefused && { tried: tried ?? [], thing: reach[0] },
  };
}
