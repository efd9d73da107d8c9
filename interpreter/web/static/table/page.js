// A game's page: it follows the table on the server, and sends the seat's moves.
import { follow, pause, request } from "../api.js";
import { button, capital, h, put, toast } from "../dom.js";
import { fit, measureBar, reveal } from "../draw/fit.js";
import { Looks } from "../draw/looks.js";
import { passingMoment, watchMotion } from "../draw/motion.js";
import { plan } from "../draw/plan.js";
import { drawStage } from "../draw/stage.js";
import { knownTables, linkTo, noteTable, noteVisit } from "../remembered.js";
import { showRules } from "./book.js";
import { Choosing } from "./choosing.js";
import { readClick } from "./clicks.js";
import { SharedScreen } from "./cover.js";
import { showLinks, showScore, verdict } from "./dialogs.js";
import { forbidden } from "./forbidden.js";
import { Keyboard } from "./keyboard.js";
import { Log } from "./log.js";
import { notices } from "./notices.js";
import { fetchTable, showDeadEnd } from "./opening.js";
import { highlight, prompt, waiting } from "./prompt.js";
import { showCardTexts } from "./reading.js";
import { reviewControls } from "./review.js";
import { endOfRound, scoresOfRound } from "./rounds.js";

const [LINGER, DOUBLE_CLICK, BREATH] = [650, 400, 100]; // milliseconds

const isGone = (error) => error.status === 404 || error.status === 409;

export async function showTable(id, key) {
  const found = await fetchTable(id, key);
  if (found) new Page(id, key, found.game, found.pictures).start();
}

class Page {
  constructor(id, key, { seat, players, lot, spectator, address, scenery }, pictures) {
    Object.assign(this, { id, key, seat, players, lot, spectator, address: `tables/${id}/${key}` });
    this.reachableAt = address;
    this.looks = new Looks(scenery, players, pictures);
    this.layout = plan(this.looks);
    this.log = new Log(this.looks);
    this.table = null; // the server's latest word
    this.isSending = false;
    this.sentAt = -Infinity;
    this.isReviewing = false;
    this.hinted = null;
    this.isPaused = false; // at the end of a round
    this.screen = new SharedScreen(id, key, seat, this.looks);
    this.parts = {
      answer: h("div.answer", { role: "alert", onclick: () => put(this.parts.answer) }),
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
      button("quiet", "Rules", () => showRules(this.address)),
      button("quiet", "Invite", () => this.#invite()),
    );
    const bar = h("footer.bar", {}, parts.answer, parts.latest, parts.prompt, parts.aids);
    put(document.body, h("div.table-page", {}, header, parts.notices, parts.felt, bar, this.log.element));
    showCardTexts(parts.felt);
    new ResizeObserver(() => measureBar(bar)).observe(bar);
    addEventListener("resize", () => fit(parts.felt, true));
    // The table may have moved on between the two clicks of a double click, which would then make a second move.
    const isEcho = (event) => event.detail > 1 && event.timeStamp - this.sentAt < DOUBLE_CLICK;
    document.addEventListener("click", (event) => isEcho(event) && event.stopPropagation(), true);
    this.keyboard = new Keyboard(parts.prompt, {
      click: (event) => this.#clicked(event),
      back: () => this.choosing && this.#act(() => this.choosing.back()),
    });
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    const { invite } = this.known;
    noteVisit(this.id, this.key, this.seat !== null, { game: looks.rules.name, players: this.players, lot: this.lot });
    if (invite) this.#invite();
    const path = (wait) => {
      if (!this.table) return this.address;
      const { revision, rules, fault, faded, next } = this.table;
      const since = this.isReviewing ? 0 : this.log.events.length;
      const log = `since=${since}&faded_from=${faded[0]}&faded_to=${faded[1]}${next ? "&next=1" : ""}`;
      return `${this.address}?revision=${revision}&${log}&halted=${fault ? 1 : 0}${wait ? `&edition=${rules.edition}` : ""}`;
    };
    follow(
      path,
      async (table) => {
        await this.#received(table);
        // Bots can move faster than is worth drawing.
        if (this.players[table.view.actor]?.agent) await pause(BREATH);
      },
      (error) => this.#lost(error),
    );
  }

  #lost(error) {
    if (isGone(error)) showDeadEnd(error.message);
    else this.#showNotices(`${error.message} Trying again…`);
    return isGone(error);
  }

  async #received(table) {
    const old = this.table;
    this.table = table;
    this.#showNotices();
    if (old?.revision === table.revision && old.fault === table.fault) return;
    this.isSending = false;
    this.hinted = null;
    this.screen.isLookingAgain = false;
    if (this.isReviewing) return;
    this.log.show(table.since, table.log, table.retold);
    clearTimeout(this.lingering);
    if (this.isPaused && table.since > 0) return this.log.stopAt(this.pausedAt);
    const events = old && table.since > 0 ? table.log.filter((event) => !event.faded) : [];
    const hasScored = events.some(({ event }) => event === "score") && table.view.round > old.view.round;
    if (hasScored && (await this.#pauseAfterRound(old.view.round, old))) return;
    const moment = old && !this.screen.nextPerson(table.view) && passingMoment(old.view, events);
    if (!moment) return this.#present(events, old);
    this.#draw(moment.view, [], moment.events);
    this.lingering = setTimeout(() => this.#present(events, old), LINGER);
  }

  /** Keeps a finished round on the table until the player goes on. Gives whether it could be fetched. */
  async #pauseAfterRound(number, old) {
    const ended = await request(`${this.address}/rounds?number=${number}`).catch(() => null);
    if (!ended || this.screen.isCovered(this.table.view, true)) return false;
    const scores = scoresOfRound(this.looks, this.log.events, number);
    this.isPaused = true;
    this.pausedAt = scores.at(-1).n;
    this.log.stopAt(this.pausedAt);
    this.#draw(ended.view, [], [], ended.extras);
    const goOn = () => this.#present([], old);
    put(this.parts.prompt, endOfRound(this.looks, scores, ended.view, goOn)).classList.add("asking");
    fit(this.parts.felt);
    return true;
  }

  #present(events, old) {
    const { table } = this;
    const { view } = table;
    if (this.isPaused) this.log.stopAt();
    this.isPaused = false;
    document.title = `${table.moves.length ? "Your turn · " : ""}${this.looks.rules.name}`;
    const isCovered = this.screen.isCovered(view);
    document.querySelector(".table-page").classList.toggle("covered", isCovered);
    if (isCovered) return this.#cover();
    this.#draw(view, table.moves, events);
    if (view.over && !old?.view.over) this.#showScore();
  }

