"""Seeded games, played to find the faults that only play brings out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from interpreter import shell
from interpreter.agents.deciding import decide
from interpreter.agents.names import make_agent
from interpreter.diagnostics import Diagnostic, SpecError
from interpreter.engine import Configuration, Machine, Rules
from interpreter.knowledge.previews import previews
from interpreter.playtest.check.leaks import LeakSearch
from interpreter.spec.lookup import section

_SLOW = ("endless-game", "endless-loop")
_STRATEGY_MOVES = 200  # a strategy or a preview is slow, and is tried for its own faults, not the game's


def play(game: Rules, settings: Configuration, seeds: range) -> Iterator[list[Diagnostic]]:
    """For each seed, what a random game brought out, with a command that shows it again."""
    for seed in seeds:
        found = []
        for each, shown_by_run in _one_game(game, seed):
            rest = f"--agents random --seed {seed}" if shown_by_run else f"--playouts 1 --seed {seed}"
            found.append(_reproducible(each, "rules-run" if shown_by_run else "rules check", game, settings, rest))
        yield found
        if any(each.code in _SLOW for each in found):
            return


def try_strategies(game: Rules, settings: Configuration, seed: int) -> Iterator[Diagnostic]:
    """The faults that each of the spec's strategies meets in the opening of one game."""
    for name in game.program.strategies:
        try:
            agent, state, moments = make_agent(name, game), game.start(seed), list[tuple[object, int]]()
            while not state.over and state.decisions < _STRATEGY_MOVES:
                state.apply(decide(agent, state, seed))
                moments.append((state.situation(), state.draws))  # more chance may change its course
        except SpecError as error:
            rest = f"--agents {shell.quote(name)} --seed {seed}"
            yield from (_reproducible(each, "rules-run", game, settings, rest) for each in error.diagnostics)
        else:
            for each in () if state.over else _circling(game, name, moments):
                yield _reproducible(each, "rules check", game, settings, f"--strict --playouts 1 --seed {seed}")


def _circling(game: Rules, name: str, moments: list[tuple[object, int]]) -> Iterator[Diagnostic]:
    """A warning if the second half of the game only repeated itself."""
    half = len(moments) // 2
    if any(moments[half:] == moments[half - lap : -lap] for lap in range(1, half // 2)):
        strategies = section(game.document, "strategies")
        assert strategies is not None
        message = f"the strategy '{name}' goes round in circles: in {half} moves, the same positions came back in turn"
        hint = "give it a line that brings the end nearer, or give the game an ending for play that gets nowhere"
        yield Diagnostic("circling-strategy", message, strategies.keys[name].span, hint, "warning")


def try_previews(game: Rules, settings: Configuration, seed: int) -> Iterator[Diagnostic]:
    """The faults that the actions' previews meet in the opening of one random game."""
    if not game.program.previews:
        return
    with suppress(SpecError):  # a fault of the game itself is found by `play`
        agent, state = make_agent("random", game), game.start(seed)
        while not state.over and state.decisions < _STRATEGY_MOVES:
            for fault in (each for _, each in previews(state) if isinstance(each, SpecError)):
                rest = f"--playouts 1 --seed {seed}"
                yield from (_reproducible(each, "rules check", game, settings, rest) for each in fault.diagnostics)
            state.apply(decide(agent, state, seed))


def _reproducible(found: Diagnostic, command: str, game: Rules, settings: Configuration, rest: str) -> Diagnostic:
    note = f"to reproduce: {command} {shell.quote(game.spec.reference)} {settings} {rest}"
    return replace(found, notes=(*found.notes, note))


def _one_game(game: Rules, seed: int) -> Iterator[tuple[Diagnostic, bool]]:
    """Each finding, and whether playing the game with `rules-run` shows it too."""
    agent, search, leak = make_agent("random", game), LeakSearch(seed), None
    playing = True
    try:
        state = game.start(seed)
        while True:
            playing = False
            state.check_invariants()
            if state.over:
                break
            if leak is None and (leak := search.look(state)):
                yield leak, False
            playing = True
            state.apply(decide(agent, state, seed))
        _wind_up(state)
    except SpecError as error:
        yield from ((each, playing) for each in error.diagnostics)


def _wind_up(state: Machine) -> None:
    """Evaluate what is otherwise lazy, to find its faults: the result, the measures and the narration."""
    _ = state.scores, state.winners
    for query in state.game.measures.values():
        for seat in range(state.game.players) if query.per_seat else (None,):
            state.ask(query, seat)
    state.game.after(state.history)  # only a game with manual chance evaluates its narration
