"""Seeded damage to specs, records and hanab.live files: the mistakes of a person, and of a torn download."""

import copy
import json
import re

import yaml

VALUES = [None, True, False, 0, 1, -1, 2, 7, 33, 10**9, 0.5, "", "x", "me", "none", "P1", "Player", "1..3", "3..1"]
VALUES += [[], {}, [[]], [1, 2], ["x"], {"x": 1}, [{"shuffle": "x"}], "{", "{me}", "\x1b[0m", "é"]
TOKENS = ["me", "none", "others", "Player", "players", "true", "0", "1", "-1", "99", "[]", "[1]", "0.5", "P1", "round"]
TOKENS += ["len", "top", "first", "only", "most", "min", "sum", "next", "subsets", "face", "distinct", "1..0", "up"]
OPERATORS = ["+", "-", "*", "//", "%", "/", "==", "<", "in", "and", "or", "..", ",", "not in"]
PUNCTUATION = ":-[]{},#'\"!&*|>?%@ \t\n\\=()."


def places(data):
    """Every (container, key) in the data."""
    keys = list(data) if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from places(data[key])


def misspelt(word, rng):
    at = rng.randrange(len(word) or 1)
    return word[:at] + rng.choice(["", "x", word[at : at + 1] * 2]) + word[at + 1 :]


def reworded(text, others, rng):
    """An expression cut short, or with one of its words or operators exchanged."""
    tokens = list(re.finditer(r"\w+|[-+*/%<>=!]+|\.\.", text))
    if not tokens or rng.random() < 0.2:
        return text[: rng.randrange(len(text) or 1)]
    token = rng.choice(tokens)
    if not token[0][0].isalnum():
        new = rng.choice(OPERATORS)
    else:
        new = rng.choice(TOKENS if rng.random() < 0.5 else re.findall(r"\w+", " ".join(others)))
        new = rng.choice([new, new, new, f"{new}({token[0]})", f"{token[0]}[{new}]", f"[{token[0]}, {new}]"])
    return text[: token.start()] + new + text[token.end() :]


def mutate_data(data, rng):
    """A copy with a key misspelt, dropped or moved, a value of another type, or an expression changed."""
    data = copy.deepcopy(data)
    everywhere = list(places(data))
    texts = [(holder, key) for holder, key in everywhere if isinstance(holder[key], str)]
    holder, key = rng.choice(everywhere)
    kind = rng.choice(["misspell", "drop", "move", "retype", "retype", "borrow", "reword", "reword", "reword"])
    if kind == "reword" and texts:
        holder, key = rng.choice(texts)
        holder[key] = reworded(holder[key], [other[at] for other, at in rng.choices(texts, k=5)] + ["x"], rng)
    elif kind == "misspell" and isinstance(holder, dict):
        holder[misspelt(str(key), rng)] = holder.pop(key)
    elif kind == "drop":
        del holder[key]
    elif kind == "move":
        value = holder.pop(key)
        target, _ = rng.choice(list(places(data)) or [(data, None)])
        if isinstance(target, dict):
            target[key] = value
        else:
            target.insert(rng.randrange(len(target) + 1), value)
    elif kind == "borrow":
        other, at = rng.choice([place for place in everywhere if place[1] == key or rng.random() < 0.01])
        holder[key] = copy.deepcopy(other[at])
    else:
        holder[key] = copy.deepcopy(rng.choice(VALUES))
    return data


def mutate_text(text, rng):
    """The text cut short, with a character added or lost, or with a line lost, repeated or shifted."""
    at = rng.randrange(len(text))
    lines = text.splitlines(keepends=True)
    line = rng.randrange(len(lines))
    changed = rng.choice(["", lines[line] * 2, " " + lines[line], lines[line].removeprefix("  ")])
    return rng.choice(
        [
            text[:at],
            text[:at] + text[at + 1 :],
            text[:at] + rng.choice(PUNCTUATION) + text[at:],
            "".join([*lines[:line], changed, *lines[line + 1 :]]),
        ]
    )


def mutate_spec(text, data, rng):
    """One mutant of a spec. Its examples and display are mostly left out, which would else take most of the damage."""
    if rng.random() < 0.15:
        return mutate_text(text, rng)
    data = {key: value for key, value in data.items() if key not in ("examples", "display") or rng.random() < 0.2}
    if "examples" in data:
        data["examples"] = dict(rng.sample(list(data["examples"].items()), min(4, len(data["examples"]))))
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(mutate_data(data, rng), Dumper=dumper, sort_keys=False, allow_unicode=True, width=1000)


def mutate_json_lines(text, rng):
    """One mutant of a record or of a JSON file."""
    if rng.random() < 0.3:
        return mutate_text(text, rng)
    lines = [json.loads(line) for line in text.splitlines()]
    at = 0 if rng.random() < 0.4 else rng.randrange(len(lines))
    (lines[at],) = mutate_data([lines[at]], rng)[:1] or [{}]
    return "".join(json.dumps(line) + "\n" for line in lines)
