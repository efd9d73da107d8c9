// The new-game form, made from the spec.
import { request } from "../api.js";
import { button, capital, diagnostics, dialog, h, put } from "../dom.js";
import { entry } from "../draw/looks.js";
import { linkTo, noteTable, recall, remember, startingWith } from "../remembered.js";

const PERSON = "";
const words = (name) => capital(name.replaceAll("_", " "));

function select(label, options, value, onchange) {
  const items = options.map(([each, text]) => h("option", { value: each, selected: each === value }, text));
  return h("select", { "aria-label": label, onchange: (event) => onchange(event.target.value) }, items);
}

function check(name, about, checked, onchange) {
  const box = h("input", { type: "checkbox", name, checked, onchange: () => onchange(box.checked) });
  return h("label.setting", {}, box, h("span", {}, h("b", {}, words(name)), about && h("small", {}, about)));
}

class Form {
  constructor(game, preset) {
    this.game = game;
    const last = recall(`form ${game.id}`, {});
    const isPreset = preset.players || preset.variants.length || Object.keys(preset.options).length;
    this.chosen = { seats: [], pace: "brisk", oneScreen: false, players: null, variants: [], options: {}, ...last };
    if (isPreset) Object.assign(this.chosen, structuredClone(preset));
    this.fields = h("div.fields");
    this.problem = h("div", { role: "alert" });
    this.start = h("button.primary", { type: "submit", disabled: true }, "Start");
    const footer = h(
      "footer",
      {},
      this.start,
      button("quiet", "Cancel", () => this.box.close()),
    );
    const form = h("form", { onsubmit: (event) => this.#submit(event) }, this.fields, this.problem, footer);
    this.box = dialog("new-game", game.name, h("p", {}, game.about), form);
    this.#load().then(() => this.start.focus({ preventScroll: true }));
  }

  /** Follows an edit of the spec. */
  refresh(games) {
    this.game = games.find((game) => game.id === this.game.id) ?? this.game;
    if (this.box.open) this.#load();
  }

  async #load() {
    const { chosen } = this;
    const query = new URLSearchParams([["game", this.game.id], ...chosen.variants.map((name) => ["variant", name])]);
    this.start.disabled = true;
    try {
      this.offer = await request(`form?${query}`);
    } catch (error) {
      put(this.problem, diagnostics([error.message]));
      if (this.offer || !chosen.variants.length) return;
      chosen.variants = [];
      return this.#load();
    }
    const { players, variants, options } = this.offer;
    chosen.players = Math.max(players.min, Math.min(players.max, chosen.players ?? players.default));
    chosen.variants = chosen.variants.filter((name) => variants.some((variant) => variant.name === name));
    const isOffered = ([name, value]) =>
      options.some((each) => each.name === name && typeof each.default === typeof value);
    chosen.options = Object.fromEntries(Object.entries(chosen.options).filter(isOffered));
    put(this.problem, this.game.messages.length > 0 && diagnostics(this.game.messages));
    this.start.disabled = false;
    this.#draw();
  }

  #seats() {
    const { chosen, offer } = this;
    const bots = offer.agents.map((agent) => agent.name);
    for (let at = 0; at < chosen.players; at++) {
      chosen.seats[at] ??= at ? { name: "", agent: offer.usual_agent } : { name: recall("name", ""), agent: PERSON };
      if (![PERSON, ...bots].includes(chosen.seats[at].agent)) chosen.seats[at].agent = offer.usual_agent;
    }
    return chosen.seats.slice(0, chosen.players);
  }

  #seatRow(seat, at) {
    const name = h("input", {
      value: seat.name,
      maxlength: 24,
      placeholder: `${seat.agent ? "Bot" : "Player"} ${at + 1}`,
      "aria-label": `Name of seat ${at + 1}`,
      oninput: () => Object.assign(seat, { name: name.value }),
    });
    const kinds = [[PERSON, "Person"], ...this.offer.agents.map((agent) => [agent.name, `Bot, ${agent.label}`])];
    const who = select(`Who plays seat ${at + 1}`, kinds, seat.agent, (agent) => this.#change(seat, { agent }));
    return h("div.seat", {}, h("span.note", {}, at + 1), name, who);
  }

