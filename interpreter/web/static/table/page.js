// A game's page: it follows the table on the server, and sends the seat's moves.
import { follow, pause, request } from "../api.js";
import { button, capital, h, put, toast } from "../dom.js";
import { fit } from "../draw/fit.js";
import { Looks } from "../draw/looks.js";
import { passingMoment, watchMotion } from "../draw/motion.js";
import { plan } from "../draw/plan.js";
import { drawStage } from "../draw/stage.js";
import { knownTables, linkTo, noteTable, startingWith } from "../remembered.js";
import { Choosing } from "./choosing.js";
import { showLinks, showRules, showScore, verdict } from "./dialogs.js";
import { Log } from "./log.js";
import { notices } from "./notices.js";
import { highlight, prompt } from "./prompt.js";
import { reviewControls } from "./review.js";

const [LINGER, DOUBLE_CLICK, BREATH] = [650, 400, 100]; // milliseconds

function showDeadEnd(message) {
  put(
    document.body,
    h(
      "main.dead-end",
      {},
      h("h1", {}, "No table here"),
      h("p", {}, message),
      h("a.button", { href: "/" }, "All games"),
    ),
  );
}

export async function showTable(id, key) {
  let game;
  try {
    game = await request(`tables/${id}/${key}/game`);
  } catch (error) {
    return showDeadEnd(error.message);
  }
  new Page(id, key, game).start();
}

