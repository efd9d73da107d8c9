"""The games that the adapters are tried on, and ways to play them."""

from functools import cache
from pathlib import Path
from random import Random

from interpreter import load
from interpreter.spec import shipped_games

SHIPPED = list(shipped_games())
# Between them these hide pieces and choices in every way that the language has.
SECRETIVE = sorted(str(path) for path in (Path(__file__).parents[1] / "knowledge" / "games").glob("*.yaml"))

loaded = cache(load)


def name_of(spec):
    return Path(spec).stem


def moments(spec, seed, every=1, most=150):
    """One state, at every so many decisions of a random game and at its last."""
    state, rng = loaded(spec).start(seed), Random(seed)
    while not state.over and state.decisions < most:
        if state.decisions % every == 0:
            yield state
        state.apply(rng.choice(state.legal_actions()))
    yield state


def write_spec(folder, text, name="game.yaml"):
    """A spec for two in which each player picks 0 or 1 again and again, with `text` laid over it."""
    (folder / "base.yaml").write_text(
        """
format: 1
name: Picking
players: {min: 1, max: 3, default: 2}
options:
  picks: {default: 1, min: 0, max: 100}
components:
  variables:
    picked: {type: 0..100, per: Player}
phases:
  picking: {turns: clockwise, turns_each: picks, actions: [pick]}
actions:
  pick:
    choose: {n: 0..1}
    do:
      - set: picked[me] += n
""",
        encoding="utf-8",
    )
    (folder / name).write_text(f"extends: base.yaml\nname: Picking again\n{text}\n", encoding="utf-8")
    return folder / name
