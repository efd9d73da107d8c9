"""Whole random specs, each fixed by a seed, in the language of release 1.

Most load and play to their end. One in three leaves out some guards, and so may fault in play.
"""

from dataclasses import replace
from random import Random

import yaml

from tests.compatibility.generator import strategies
from tests.compatibility.generator.components import Components
from tests.compatibility.generator.expressions import NAMED, Scope
from tests.compatibility.generator.steps import Steps


def parameters(writer, scope):
    types = [
        writer.rng.choice(["Number", "Card", *NAMED, ["Card"], ["Number"]]) for _ in range(writer.rng.randint(0, 2))
    ]
    names = {writer.fresh("arg"): type for type in types}
    return types, f"({', '.join(names)})" if names else "", replace(scope, names=names)


def terms(writer):
    written = {}
    for _ in range(writer.rng.randint(0, 3)):
        name, scope = writer.fresh("term"), Scope(me=writer.odds(0.4), sees_all=writer.odds(0.6))
        types, head, inside = parameters(writer, scope)
        type = writer.rng.choice(["Number", "Number", "Boolean", "Boolean", "Player", ["Card"], ["Number"]])
        written[name + head] = writer.of(type, inside, 2)
        writer.terms.append((name, types, type, scope))
    return written


def procedures(writer, risk):
    written = {}
    for _ in range(writer.rng.randint(0, 2)):
        in_turn = writer.odds(0.5)
        name, scope = writer.fresh("routine"), Scope(me=in_turn, in_turn=in_turn, risk=risk)
        types, head, inside = parameters(writer, scope)
        written[name + head] = writer.steps(inside, 1, 2)
        writer.procedures.append((name, types, scope))
    return written


def roles(writer, turn):
    rows, scope = {name: {} for name in writer.components.values["Role"]}, Scope(me=writer.odds(0.5))
    has_effects = writer.odds(0.5)
    for row in rows.values():
        row |= {"price": writer.number(scope, 1)} if writer.odds(0.6) else {}
        row |= {"likes": writer.items("Suit", scope, 0)} if writer.odds(0.4) else {}
        row |= {"effect": writer.steps(turn, 1, 1)} if has_effects and writer.odds(0.7) else {}
    writer.columns, writer.effects = scope, turn if any("effect" in row for row in rows.values()) else None
    return rows


def actions(writer, turn):
    written = {}
    for name in ["give", "take", "build", "trade"][: writer.rng.randint(1, 4)]:
        scope = replace(turn, in_turn=writer.odds(0.7))
        written[name] = writer.action(name, scope, writer.rng.choice([0, 1, 1, 2]))
        written[name] |= {"preview": strategies.preview(writer, name)} if writer.odds(0.15) else {}
        writer.actions[name] = scope
    return written | {"pass": {}}


def setup(writer, table):
    zones = writer.components.zones
    steps = [{"shuffle": zone.name} for zone in zones if zone.name in ("deck", "bag") and writer.odds(0.9)]
    for zone in (zone for zone in zones if zone.name not in ("deck", "bag") and writer.odds(0.8)):
        names = [writer.fresh() for _ in zone.per]
        place = zone.name + (f"[{', '.join(names)}]" if names else "")
        count = min(writer.rng.randint(1, 3 if zone.name == "hand" else 2), zone.capacity or 9)
        count = f"{count} - len({place})" if zone.lasts == "game" else count
        step = {"move": f"top({'deck' if zone.holds == 'Card' else 'bag'}, {count})", "to": place}
        for name, type in zip(names, zone.per, strict=True):
            step = {"for": f"{name} in {type}", "do": [step]}
        steps += [step] * (len(zone.per) < 2)
    return steps + (writer.steps(table, 1, 2) if writer.odds(0.5) or not steps else [])