class Page {
  constructor(id, key, { seat, players, lot, spectator, scenery }) {
    Object.assign(this, { id, key, seat, players, lot, spectator, address: `tables/${id}/${key}` });
    this.looks = new Looks(scenery, players);
    this.layout = plan(this.looks);
    this.log = new Log(this.looks);
    this.table = null; // the server's latest word
    this.isSending = false;
    this.sentAt = -Infinity;
    this.isReviewing = false;
    this.hinted = null;
    this.parts = {
      moment: h("span.moment"),
      notices: h("div.notices", { role: "status" }),
      felt: h("main.felt", { onclick: (event) => this.#clicked(event) }),
      latest: h("p.latest", { "aria-hidden": "true" }),
      prompt: h("div.prompt", { tabindex: -1 }),
      aids: h("div.aids"),
    };
  }

  get known() {
    return knownTables()[this.id] ?? {};
  }

  start() {
    const { looks, parts } = this;
    const header = h(
      "header.top",
      {},
      h(
        "a.home",
        { href: "/", "aria-label": "All games", title: "All games" },
        h("img", { src: "/static/icon.svg", alt: "" }),
      ),
      h("h1", {}, looks.rules.name),
      parts.moment,
      button("quiet", "Rules", () => showRules(looks)),
      button("quiet", "Invite", () => this.#invite()),
    );
    const bar = h("footer.bar", {}, parts.latest, parts.prompt, parts.aids);
    put(document.body, h("div.table-page", {}, header, parts.notices, parts.felt, bar, this.log.element));
    addEventListener("resize", () => fit(parts.felt, true));
    // The table may have moved on between the two clicks of a double click, which would then make a second move.
    const isEcho = (event) => event.detail > 1 && event.timeStamp - this.sentAt < DOUBLE_CLICK;
    document.addEventListener("click", (event) => isEcho(event) && event.stopPropagation(), true);
    document.addEventListener("keydown", (event) => this.#pressed(event));
    const key = this.seat === null ? (this.known.key ?? this.key) : this.key;
    const { invite, keys: had, lot: drawn } = this.known;
    // The keys may come from the table before this one, at which the lot fell otherwise.
    const keys = had && { ...had, seats: startingWith(this.lot - (drawn ?? 0), had.seats) };
    noteTable(this.id, { game: looks.rules.name, players: this.players, key, keys, lot: this.lot, invite: false });
    if (invite) this.#invite();
    const path = (wait) => {
      if (!this.table) return this.address;
      const { revision, rules, fault, faded } = this.table;
      const since = this.isReviewing ? 0 : this.log.events.length;
      const log = `since=${since}&faded_from=${faded[0]}&faded_to=${faded[1]}`;
      return `${this.address}?revision=${revision}&${log}&halted=${fault ? 1 : 0}${wait ? `&edition=${rules.edition}` : ""}`;
    };
    follow(
      path,
      async (table) => {
        this.#received(table);
        // Bots can move faster than is worth drawing.
        if (this.players[table.view.actor]?.agent) await pause(BREATH);
      },
      (error) => this.#lost(error),
    );
  }

  #lost(error) {
    const isGone = error.status === 404 || error.status === 409;
    if (isGone) showDeadEnd(error.message);
    else this.#showNotices(`${error.message} Trying again…`);
    return isGone;
  }

  #received(table) {
    const old = this.table;
    this.table = table;
    this.#showNotices();
    if (old?.revision === table.revision && old.fault === table.fault) return;
    this.isSending = false;
    this.hinted = null;
    if (this.isReviewing) return;
    this.log.show(table.since, table.log, table.retold);
    clearTimeout(this.lingering);
    const events = old && table.since > 0 ? table.log.filter((event) => !event.faded) : [];
    const moment = old && passingMoment(old.view, events);
    if (!moment) return this.#present(events, old);
    this.#draw(moment.view, [], moment.events);
    this.lingering = setTimeout(() => this.#present(events, old), LINGER);
  }

  #present(events, old) {
    const { table } = this;
    const { view } = table;
    this.#draw(view, table.moves, events);
    const status = view.over ? verdict(this.looks, view.result) : table.moves.length ? "Your turn" : "In play";
    document.title = `${table.moves.length ? "Your turn · " : ""}${this.looks.rules.name}`;
    if (status !== this.known.status) noteTable(this.id, { status });
    if (view.over && !old?.view.over) this.#showScore();
  }

  #draw(view, moves, events, extras = this.table.extras) {
    const { looks, parts } = this;
    this.#keepingFocus(() => {
      const animate = watchMotion(parts.felt.firstChild);
      const shown = { view, extras, log: this.log.events, seat: this.seat, isByLot: this.lot !== null };
      const { element, things } = drawStage(looks, this.layout, shown);
      put(parts.felt, element);
      this.choosing = new Choosing(looks.rules, this.seat, moves, things);
      const phase =
        Object.keys(looks.rules.phases).length > 1 && view.phase && !view.over && capital(looks.label(view.phase));
      const round = looks.rules.has_rounds && `Round ${view.round}`;
      put(parts.moment, [this.seat === null && "Watching", round, phase].filter(Boolean).join(" · "));
      put(
        parts.latest,
        this.log.latest.map((line) => h("span", {}, line)),
      );
      this.#ask();
      fit(parts.felt);
      this.#reveal();
      animate(element, events);
    });
  }

  /** Someone who plays by keyboard is left on the same thing if it can still be chosen, or else on the first that can. */
  #keepingFocus(redraw) {
    const before = document.activeElement;
    const byKeyboard = before?.matches(":focus-visible") && before.closest(".felt, .bar") && !this.isReviewing;
    redraw();
    if (!byKeyboard) return;
    const choices = this.#choices();
    const isSame = (each) => (each.dataset.thing ?? each.textContent) === (before.dataset.thing ?? before.textContent);
    (choices.find(isSame) ?? choices[0] ?? this.parts.prompt).focus();
  }

  /** Scrolls to the things that can be clicked, if none of them is on the screen. */
  #reveal() {
    const legal = [...this.choosing.targets.keys()].map((thing) => thing.element);
    const bottom = this.parts.prompt.getBoundingClientRect().top;
    const isSeen = (box) => box.top >= 0 && box.bottom <= bottom;
    if (!legal.some((element) => isSeen(element.getBoundingClientRect())))
      legal.at(-1)?.scrollIntoView({ block: "center" });
  }

  #choices() {
    return [...document.querySelectorAll(".felt .legal, .prompt button:enabled")];
  }

  #ask() {
    const { looks, parts, table, choosing } = this;
    highlight(looks, choosing, this.hinted);
    parts.prompt.dataset.revision = table.revision;
    parts.prompt.classList.toggle("asking", choosing.moves.length > 0);
    if (this.isReviewing) return put(parts.aids);
    const isFinished = table.view.over || table.fault;
    if (isFinished) {
      const words = table.fault ? "The game cannot go on" : verdict(looks, table.view.result);
      const score = table.view.over && button("", "Score", () => this.#showScore());
      put(parts.prompt, h("p.question", {}, h("strong", {}, words)), h("div.answers", {}, score, this.#afterwards()));
    } else if (choosing.moves.length)
      put(
        parts.prompt,
        prompt(looks, choosing, (change) => this.#act(change)),
      );
    else put(parts.prompt, this.#waiting());
    const plays = this.seat !== null && !isFinished;
    put(
      parts.aids,
      plays &&
        button("quiet", "Undo", () => this.#send("undo"), {
          disabled: !table.can_undo,
          title: "Take back your last move, if nothing has come to light since",
        }),
      this.#hintNote(),
      plays &&
        !this.hinted &&
        button("quiet", "Hint", (event) => this.#hint(event.currentTarget), {
          disabled: !choosing.moves.length,
          title: "What a bot would do",
        }),
    );
  }

  #waiting() {
    const { actor } = this.table.view;
    const { name, agent } = this.players[actor];
    const doing = this.table.is_learning ? "is teaching itself the game, for about half a minute…" : "is thinking…";
    const key = this.known.oneScreen && !agent && this.known.keys.seats[actor];
    return [
      h(
        "p.question.waiting",
        {},
        this.looks.badge(actor),
        h("span", {}, agent ? `${name} ${doing}` : `Waiting for ${name}…`),
      ),
      key &&
        h(
          "div.answers",
          {},
          button("primary", `I am ${name}`, () => location.replace(linkTo(this.id, key))),
        ),
    ];
  }

  #hintNote() {
    const move = this.hinted;
    return (
      move &&
      button("hint.primary", `Hint: ${this.looks.text(move.text)}`, () => this.#send("move", move), {
        title: "Play it",
      })
    );
  }

  #act(change) {
    if (this.isSending) return;
    change();
    const { move } = this.choosing;
    if (move) this.#send("move", move);
    else this.#keepingFocus(() => this.#ask());
  }

  #clicked(event) {
    if (event.target.closest("button")) return;
    const { choosing } = this;
    const element = event.target.closest(".legal, .picked");
    const thing = [...choosing.targets.keys()].find((each) => each.element === element);
    if (thing) return this.#act(() => choosing.click(thing));
    // A click elsewhere starts afresh, with the thing under it if that can begin a move.
    this.#act(() => {
      while (choosing.isBegun) choosing.back();
      const other = [...choosing.targets.keys()].find((each) => each.element.contains(event.target));
      if (!other || element) return;
      choosing.click(other);
      choosing.step.isDoubtful = true;
    });
  }

  #pressed(event) {
    if (document.querySelector("dialog[open]") || event.target.matches("input, .log") || event.altKey || !this.choosing)
      return;
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const choices = this.#choices();
    if (event.key === "Escape") this.#act(() => this.choosing.back());
    else if (step && choices.length)
      choices.at((Math.max(choices.indexOf(event.target), -step, -1) + step) % choices.length).focus();
    else if ((event.key === "Enter" || event.key === " ") && event.target.matches(".legal")) this.#clicked(event);
    else return;
    event.preventDefault();
  }

  async #send(deed, move) {
    if (this.isSending) return;
    this.isSending = true;
    this.sentAt = performance.now();
    const { revision } = this.table;
    this.parts.prompt.classList.remove("asking");
    try {
      await request(`${this.address}/${deed}`, { body: { revision, move: move?.move } });
    } catch (error) {
      toast(error.message);
      this.isSending = false;
      this.#draw(this.table.view, this.table.moves, []);
    }
  }

  async #hint(source) {
    const { revision, moves } = this.table;
    put(source, "Thinking…").disabled = true;
    const answer = await request(`${this.address}/hint`, { body: { revision } }).catch((error) => toast(error.message));
    if (revision !== this.table.revision || this.isSending) return;
    this.hinted = moves.find((move) => move.move === answer?.move);
    this.#ask();
    this.parts.aids.querySelector(".hint")?.focus();
  }

  #invite() {
    const keys = this.known.keys?.seats ?? this.players.map((_, seat) => seat === this.seat && this.key);
    showLinks(this.id, this.players, keys, this.spectator);
  }

  get #mayRestart() {
    return this.seat !== null || this.players.every((player) => player.agent);
  }

  #afterwards() {
    return [
      this.#mayRestart && button("primary", "Play again", () => this.#again(false)),
      button("", "Step through", () => this.#review()),
      h("a.button", { href: `/api/${this.address}/record`, download: "" }, "Download the record"),
    ];
  }

  #showScore() {
    showScore(this.looks, this.table.view, this.#afterwards());
  }

  #review() {
    document.querySelector("dialog")?.close();
    const whole = this.log.events;
    const show = ({ view, log, extras }) => {
      this.log.show(0, log);
      this.#draw(view, [], [], extras);
    };
    const leave = () => {
      this.isReviewing = false;
      show({ view: this.table.view, log: whole });
    };
    this.isReviewing = true;
    put(this.parts.prompt, reviewControls(this.address, this.table.decisions, show, leave));
    this.parts.prompt.querySelector("input").focus();
  }

  async #again(keepMoves) {
    const answer = await request(`${this.address}/again`, { body: { keep_moves: keepMoves } }).catch((error) =>
      toast(error.message),
    );
    if (answer) this.#goTo(answer.id);
  }

  #goTo(id) {
    noteTable(id, { ...this.known, status: "In play" });
    location.assign(linkTo(id, this.key));
  }

  #showNotices(trouble) {
    const { rules, fault, next } = this.table ?? {};
    const signature = JSON.stringify([trouble, rules?.state, rules?.messages, fault, next]);
    if (signature === this.noticed) return;
    this.noticed = signature;
    const deeds = { again: this.#mayRestart && ((keepMoves) => this.#again(keepMoves)), goTo: (id) => this.#goTo(id) };
    put(this.parts.notices, notices({ trouble, rules, fault, next }, deeds));
  }
}
