"""Random nests of steps play alike in all three modes, and alike in a plain Python walk of the same steps."""

import pickle
from random import Random

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.small_games import game

COMPONENTS = """
components:
  variables:
    trail: {type: 0..1000002}
    die: {type: 1..2}
"""


def nest(rng, depth, names):
    steps = []
    for _ in range(rng.randint(1, 3)):
        name, known = f"x{len(names)}", rng.choice(["trail", "die", *names])
        verb = rng.choice(["set", "let", "roll", "end", *(["if", "for", "ask", "ask"] * (depth > 0))])
        if verb == "set":
            steps.append({"set": f"trail = (trail * 7 + {known} + {rng.randint(1, 5)}) % 1000003"})
        elif verb == "let":
            steps.append({"let": f"{name} = {known} % 5"})
            names = [*names, name]
        elif verb == "roll":
            steps.append({"roll": "die"})
        elif verb == "end":
            steps.append({"if": f"{known} % 4 == 0", "then": [{"end": rng.choice(["turn", "turn", "phase"])}]})
        elif verb == "if":
            steps.append(
                {"if": f"{known} % 2 == 0", "then": nest(rng, depth - 1, names), "else": nest(rng, depth - 1, names)}
            )
        elif verb == "for":
            steps.append(
                {"for": f"{name} in [1, {rng.choice(['2', known])}]", "do": nest(rng, depth - 1, [*names, name])}
            )
        else:
            left = {
                "choose": {name: "1..2"},
                "when": f"({known} + {name}) % 3 > 0",
                "do": nest(rng, depth - 1, [*names, name]),
            }
            right = {"when": f"{known} % 2 == 0", "do": nest(rng, depth - 1, names)}
            steps.append({"ask": "me", "one_of": {"left": left, "right": right}})
    return steps


class Ended(Exception):
    pass


def walk(steps, table, names, record):
    """The meaning of the steps, with decisions and chance read from a record."""
    for step in steps:

        def value(text, names=names):
            return eval(text, table | names)

        if "set" in step:
            table["trail"] = value(step["set"].split(" = ")[1])
        elif "let" in step:
            name, text = step["let"].split(" = ")
            names = names | {name: value(text)}
        elif "roll" in step:
            table["die"] = int(record.pop(0))
        elif "end" in step:
            raise Ended(step["end"])
        elif "if" in step:
            walk(step["then"] if value(step["if"]) else step.get("else", []), table, names, record)
        elif "for" in step:
            name, text = step["for"].split(" in ")
            for item in value(text):
                walk(step["do"], table, names | {name: item}, record)
        else:
            action, *chosen = record.pop(0).split()
            taken = step["one_of"][action]
            inside = names | dict(zip(taken.get("choose", ()), map(int, chosen), strict=True))
            assert value(taken["when"], inside)
            walk(taken["do"], table, inside, record)


class Script:
    """Stands in for the generator of a playout, and always takes the first possibility."""

    def random(self):
        return 0.0


@settings(max_examples=40)
@given(seed=st.integers(0, 2**32))
def test_pausing_anywhere_changes_nothing(seed):
    rng = Random(seed)
    steps = nest(rng, 3, [])
    phases = {"phases": {"only": {"turns": "clockwise", "turns_each": 2, "turn": steps}}}
    nested = game(COMPONENTS, yaml.safe_dump(phases, sort_keys=False, width=1000), players=2)
    state = nested.start(seed=seed)
    while not state.over:
        state = pickle.loads(pickle.dumps(state))
        state.apply(rng.choice(state.legal_actions()))
    assert nested.replay(state.record())._machine.data == state._machine.data
    record = [
        str(nested._rules.action(entry)) if entry >= 0 else nested._rules.model.outcomes[~entry]
        for entry in state._machine.history
    ]
    table = {"trail": 0, "die": 1}
    for _ in range(4):
        try:
            walk(steps, table, {}, record)
        except Ended as ended:
            if str(ended) == "phase":
                break
    assert (record, {name: table[name] for name in state._machine.variables}) == ([], state._machine.variables)


@settings(max_examples=40)
@given(seed=st.integers(0, 2**32))
def test_a_playout_goes_on_from_any_decision_as_the_game_would(seed):
    phases = {"phases": {"only": {"turns": "clockwise", "turns_each": 2, "turn": nest(Random(seed), 3, [])}}}
    state = game(COMPONENTS, yaml.safe_dump(phases, sort_keys=False, width=1000), players=2).start(chance="manual")
    playouts = []
    while not state.over:
        if state._machine.odds:
            state.apply_chance("1")
        else:
            playouts.append(state.copy())
            playouts[-1]._machine.play_out(Script())
            state.apply(state.legal_actions()[0])
    assert [(each._machine.variables, each.decisions) for each in playouts] == [
        (state._machine.variables, state.decisions)
    ] * len(playouts)