  #cover() {
    const { parts, screen, table } = this;
    if (!this.looks.rules.has_secrets) return screen.passOn(table.view);
    this.choosing = null;
    for (const part of [parts.prompt, parts.aids, parts.latest, parts.answer]) put(part);
    parts.prompt.classList.remove("asking");
    document.querySelector("dialog.contents")?.close();
    put(
      parts.felt,
      screen.cover(table.view, () => this.#present([], this.table)),
    );
  }

  #draw(view, moves, events, extras = this.table.extras) {
    const { looks, parts } = this;
    put(parts.answer);
    this.keyboard.keepingFocus(() => {
      const animate = watchMotion(parts.felt.firstChild);
      const atStake = moves.length ? this.table.question.at_stake : [];
      const shown = { view, extras, atStake, log: this.log.events, seat: this.seat, isByLot: this.lot !== null };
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
      reveal(parts.felt, [...this.choosing.targets.keys()]);
      animate(element, events);
    });
  }

  #ask() {
    const { looks, parts, table, choosing } = this;
    highlight(looks, choosing, this.hinted);
    parts.prompt.dataset.revision = table.revision;
    parts.prompt.classList.toggle("asking", choosing.moves.length > 0);
    if (this.isReviewing || this.isPaused) return put(parts.aids);
    const isFinished = table.view.over || table.fault;
    if (isFinished) {
      const words = table.fault ? "The game cannot go on" : verdict(looks, table.view.result);
      const score = table.view.over && button("", "Score", () => this.#showScore());
      put(parts.prompt, h("p.question", {}, h("strong", {}, words)), h("div.answers", {}, score, this.#afterwards()));
    } else if (choosing.moves.length)
      put(
        parts.prompt,
        prompt(looks, choosing, table, (change) => this.#act(change)),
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
    const { screen, table } = this;
    const coverUp = () => {
      screen.isLookingAgain = false;
      this.#present([], this.table);
    };
    return waiting(this.looks, table, screen.nextPerson(table.view) && coverUp);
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
    if (this.isSending || this.isPaused) return;
    put(this.parts.answer);
    change();
    const { move } = this.choosing;
    if (move) this.#send("move", move);
    else this.keyboard.keepingFocus(() => this.#ask(), true);
  }

  #clicked(event) {
    if (event.target.closest("button") || !this.choosing) return;
    const offered = this.table.question?.actions ?? [];
    const { change, refusal } = readClick(this.looks.rules, this.choosing, offered, event.target);
    if (change) this.#act(change);
    if (refusal) this.#answer(refusal.tried, refusal.thing);
  }

  /** Says which rule forbids a click. */
  async #answer(tried, { piece }) {
    const { revision, extras } = this.table;
    const ask = ({ action, chosen }) =>
      !Object.values(chosen).includes(null) &&
      request(`${this.address}/why`, { body: { revision, action, chosen } }).catch(() => null);
    const reasons = (await Promise.all(tried.map(ask))).map((answer) => answer?.reason);
    const marks = (piece && extras.marks[piece.zone]?.[piece.position]) ?? [];
    if (revision === this.table.revision) put(this.parts.answer, forbidden(this.looks, tried, reasons, marks));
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
    const { revision } = this.table;
    put(source, "Thinking…").disabled = true;
    const answer = await request(`${this.address}/hint`, { body: { revision } }).catch((error) => toast(error.message));
    if (revision !== this.table.revision || this.isSending || !this.choosing) return;
    this.hinted = this.choosing.moves.find((move) => move.move === answer?.move);
    this.#ask();
    this.parts.aids.querySelector(".hint")?.focus();
  }

  #invite() {
    const keys = this.known.keys?.seats ?? this.players.map((_, seat) => seat === this.seat && this.key);
    showLinks(this.id, this.players, keys, {
      own: this.known.key ?? this.key,
      spectator: this.spectator,
      address: this.reachableAt,
    });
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
    showScore(this.looks, this.table, this.#afterwards());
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
    noteTable(id, this.known);
    location.assign(linkTo(id, this.key));
  }

  #showNotices(trouble) {
    const { rules, fault, next } = this.table ?? {};
    const signature = JSON.stringify([trouble, { ...rules, edition: null }, fault, next]);
    if (signature === this.noticed) return;
    this.noticed = signature;
    const deeds = { again: this.#mayRestart && ((keepMoves) => this.#again(keepMoves)), goTo: (id) => this.#goTo(id) };
    put(this.parts.notices, notices({ trouble, rules, fault, next }, deeds));
  }
}