  #optionRow({ name, about, min, max, default: usual }) {
    const { options } = this.chosen;
    const value = entry(options, name) ?? usual;
    // Only what differs from the default is kept, so that an edit of the default shows.
    const set = (to) => (to === usual ? delete options[name] : Object.assign(options, { [name]: to }));
    if (typeof usual === "boolean") return check(name, about, value, set);
    const field = h("input", {
      type: "number",
      name,
      value,
      min,
      max,
      required: true,
      oninput: () => set(field.valueAsNumber),
    });
    return h("label.setting", {}, field, h("span", {}, h("b", {}, words(name)), about && h("small", {}, about)));
  }

  #change(what, changes) {
    Object.assign(what, changes);
    this.#draw();
  }

  #draw() {
    const { chosen, offer } = this;
    const { min, max } = offer.players;
    const seats = this.#seats();
    const counts = Array.from({ length: max - min + 1 }, (_, at) => [min + at, `${min + at}`]);
    const people = seats.filter((seat) => !seat.agent).length;
    const vary = (name) => (isOn) => {
      chosen.variants = [...chosen.variants.filter((each) => each !== name), ...(isOn ? [name] : [])];
      this.#load();
    };
    const part = (title, ...content) => h("fieldset", {}, h("legend", {}, title), content);
    const row = (title, field) => h("label.pair", {}, title, field);
    const paces = offer.paces.map((pace) => [pace, words(pace)]);
    const focused = this.fields.contains(document.activeElement) && document.activeElement;
    put(
      this.fields,
      part(
        "Players",
        counts.length > 1 &&
          row(
            "How many",
            select("How many", counts, chosen.players, (count) => this.#change(chosen, { players: Number(count) })),
          ),
        seats.map((seat, at) => this.#seatRow(seat, at)),
        seats.length > 1 &&
          check(
            "first player by lot",
            "Draw who takes the first seat. The others follow in this order.",
            chosen.byLot,
            (byLot) => this.#change(chosen, { byLot }),
          ),
        people > 0 &&
          offer.has_memory_aid &&
          check(
            "memory aid",
            "Show the hidden pieces that you have seen, which this game asks you to remember.",
            chosen.memoryAid,
            (memoryAid) => this.#change(chosen, { memoryAid }),
          ),
        people < seats.length &&
          row(
            "Pace of the bots",
            select("Pace of the bots", paces, chosen.pace, (pace) => this.#change(chosen, { pace })),
          ),
        people > 1 &&
          check("one screen", "Pass this device around, in place of sending links.", chosen.oneScreen, (oneScreen) =>
            this.#change(chosen, { oneScreen }),
          ),
      ),
      offer.variants.length > 0 &&
        part(
          "Variants",
          offer.variants.map(({ name, about }) => check(name, about, chosen.variants.includes(name), vary(name))),
        ),
      offer.options.length > 0 &&
        part(
          "Options",
          offer.options.map((option) => this.#optionRow(option)),
        ),
    );
    const identity = (field) => field.name || field.ariaLabel;
    if (focused)
      [...this.fields.querySelectorAll("input, select")].find((each) => identity(each) === identity(focused))?.focus();
  }

  async #submit(event) {
    event.preventDefault();
    const { variants, options, pace, byLot = false, memoryAid = false } = this.chosen;
    const seats = this.#seats().map(({ name, agent }) => ({ name, agent: agent || null }));
    this.start.disabled = true;
    try {
      const { id, game, players, keys, lot } = await request("tables", {
        body: { game: this.game.id, seats, variants, options, pace, first_by_lot: byLot, memory_aid: memoryAid },
      });
      const people = startingWith(-lot, keys.seats).filter(Boolean);
      const key = people[0] ?? keys.spectator;
      const oneScreen = people.length > 1 && this.chosen.oneScreen;
      remember(`form ${this.game.id}`, this.chosen);
      if (!seats[0].agent) remember("name", seats[0].name);
      noteTable(id, { game, players, keys, lot, key, oneScreen, invite: people.length > 1 && !oneScreen });
      location.assign(linkTo(id, key));
    } catch (error) {
      put(this.problem, diagnostics([error.message]));
    }
    this.start.disabled = false;
  }
}

export function showForm(game, preset) {
  return new Form(game, preset);
}
