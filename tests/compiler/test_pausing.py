"""Random nests of steps play alike in all three modes, and alike in a plain Python walk of the same steps."""

import pickle
from random import Random

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.small_games import game, history, play_out

COMPONENTS = """
components:
  variables:
    trail: {type: 0..1000002}
    die: {type: 1..2}
"""


def nest(rng, depth, names, forced=False):
    """Random steps. If `forced`, each roll has one outcome and each decision one legal move."""

    def inner(names):
        return nest(rng, depth - 1, names, forced)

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
            steps.append({"roll": "die"} | ({"from": f"[1 + {known} % 2]"} if forced else {}))
        elif verb == "end":
            steps.append({"if": f"{known} % 4 == 0", "then": [{"end": rng.choice(["turn", "turn", "phase"])}]})
        elif verb == "if":
            steps.append({"if": f"{known} % 2 == 0", "then": inner(names), "else": inner(names)})
        elif verb == "for":
            steps.append({"for": f"{name} in [1, {rng.choice(['2', known])}]", "do": inner([*names, name])})
        else:
            left = {
                "choose": {name: "1..2"},
                "when": f"{known} % 2 == 1 and {name} == die" if forced else f"({known} + {name}) % 3 > 0",
                "do": inner([*names, name]),
            }
            right = {"when": f"{known} % 2 == 0", "do": inner(names)}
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
    replayed = nested.replay(state.record())
    assert (replayed.record(), replayed.view(0)) == (state.record(), state.view(0))
    record = history(state)
    table = {"trail": 0, "die": 1}
    for _ in range(4):
        try:
            walk(steps, table, {}, record)
        except Ended as ended:
            if str(ended) == "phase":
                break
    assert (record, [table["trail"], table["die"]]) == ([], state.evaluate("[trail, die]"))


@settings(max_examples=40)
@given(seed=st.integers(0, 2**32))
def test_a_playout_goes_on_from_any_decision_as_the_game_would(seed):
    steps = nest(rng := Random(seed), 3, [], forced=True)
    phases = {"phases": {"only": {"turns": "clockwise", "turns_each": 2, "turn": steps}}}
    nested = game(COMPONENTS, yaml.safe_dump(phases, sort_keys=False, width=1000), players=2)
    state, playouts = nested.start(chance="manual"), []
    while not state.over:
        if outcomes := state.chance_outcomes():
            state.apply_chance(*outcomes)
        else:
            playouts.append(state.copy())
            play_out(playouts[-1], rng)
            state.apply(*state.legal_actions())
    end = state.evaluate("[trail, die, decisions]")
    assert [each.evaluate("[trail, die, decisions]") for each in playouts] == [end] * len(playouts)
    assert nested.playouts(1).decisions == state.decisions
