"""All that a program can see of some seeded games, through the public API alone.

Any release can run this file, so it imports nothing else of the tests. As a script it answers each line of JSON on its
input, a `Job`, with a line that holds the transcript.
"""

import contextlib
import faulthandler
import json
import os
import sys
from dataclasses import dataclass, field
from hashlib import blake2b
from random import Random

from interpreter import IllegalAction, SpecError, load
from interpreter.agents import decide, make_agent

ASPECTS = {
    "actions": "who decides, the legal actions with their order and text, and that others are refused",
    "ids": "the ids of the legal actions, and `action_count`",
    "chance": "the outcomes and weights of manual chance",
    "record": "the moves and the seeded chance in the record, and its replay",
    "header": "the record's first line, with the hash",
    "results": "scores and winners",
    "views": "each seat's view, but for its memory",
    "memory": "what each seat remembers",
    "logs": "each seat's log, but for its sentences and subjects",
    "subjects": "the `player` in whose name each step in a log ran",
    "moves": "`state.moves`, but for its wording",
    "narration": "the sentences of logs, moves and refusals",
    "observations": "PettingZoo's layout, observations, masks and rewards",
    "strategies": "a game played by each strategy",
    "evaluate": "the spec's invariants and measures, by `state.evaluate`",
    "playouts": "that `game.playouts` runs",
}
ALWAYS = "play"  # the aspect of loading, the moves made and the faults met, on which all the others rest
LOG_ASPECTS = ("logs", "subjects", "narration")
SAMPLED = "estimated from samples"

# Later releases may add keys. These are release 1's.
VIEW_KEYS = {"seat", "actor", "over", "round", "phase", "zones", "variables", "scores", "result"}
MEMORY_KEYS = {"pieces", "holds", "theirs", "sealed", "changed"}
EVENT_KEYS = {"n", "event", "number", "player", "phase", "move", "action", "zone", "pieces", "to", "face", "seats"}
EVENT_KEYS |= {"variables", "claim", "answers", "variable", "value", "parts", "ending"}
STEP_EVENTS = {"shuffle", "move", "swap", "flip", "show", "tell", "set", "roll"}
CHOICE_KEYS = {"name", "type", "value", "piece", "values"}


@dataclass(frozen=True)
class Job:
    folder: str
    spec: str
    players: int | None = None
    variants: list = field(default_factory=list)
    options: dict = field(default_factory=dict)
    aspects: list = field(default_factory=lambda: list(ASPECTS))
    seeds: list = field(default_factory=lambda: [1])
    decisions: int = 300  # after so many, a game is left unfinished
    stride: int = 1  # the seats' knowledge is read at every so many decisions, and at the end
    strategies: list = field(default_factory=list)
    expressions: list = field(default_factory=list)
    places: list | None = None  # the names of the zones and variables to keep in a view, if not all
    forced: dict = field(default_factory=dict)  # by game and decision, the moves that release 1 chose by sampling
    reveal: list | None = None  # a game and the number of an entry, or None for all, to be given in full


def digest(value):
    return blake2b(json.dumps(value, default=str).encode(), digest_size=6).hexdigest()


def only(mapping, keys):
    return {key: value for key, value in mapping.items() if key in keys}


def fault_of(error):
    found = [each for each in error.diagnostics if each.severity == "error"]
    return [f"{e.code} at {e.span.file}:{e.span.line}:{e.span.column}: {e.span.text[:100]}" for e in found]


class Failed(Exception):
    """A call raised, and that has been noted."""


class Notes:
    """The entries of one game. Each is an aspect, a label, the digest of a value, and how the call failed, if so."""

    def __init__(self, job, name):
        self.job, self.name = job, name
        self.entries, self.moves, self.sampled, self.revealed, self.when = [], [], {}, None, "at the start"

    def add(self, aspect, label, value, failure=None):
        if aspect == ALWAYS or aspect in self.job.aspects:
            if self.job.reveal == [self.name, len(self.entries)]:
                self.revealed = value
            elif self.job.reveal == [self.name, None]:
                self.revealed = [*(self.revealed or ()), value]
            self.entries.append([aspect, f"{label}, {self.when}", digest(value), failure])

    def call(self, aspect, label, function, *arguments):
        try:
            return function(*arguments)
        except SpecError as error:
            self.add(aspect, label, {"fault": fault_of(error)}, error.diagnostics[0].code)
        except Exception as error:
            self.add(aspect, label, {"crash": f"{type(error).__name__}: {error}"}, "crash")
        raise Failed

    def read(self, aspect, label, function, *arguments):
        """Note what a call gives or raises. The game goes on either way."""
        if aspect in self.job.aspects:
            with contextlib.suppress(Failed):
                self.add(aspect, label, self.call(aspect, label, function, *arguments))

    def wants(self, *aspects):
        return next((aspect for aspect in aspects if aspect in self.job.aspects), None)


