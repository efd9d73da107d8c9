// The bar that asks for the next choice, and the highlights on the table that go with it.
import { button, capital, h } from "../dom.js";
import { shades } from "../draw/colours.js";
import { symbol } from "../draw/icons.js";
import { seatNumber } from "../draw/looks.js";

const MOST_BUTTONS = 6; // for choices that can be clicked on the table as well
const LONGEST_TAG = 24; // characters of a preview that is shown on the table
const MOST_EXPLAINED = 3;

/** A move in words, with a piece's name in place of its position if the player knows it. */
function moveWords(looks, { text, choices }) {
  let [done, rest] = ["", text];
  for (const { label, piece, type } of choices.filter((choice) => rest.includes(choice.label))) {
    const at = rest.indexOf(label);
    if (at < 0) continue;
    done += rest.slice(0, at) + (piece?.kind ? looks.rules.kinds[type][piece.kind].name : label);
    rest = rest.slice(at + label.length);
  }
  return looks.text(done + rest);
}

/** What a move would come to, if these options have been narrowed to one and the spec says. */
function preview(looks, options) {
  const words = options?.length === 1 && options[0].move.preview;
  return words ? h("span.preview", {}, looks.text(words)) : null;
}

/** Makes each thing that can be clicked a button, and the rest plain again. */
export function highlight(looks, choosing, hinted) {
  const suggested = new Set(hinted ? choosing.thingsFor(hinted) : []);
  for (const thing of choosing.things) {
    const { element } = thing;
    const target = choosing.targets.get(thing);
    const isMember = choosing.step.members.includes(target?.member);
    thing.rest ??= { role: element.getAttribute("role"), title: element.getAttribute("title") };
    element.classList.toggle("legal", Boolean(target));
    element.classList.toggle("picked", isMember || choosing.step.picked.includes(thing.id));
    element.classList.toggle("hinted", suggested.has(thing));
    const only = target?.options?.length === 1 && capital(moveWords(looks, target.options[0].move));
    const note = preview(looks, target?.options);
    element.querySelector(":scope > .preview")?.remove();
    if (note && note.textContent.length <= LONGEST_TAG) element.append(note);
    const attributes = {
      role: target ? "button" : thing.rest.role,
      title: only ? [only, note?.textContent].filter(Boolean).join(": ") : thing.rest.title,
      tabindex: target ? 0 : null,
      "aria-description": note?.textContent ?? null,
      "aria-pressed": target?.member === undefined ? null : isMember,
    };
    for (const [name, value] of Object.entries(attributes)) {
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  }
}

function valueLabel(looks, type, value, label) {
  if (type === "Player" && value !== "none") return [looks.badge(seatNumber(value)), looks.text(label)];
  const look = looks.rules.types[type] ? looks.value(type, value) : {};
  return [look.colour && h("span.badge", { style: shades(look.colour) }, symbol(look.symbol)), looks.text(label)];
}

function actionButtons(looks, choosing, act) {
  const isPicking = choosing.step.members.length > 0;
  // Where there is nothing to click on the table, the buttons have to say what they do.
  const explains = !choosing.targets.size && choosing.actions.size > 1 && choosing.actions.size <= MOST_EXPLAINED;
  return [...choosing.actions].map(([name, options]) => {
    const { label, about } = looks.rules.actions[name];
    const words = options.length === 1 ? moveWords(looks, options[0].move) : isPicking ? label : `${label}…`;
    const disabled = isPicking && !choosing.exact.some((option) => option.move.action === name);
    const text = [
      capital(words),
      preview(looks, options),
      explains && options.length === 1 && about && h("small", { "aria-hidden": "true" }, about),
    ];
    return button("choice", text, () => act(() => choosing.pickAction(name)), { title: about, disabled });
  });
}

function subsetButtons(looks, choosing, { choice, offered }, act) {
  const { members, options } = choosing.step;
  const { action } = options[0].move;
  const order = looks.rules.types[choice.type]?.values;
  const rank = (value) => order?.indexOf(value) ?? Number(value);
  const toggles = offered
    .toSorted((a, b) => rank(a) - rank(b))
    .map((value) =>
      button(
        "choice.toggle",
        valueLabel(looks, choice.type, value, looks.label(value)),
        () => act(() => choosing.toggle(value)),
        {
          "aria-pressed": String(members.includes(value)),
          disabled: !choosing.canToggle(value),
        },
      ),
    );
  const words = `${capital(looks.rules.actions[action].label)} (${members.length || "none"})`;
  const disabled = !choosing.exact.length;
  return [
    toggles,
    button("choice.primary", disabled ? "Done" : words, () => act(() => choosing.confirm(action)), { disabled }),
  ];
}

function bundleButtons(looks, choosing, { choice }, act) {
  const { basket, goods, canAdd, value, missing } = choosing.filling;
  const order = looks.rules.types[choice.type].values;
  const adders = order
    .filter((good) => goods.includes(good))
    .map((good) => {
      const count = basket.filter((each) => each === good).length;
      const words = [valueLabel(looks, choice.type, good, looks.label(good)), count > 0 && h("b", {}, `× ${count}`)];
      return button("choice", words, () => act(() => choosing.add(good)), { disabled: !canAdd(good) });
    });
  const disabled = value === undefined;
  const words = disabled ? `Add ${missing}${basket.length ? " more" : ""}` : "Done";
  return [adders, button("choice.primary", words, () => act(() => choosing.pickValue(value)), { disabled })];
}

function asking(name, { type, values, goods }) {
  if (goods) return `${capital(name)}: which?`;
  if (name === "from" || name === "to") return `${capital(name)} ${type === "Player" ? "whom" : "where"}?`;
  if (type === "Boolean") return `${capital(name)}?`;
  return type === "Number" && !values && name.endsWith("s") ? `How many ${name}?` : `Which ${name}?`;
}

/** The question and its answers. `act` carries out a change to the choosing. */
export function prompt(looks, choosing, { question: { why }, view }, act) {
  const { next, step } = choosing;
  const back = choosing.isBegun && button("quiet", "Back", () => act(() => choosing.back()), { title: "Esc" });
  const words = why || looks.rules.phases[view.phase];
  const reason = words && h("p.why", {}, looks.words(words));
  if (!next) {
    const how = choosing.targets.size ? "Click what is lit, or choose:" : "Choose:";
    const question = h(
      "p.question",
      {},
      h("strong", {}, "Your turn"),
      h("span.how", {}, choosing.isBegun ? "Choose:" : how),
    );
    return [reason, question, h("div.answers", {}, actionButtons(looks, choosing, act), back)];
  }
  const { move, open } = step.options[0];
  const { label, about } = looks.rules.actions[move.action];
  const made = move.choices.filter((_, index) => !open.includes(index)).map((choice) => looks.text(choice.label));
  let answers = null;
  if (next.offered) answers = subsetButtons(looks, choosing, next, act);
  else if (next.choice.goods && next.values.size > MOST_BUTTONS) answers = bundleButtons(looks, choosing, next, act);
  else if (!next.isOnTable || (next.values.size <= MOST_BUTTONS && !next.choice.piece)) {
    answers = [...next.values].map(([value, options]) => {
      const words = valueLabel(looks, next.choice.type, value, options[0].move.choices[next.index].label);
      const title = looks.about(next.choice.type, value);
      return button("choice", [words, preview(looks, options)], () => act(() => choosing.pickValue(value)), { title });
    });
  }

  const question = h(
    "p.question",
    { title: about },
    h("strong", {}, capital(made.length ? `${label}: ${made.join(", ")}` : label)),
    h("span", {}, asking(looks.label(next.choice.name), next.choice), !answers && " Click what is lit."),
  );
  const rule = about && h("p.why", {}, about);
  return [choosing.isBegun || !why ? rule : reason, question, h("div.answers", {}, answers, back)];
}

/** What stands in place of a question while another seat decides. `coverUp` is given if that is a person at this screen. */
export function waiting(looks, { view, is_learning: isLearning }, coverUp) {
  const { name, agent } = looks.players[view.actor];
  const doing = isLearning ? "is teaching itself the game, for about half a minute…" : "is thinking…";
  return [
    h(
      "p.question.waiting",
      {},
      looks.badge(view.actor),
      h("span", {}, agent ? `${name} ${doing}` : `Waiting for ${name}…`),
    ),
    coverUp && h("div.answers", {}, button("primary", "Cover the table", coverUp)),
  ];
}