def phase(writer, table, turn, offered):
    rng, odds = writer.rng, writer.odds
    names = rng.sample(list(writer.actions), rng.randint(max(1, len(writer.actions) - 1), len(writer.actions)))
    kind = rng.choice(["actions", "actions", "turn", "together"])
    if kind == "together":
        names = [name for name in names if not writer.actions[name].in_turn]
    names += ["pass"] * (odds(0.7) or not names)
    offered += names
    written = {"turns": "together" if kind == "together" else "clockwise", "turns_each": rng.randint(2, 6)}
    if kind == "turn":
        ask = {"ask": "me", "actions": names} | writer.if_stuck(turn)
        written["turn"] = rng.choice([[ask, *writer.steps(turn, 1, 1)], [*writer.steps(turn, 1, 1), ask]])
    else:
        written |= {"actions": names} | writer.if_stuck(replace(turn, in_turn=kind != "together"))
    mine = table if kind == "together" else replace(table, me=True)
    optional = {
        "when": lambda: f"round > 1 or {writer.truth(table, 1)}",
        "before": lambda: writer.steps(table, 1, 1),
        "after": lambda: (
            writer.steps(table, 1, 1) + [{"if": writer.truth(table, 1), "then": [{"end": "round"}]}] * odds(0.3)
        ),
        "first": lambda: kind != "together" and writer.named("Player", table, 1),
        "until": lambda: f"decisions > 3 and {writer.truth(mine, 1)}",
        "skip_if": lambda: f"decisions % 3 == 1 and {writer.truth(replace(table, me=True), 1)}",
        "repeat": lambda: rng.choice([2, "size"]),
    }
    written |= {key: value for key, make in optional.items() if odds(0.18) and (value := make())}
    if kind == "actions" and "pass" in names and "skip_if" not in written and odds(0.3):
        del written["turns_each"]
        written["until"] = f"decisions >= {rng.randint(3, 12)} * round"
    return written


def endings(writer, table):
    written, mine = {}, replace(table, me=True)
    for name in writer.endings:
        written[name] = {"winners": writer.items("Player", table, 1)} if writer.odds(0.6) else {"about": "It is over."}
    for name in ["won", "done"][: writer.rng.randint(0, 2)]:
        results = [{}, {"lost": True}, {"winners": writer.one("me", "nobody", lambda: writer.items("Player", mine, 1))}]
        when = f"decisions > {writer.rng.randint(4, 25)} and {writer.truth(mine, 1)}"
        written[name] = {"when": when} | writer.rng.choice(results)
    return written


def scoring(writer, table):
    mine = replace(table, me=True)

    def points():
        return writer.large(mine, 1) if writer.odds(0.05) else writer.number(mine, writer.depth())

    written = {
        "parts": {"purse": "coins[me] % 3"} | {writer.fresh("part"): points() for _ in range(writer.rng.randint(0, 2))}
    }
    optional = {
        "before": lambda: writer.steps(table, 1, 1),
        "wins": lambda: "lowest",
        "tie_breaks": lambda: {writer.fresh("tie"): points() for _ in range(writer.rng.randint(1, 2))},
        "ratings": lambda: {-5: "poor", 1: "fair", 4: "good"},
    }
    return written | {key: make() for key, make in optional.items() if writer.odds(0.3)}


def generate(seed):
    """The text of a spec."""
    rng = Random(seed)
    components = Components(rng)
    writer, risk = Steps(rng, components), rng.choice([0, 0, 0, 0, 0.05, 0.25])
    table, turn, offered = Scope(risk=risk), Scope(me=True, in_turn=True, risk=risk), []
    writer.endings = ["halted"] * writer.odds(0.3)
    spec = {"format": 1, "name": f"Generated {seed}", "players": {"min": components.players, "max": components.players}}
    spec["cooperative"] = writer.odds(0.15)
    spec["options"] = {
        "size": {"default": rng.randint(1, 3), "min": 1, "max": 3},
        "lucky": {"default": writer.odds(0.5)},
    }
    spec |= {"components": None, "terms": terms(writer), "procedures": procedures(writer, risk)}
    rows = roles(writer, turn)
    spec |= {"actions": actions(writer, turn), "setup": setup(writer, table)}
    spec["phases"] = {name: phase(writer, table, turn, offered) for name in ["early", "late"][: rng.randint(1, 2)]}
    spec["end"] = endings(writer, table)
    spec["scoring"] = writer.odds(0.85) and scoring(writer, table)
    until = f"round >= 3 or {writer.truth(table, 1)}"
    spec["rounds"] = rng.choice([None, None, None, {"count": 2}, {"until": until}, {"count": "size", "until": until}])
    outside = Scope(me=writer.odds(0.5), risk=risk)
    spec["invariants"] = writer.odds(0.4) and {
        "no card is lost": f"len(deck) <= len(Card) or {writer.truth(outside, 1)}"
    }
    spec["measures"] = writer.odds(0.4) and {"share": f"{writer.number(outside, 2)} / 4 + score[P1] + len(winners)"}
    if offered := [name for name in offered if name != "pass"]:
        spec["strategies"] = writer.odds(0.7) and {"planned": strategies.strategy(writer, offered, risk)}
    spec["components"] = components.section(rows)
    return yaml.dump({key: value for key, value in spec.items() if value}, Dumper=Dumper, sort_keys=False, width=10**6)


class Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):
    def ignore_aliases(self, data):
        return True