def note_view(notes, state, seat, who):
    view = notes.call(notes.wants("views", "memory"), f"the view of {who}", state.view, seat)
    seen, memory = only(view, VIEW_KEYS), only(view["memory"], MEMORY_KEYS)
    if (places := notes.job.places) is not None:
        for key in ("zones", "variables"):
            seen[key] = {name: value for name, value in sorted(seen[key].items()) if name.partition("[")[0] in places}
    notes.add("views", f"the view of {who}", seen)
    notes.add("memory", f"the memory of {who}", memory)


def note_log(notes, state, seat, who, read):
    events = notes.call(notes.wants(*LOG_ASPECTS), f"the log of {who}", state.log, seat, read.get(seat, 0))
    read[seat] = read.get(seat, 0) + len(events)
    subjects = [event.pop("player") if event["event"] in STEP_EVENTS else None for event in events]
    notes.add("logs", f"the log of {who}", [only(event, EVENT_KEYS) for event in events])
    notes.add("subjects", f"each step's player in the log of {who}", subjects)
    notes.add("narration", f"the narration for {who}", [event["text"] for event in events])


def note_moves(notes, state):
    moves = notes.call(notes.wants("moves", "narration"), "state.moves", state.moves, state.actor)
    choices = [[only(choice, CHOICE_KEYS) for choice in move["choices"]] for move in moves]
    bare = [only(move, {"id", "move", "action", "preview"}) for move in moves]
    notes.add("moves", "state.moves", [move | {"choices": each} for move, each in zip(bare, choices, strict=True)])
    notes.add("narration", "the moves in words", [[m["text"], *(c["label"] for c in m["choices"])] for m in moves])


def note_knowledge(notes, state, read):
    for seat in [*range(state.game.players), None]:
        who = "a spectator" if seat is None else f"P{seat + 1}"
        with contextlib.suppress(Failed):
            if notes.wants("views", "memory"):
                note_view(notes, state, seat, who)
            if notes.wants(*LOG_ASPECTS):
                note_log(notes, state, seat, who, read)
    with contextlib.suppress(Failed):
        if state.actor is not None and notes.wants("moves", "narration"):
            note_moves(notes, state)


def note_refusal(notes, state, action):
    def attempt():
        try:
            state.copy().apply(str(action))
        except IllegalAction as refusal:
            return str(refusal)

    if aspect := notes.wants("actions", "narration"):
        with contextlib.suppress(Failed):
            refusal = notes.call(aspect, f"trying '{action}'", attempt)
            notes.add("actions", f"whether '{action}' is refused", refusal is not None)
            notes.add("narration", f"why '{action}' is refused", refusal)


def note_end(notes, state):
    header, *lines = map(json.loads, notes.call(ALWAYS, "the record", state.record).splitlines())
    notes.add("header", "the record's header", header)
    notes.add("record", "the record", lines)
    notes.read("results", "the result", lambda: {"over": state.over, "scores": state.scores, "winners": state.winners})

    def replayed():
        again = state.game.replay(state.record())
        return [again.over, again.actor, again.decisions, again.scores, again.record().splitlines()[1:]]

    notes.read("record", "the record's replay", replayed)


@contextlib.contextmanager
def watching_for_samples():
    """Gives a list that grows whenever release 1 estimates a chance from samples, which no public call tells."""
    estimates = []
    mind = getattr(sys.modules.get("interpreter.knowledge.mind"), "Mind", None)
    if not (os.environ.get("LOCKSTEP_REFERENCE") and hasattr(mind, "_estimate")):
        yield estimates
        return
    estimate = mind._estimate
    mind._estimate = lambda *arguments: estimates.append(True) or estimate(*arguments)
    try:
        yield estimates
    finally:
        mind._estimate = estimate


def agents_move(notes, state, agent, seed):
    with watching_for_samples() as estimates:
        action = notes.call(ALWAYS, "the agent's move", decide, agent, state, seed)
    number = str(state.decisions)
    if estimates:
        notes.sampled[number] = str(action)
    forced = notes.job.forced.get(notes.name, {}).get(number)
    notes.add(ALWAYS, "the agent's move", SAMPLED if estimates or forced else str(action))
    return forced or action


def settle_chance(notes, state, rng):
    while outcomes := state.chance_outcomes():
        notes.add("chance", "the chance outcomes", outcomes)
        text, _ = sorted(outcomes)[int(rng.random() * len(outcomes))]
        notes.add(ALWAYS, "the outcome taken", text)
        notes.moves.append(f"({text})")
        notes.call(ALWAYS, f"the outcome '{text}'", state.apply_chance, text)


