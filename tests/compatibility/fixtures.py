"""What release 1 did on its games and on some house rules, kept in release_1.json as a digest for each aspect.

`python -m tests.compatibility.fixtures` writes that file, always by release 1 as git has it. Run it only when a case is
added or the form of a transcript changes.
"""

import json
from dataclasses import replace
from pathlib import Path

import yaml

from tests.compatibility.releases import RELEASE_1, Side, default_cache, unpack
from tests.compatibility.staging import FIRST_EDITIONS, files_of, flags, stage
from tests.compatibility.transcript import ASPECTS, digest

FILE = Path(__file__).with_name("release_1.json")
HOUSE_RULES = Path(__file__).with_name("house_rules")
SPECS = FIRST_EDITIONS | {path.stem: path for path in sorted(HOUSE_RULES.glob("*.yaml"))}

KEPT = [name for name in ASPECTS if name not in ("narration", "playouts", "evaluate")]
KEPT_BY_LATER_EDITIONS = ["actions", "ids", "record", "results", "views", "strategies"]
LENGTHS = {"liars_dice": 15, "yacht": 80}  # in decisions, where a strategy is slow


def place_names(files):
    documents = [yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)) for text in files.values()]
    documents += [variant for each in documents for variant in each.get("variants", {}).values() if variant]
    components = [each.get("components", {}) for each in documents]
    return sorted({name for each in components for sort in ("zones", "variables") for name in each.get(sort, {})})


def jobs(name, edition, scratch):
    """By their settings, the jobs for a spec on its game's `first` edition, or on the one that is `shipped`."""
    files = files_of(SPECS[name])
    default, *others = stage(files, scratch, aspects=KEPT, decisions=LENGTHS.get(name, 150), stride=20)
    others = others if name in FIRST_EDITIONS else []
    if edition == "first":
        lighter = {"aspects": [each for each in KEPT if each != "chance"], "decisions": min(20, default.decisions // 3)}
        found = [default, *(replace(job, **lighter) for job in others)]
    else:
        spec = name if name in FIRST_EDITIONS else SPECS[name].name
        shipped = {"folder": str(HOUSE_RULES), "spec": spec, "places": place_names(files), "seeds": [2], "stride": 40}
        found = [default, *(replace(job, decisions=min(40, job.decisions)) for job in others if job.variants)]
        found = [replace(job, aspects=KEPT_BY_LATER_EDITIONS, **shipped) for job in found]
    return {flags(job) or "default": job for job in found}


def summary(transcript):
    entries = [entry for part in transcript.values() for entry in part["entries"]]
    aspects = sorted({entry[0] for entry in entries})
    return {aspect: digest([entry[2] for entry in entries if entry[0] == aspect]) for aspect in aspects}


def main():
    cache, lines = default_cache(), []
    with Side(unpack(RELEASE_1, cache), cache) as release:
        for edition in ("first", "shipped"):
            for name in SPECS:
                for settings, job in jobs(name, edition, cache / "specs").items():
                    transcript = release.transcribe(job)
                    failures = [entry for part in transcript.values() for entry in part["entries"] if entry[3]]
                    assert not failures, (name, settings, failures)
                    sampled = {game: part["sampled"] for game, part in transcript.items() if part["sampled"]}
                    kept = {"digests": summary(transcript), "sampled": sampled}
                    lines.append(f"{json.dumps(f'{edition} {name} {settings}')}: {json.dumps(kept)}")
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
