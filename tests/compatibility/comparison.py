"""Playing one job on two sides, and putting the first difference into words."""

import json
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from tests.compatibility.releases import Died

ABSENT = "(nothing)"
WORDING = {"narration", "subjects"}  # release 1 named the wrong player in some sentences


@dataclass
class Outcome:
    """`verdict` is one of: same, refused (alike, by both), newly accepted, different, no reference."""

    verdict: str
    report: str = ""
    rewording: str = ""  # the first change of wording, which alone is no difference
    decisions: int = 0
    failures: set = field(default_factory=set)  # the codes of the reference's faults, and "crash"


def first_difference(old, new, path=""):
    """The path to the first place where two JSON values differ, and what each has there."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() & new.keys():
        pairs = [(f"{path}.{key}", old.get(key, ABSENT), new.get(key, ABSENT)) for key in old | new]
    elif isinstance(old, list) and isinstance(new, list) and len(json.dumps([old, new])) > 200:
        pairs = [(f"{path}[{at}]", *pair) for at, pair in enumerate(zip_longest(old, new, fillvalue=ABSENT))]
    else:
        return path, old, new
    for where, one, other in pairs:
        if json.dumps(one) != json.dumps(other):
            return first_difference(one, other, where)
    return f"{path} (the order of its keys)", list(old), list(new)


def describe(job, sides, name, at):
    """Play again, to get in full the entry whose digests differ."""
    parts = [side.transcribe(replace(job, reveal=[name, at])).get(name, {"entries": []}) for side in sides]
    entries = [part["entries"][at] if at < len(part["entries"]) else None for part in parts]
    labels = [entry[1] if entry else ABSENT for entry in entries]
    values = [part.get("revealed") for part in parts]
    aspect, label = (entries[0] or entries[1])[:2]
    path, *values = first_difference(*values) if labels[0] == labels[1] else ("", *zip(labels, values, strict=True))
    lines = [f"[{aspect}] {name}: {label}", *[f"in {path.lstrip('.')}"] * bool(path)]
    for side, value in zip(("before", "today "), values, strict=True):
        lines.append(f"{side}: {json.dumps(value, ensure_ascii=False)[:600]}")
    return "\n".join(lines)


def knows_no_less(old, new, block=""):
    """Whether two observations are equal, but that the second may count more kinds, and rule out more values."""
    if isinstance(old, dict) and isinstance(new, dict):
        return list(old) == list(new) and all(knows_no_less(old[key], new[key], key) for key in old)
    if old == new or not block.startswith("zones."):
        return old == new
    if isinstance(old, list):
        return len(old) == len(new) and all(knows_no_less(*pair, block) for pair in zip(old, new, strict=True))
    return block.endswith(".counts") if new > old else block.endswith((".pieces", ".public"))


def first_loss(job, sides, name):
    """Play again, to find the number of the first observation that differs other than by knowing more, if any."""
    old, new = (side.transcribe(replace(job, reveal=[name, None])).get(name, {}).get("revealed") for side in sides)
    return next((at for at, pair in enumerate(zip_longest(old, new or ())) if not knows_no_less(*pair)), None)


def compare(job, reference, today):
    try:
        before = reference.transcribe(job)
    except Died as error:
        return Outcome("no reference", str(error))
    job = replace(job, forced={name: part["sampled"] for name, part in before.items() if part["sampled"]})
    try:
        return judge(job, before, today.transcribe(job), (reference, today))
    except Died as error:
        return Outcome("different", f"today {error}")


def judge(job, before, now, sides):
    refused, is_refused = (transcript["loading"]["entries"][0][3] for transcript in (before, now))
    if refused and not is_refused:
        return Outcome("newly accepted")
    outcome = Outcome("refused" if refused else "same")
    outcome.decisions = sum(len(part["moves"]) for part in before.values())
    for name, part in before.items():
        outcome.failures |= {entry[3] for entry in part["entries"] if entry[3]}
        for at, (old, new) in enumerate(zip_longest(part["entries"], now.get(name, {"entries": []})["entries"])):
            if old and old[3] == "crash":
                break  # a traceback is no result to be kept
            if old == new:
                continue
            if name.startswith("PettingZoo"):
                if (at := first_loss(job, sides, name)) is None:
                    break
                return replace(outcome, verdict="different", report=describe(job, sides, name, at))
            if old and new and old[:2] == new[:2] and old[0] in WORDING and old[3] == new[3]:
                outcome.rewording = outcome.rewording or describe(job, sides, name, at)
            else:
                return replace(outcome, verdict="different", report=describe(job, sides, name, at))
    return outcome