def play(notes, game, seed, agent_name):
    """One game by an agent, or with no agent one with manual chance, in which each move is made on a copy.

    Only `random` has the seats' knowledge read as it goes, so that the others test catching up at the end.
    """
    job, rng, read, offered = notes.job, Random(seed), {}, {}
    agent = agent_name and notes.call(ALWAYS, "making the agent", make_agent, agent_name, game)
    state = notes.call(ALWAYS, "starting", lambda: game.start(seed) if agent else game.start(chance="manual"))
    settle_chance(notes, state, rng)
    while not state.over and state.decisions < job.decisions:
        actions = notes.call(ALWAYS, "the legal actions", state.legal_actions)
        notes.add("actions", "the legal actions", {"actor": state.actor, "actions": [str(each) for each in actions]})
        notes.add("ids", "the legal actions' ids", [[each.id, each.name] for each in actions])
        if agent_name == "random" and state.decisions % job.stride == 0:
            notes.read("results", "the scores", lambda state=state: state.scores)
            note_knowledge(notes, state, read)
            for text in job.expressions:
                notes.read("evaluate", f"the value of `{text}`", state.evaluate, text)
            offered |= dict.fromkeys(actions)
            if illegal := sorted(map(str, offered.keys() - set(actions))):
                note_refusal(notes, state, illegal[int(rng.random() * len(illegal))])
        if agent:
            action = agents_move(notes, state, agent, seed)
        else:
            state, action = state.copy(), actions[int(rng.random() * len(actions))]
            notes.add(ALWAYS, "the move made", str(action))
        notes.moves.append(str(action))
        notes.when = f"after decision {state.decisions + 1} ({action})"
        notes.call(ALWAYS, "making the move", state.apply, action)
        settle_chance(notes, state, rng)
    note_end(notes, state)
    note_knowledge(notes, state, read)
    for text in job.expressions:
        notes.read("evaluate", f"the value of `{text}`", state.evaluate, text)
    return state.over


def make_environment(notes):
    from interpreter.adapters.pettingzoo import env

    def make(job=notes.job):
        with contextlib.suppress(ValueError):  # an observation would be too large
            return env(job.spec, job.players, job.variants, job.options)

    environment = notes.call("observations", "making the environment", make)
    layout = environment and {name: [each.start, each.axes] for name, each in environment.layout.items()}
    notes.add("observations", "the layout", layout)
    return environment


def observe(notes, environment, seed, moves):
    def observation(agent):
        seen = environment.observe(agent)
        numbers, mask = seen["observation"], seen["action_mask"].nonzero()[0].tolist()
        if notes.job.reveal is None:
            return [str(numbers.dtype), blake2b((numbers + 0).tobytes()).hexdigest(), mask]
        return {name: block.of(numbers).tolist() for name, block in environment.layout.items()} | {"mask": mask}

    notes.call("observations", "reset", environment.reset, seed)
    for number, move in enumerate([*moves, None]):
        if number % notes.job.stride == 0 or move is None:
            for agent in environment.possible_agents:
                notes.read("observations", f"the observation of {agent}", observation, agent)
        if move is not None:
            notes.when = f"after decision {number + 1} ({move})"
            notes.call("observations", "step", environment.step, move)
    notes.add("observations", "the rewards", [environment.rewards, environment.terminations])


def run_playouts(notes, game):
    def run():
        with contextlib.suppress(SpecError):  # which games are played may change, and so which faults are met
            game.playouts(2, seed=1)

    notes.read("playouts", "game.playouts", run)


def transcribe(job):
    """By the name of each game or other part: its `entries`, its `moves`, and those of them that were `sampled`."""
    parts = []

    def part(name, function, *arguments):
        parts.append(notes := Notes(job, name))
        with contextlib.suppress(Failed):
            return function(notes, *arguments)

    def loading(notes):
        game = notes.call(ALWAYS, "loading", load, job.spec, job.players, job.variants, job.options)
        notes.add(ALWAYS, "loading", "loaded")
        notes.add("ids", "action_count", game.action_count)
        return game

    with contextlib.chdir(job.folder):
        if game := part("loading", loading):
            environment = "observations" in job.aspects and part("the environment", make_environment)
            for seed in job.seeds:
                ended = part(f"random, seed {seed}", play, game, seed, "random")
                if environment:
                    part(f"PettingZoo, seed {seed}", observe, environment, seed, parts[-1].moves)
                if "chance" in job.aspects:
                    part(f"manual chance, seed {seed}", play, game, seed, None)
                for name in job.strategies if "strategies" in job.aspects else ():
                    part(f"strategy {name}, seed {seed}", play, game, seed, name)
            if ended:
                part("playouts", run_playouts, game)
    return {each.name: only(vars(each), {"entries", "moves", "sampled", "revealed"}) for each in parts}


if __name__ == "__main__":
    for line in sys.stdin:
        faulthandler.dump_traceback_later(float(sys.argv[1]), exit=True)  # works inside native code too
        answer = json.dumps(transcribe(Job(**json.loads(line))), default=str)
        faulthandler.cancel_dump_traceback_later()
        print(answer, flush=True)
