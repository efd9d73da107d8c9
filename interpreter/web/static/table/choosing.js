// Narrowing the legal moves down to one, a click at a time. It knows nothing of the page.
import { meaning } from "./meanings.js";

const without = (option, settled) => ({ ...option, open: option.open.filter((index) => !settled.includes(index)) });
const subsetOf = ({ move, open }) => open.find((index) => move.choices[index].values);
const membersOf = (option) => option.move.choices[subsetOf(option)]?.values ?? [];
const timesIn = (goods, good) => goods.filter((each) => each === good).length;
const holdsAll = (goods, wanted) => wanted.every((good) => timesIn(goods, good) >= timesIn(wanted, good));

export class Choosing {
  /** `things` are those on the table. A step is {options, members, picked}: the moves left, and what led to them. */
  constructor(rules, seat, moves, things) {
    Object.assign(this, { rules, seat, moves, things });
    const options = moves.map((move) => ({ move, open: move.choices.map((_, index) => index), named: false }));
    this.steps = [{ options, members: [], picked: [] }];
    this.targets = this.#targets();
  }

  get step() {
    return this.steps.at(-1);
  }

  get isBegun() {
    return this.steps.length > 1;
  }

  /** The options that are left, by action. */
  get actions() {
    return Map.groupBy(this.step.options, (option) => option.move.action);
  }

  /** The move, once there is nothing left to choose or confirm. */
  get move() {
    const [only, other] = this.step.options;
    return this.isBegun && !other && !only.open.length && !this.step.isDoubtful ? only.move : null;
  }

  /** The choice to make next and its options by value, if one action is left. For a subset, by each member. */
  get next() {
    const { options, members } = this.step;
    const index = members.length ? subsetOf(options[0]) : options[0]?.open[0];
    if (this.actions.size !== 1 || index === undefined) return null;
    const choice = options[0].move.choices[index];
    const values = Map.groupBy(options, (option) => option.move.choices[index].value);
    const offered = choice.values && [...new Set(options.flatMap(membersOf))];
    const pointed = new Set(
      [...this.targets.values()]
        .flatMap((target) => target.options ?? [])
        .filter((option) => !option.open.includes(index))
        .map((option) => option.move.choices[index].value),
    );
    return { index, choice, values, offered, isOnTable: pointed.size === values.size };
  }

  /** The options whose subset is just the members that have been picked. */
  get exact() {
    const { options, members } = this.step;
    const isExact = (option) =>
      membersOf(option).length === members.length && members.every((each) => membersOf(option).includes(each));
    return options.filter((option) => subsetOf(option) !== undefined && isExact(option));
  }

  /** For a choice of a bundle: the `basket` so far, the goods that `canAdd` to it, and its `value` if it is legal. */
  get filling() {
    const { basket = [] } = this.step;
    const { index, values } = this.next;
    const bundles = [...values.values()].map(([option]) => option.move.choices[index]);
    const larger = bundles.filter(({ goods }) => holdsAll(goods, basket));
    return {
      basket,
      goods: [...new Set(bundles.flatMap(({ goods }) => goods))],
      canAdd: (good) => larger.some(({ goods }) => holdsAll(goods, [...basket, good])),
      value: larger.find(({ goods }) => goods.length === basket.length)?.value,
      missing: Math.min(...larger.map(({ goods }) => goods.length)) - basket.length,
    };
  }

  add(good) {
    this.steps.push({ ...this.step, basket: [...(this.step.basket ?? []), good] });
  }

  canToggle(member) {
    const { options, members } = this.step;
    return (
      members.includes(member) ||
      options.some((option) => [...members, member].every((each) => membersOf(option).includes(each)))
    );
  }

  canBeginWith(thing) {
    return this.steps[0].options.some((option) => meaning(this.rules, this.seat, option, thing));
  }

  click(thing) {
    const target = this.targets.get(thing);
    if (target.member !== undefined) return this.toggle(target.member);
    // Where other actions start from the same pieces, one click on a piece should not be taken for a whole move.
    const isUsedBy = (choices) => Object.values(choices).some((pointers) => Object.hasOwn(pointers.in, thing.family));
    const isDoubtful =
      thing.piece && this.actions.size > 1 && Object.values(this.rules.pointers).filter(isUsedBy).length > 1;
    this.#advance(target.options, { picked: [...this.step.picked, thing.id], isDoubtful });
  }

  pickAction(name) {
    const { members } = this.step;
    const options = this.actions.get(name).map((option) => ({ ...option, named: true }));
    if (!members.length) return this.#advance(options.length === 1 ? [{ ...options[0], open: [] }] : options);
    this.confirm(name);
  }

  pickValue(value) {
    const { index, values } = this.next;
    this.#advance(values.get(value).map((option) => without(option, [index])));
  }

  toggle(member) {
    const old = this.step.members;
    const members = old.includes(member) ? old.filter((each) => each !== member) : [...old, member];
    if (old.length) this.steps.pop();
    const options = this.step.options.filter(
      (option) => members.every((each) => membersOf(option).includes(each)) || old.length,
    );
    if (members.length)
      this.steps.push({ ...this.step, options: options.filter((option) => subsetOf(option) !== undefined), members });
    this.targets = this.#targets();
  }

  /** Takes the picked members as the whole subset. */
  confirm(action) {
    const options = this.exact.filter((option) => option.move.action === action);
    this.#advance(options.map((option) => ({ ...without(option, [subsetOf(option)]), named: true })));
  }

  back() {
    if (this.isBegun) this.steps.pop();
    this.targets = this.#targets();
  }

  /** The things on which to click for one move. */
  thingsFor(move) {
    const option = this.steps[0].options.find((each) => each.move.id === move.id);
    const found = this.things.filter((thing) => meaning(this.rules, this.seat, option, thing));
    return found.filter(
      (thing) => !thing.isPlayer || !found.some((other) => !other.isPlayer && other.owner === thing.owner),
    );
  }

  #advance(options, more = {}) {
    this.steps.push({ options, members: [], picked: this.step.picked, ...more });
    this.targets = this.#targets();
    // A choice with one answer is made at once, unless it is a place that the player would expect to click.
    for (let next = this.next; next?.values.size === 1; next = this.next) {
      if (next.isOnTable && next.choice.type !== "Player") break;
      this.step.options = this.step.options.map((option) => without(option, [next.index]));
      this.targets = this.#targets();
    }
  }

  /** For each thing that can be clicked: {options} that it leaves, or the {member} of a subset that it toggles. */
  #targets() {
    const targets = new Map();
    const covered = new Set();
    for (const thing of this.things.toSorted((a, b) => Boolean(a.isPlayer) - Boolean(b.isPlayer))) {
      const options = [];
      let member;
      for (const option of this.step.options) {
        const found = meaning(this.rules, this.seat, option, thing);
        if (found?.member !== undefined) member = found.member;
        else if (found && !this.step.members.length && !(thing.isPlayer && covered.has(option))) {
          options.push({ ...without(option, found.settled), named: option.named || Boolean(thing.whole) });
          if (found.settled.includes(option.open[0])) covered.add(option);
        }
      }
      if (options.length) targets.set(thing, { options });
      else if (member !== undefined && this.canToggle(member)) targets.set(thing, { member });
    }
    return targets;
  }
}
