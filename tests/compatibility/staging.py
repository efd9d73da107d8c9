"""A spec and those that it extends, copied to one folder so that every release reads the very same text."""

import contextlib
import re
from hashlib import sha256
from pathlib import Path

import yaml

from tests.compatibility.transcript import Job

FIRST_EDITIONS = {path.stem: path for path in sorted((Path(__file__).parents[1] / "formats" / "1").glob("*.yaml"))}
EXTENDS = re.compile(rb"""^(extends: *)["']?([^\s"'#]+)["']?""", re.MULTILINE)


def files_of(path):
    """The text of each file by its new name, the spec first. A shipped game's name means its edition of release 1."""
    files, name, seen = {}, path.name, []
    while True:
        files[name] = text = path.read_bytes()
        seen.append(path.resolve())
        link = EXTENDS.search(text)
        base = link and FIRST_EDITIONS.get(link[2].decode(), path.parent / link[2].decode())
        if not base or not base.is_file() or base.resolve() in seen:
            return files
        renamed = f"base{len(files)}_{base.name}"
        files[name] = text[: link.start(2)] + renamed.encode() + text[link.end(2) :]
        path, name = base, renamed


def outline(files):
    """The sections that say what can be played, merged one level deep. A damaged file adds nothing."""
    sections = {name: {} for name in ("players", "options", "variants", "strategies", "invariants", "measures")}
    for text in reversed(files.values()):
        with contextlib.suppress(yaml.YAMLError, AttributeError, ValueError, RecursionError):
            data = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
            for name, section in sections.items():
                for key, value in (data.get(name) or {}).items():
                    is_map = isinstance(value, dict) and isinstance(section.get(key), dict)
                    section[key] = section[key] | value if is_map else value
    return {name: {str(k): v for k, v in section.items() if v is not None} for name, section in sections.items()}


def other_settings(sections):
    """Each variant, the fewest and the most players, and every option away from its default."""
    players, options = sections["players"], {}
    settings = [{"variants": [name]} for name in sections["variants"]]
    ends = dict.fromkeys(players[end] for end in ("min", "max") if isinstance(players.get(end), int))
    settings += [{"players": count} for count in ends if count != players.get("default", players.get("min"))]
    for name, option in sections["options"].items():
        default = option.get("default") if isinstance(option, dict) else None
        if isinstance(default, bool):
            options[name] = not default
        elif isinstance(default, int) and isinstance(option.get("min"), int) and isinstance(option.get("max"), int):
            options[name] = default - 1 if default > option["min"] else min(default + 1, option["max"])
    return settings + [{"options": options}] * bool(options)


def stage(files, parent, **limits):
    """Write the files to a folder that is named for their text, and give a job for each setting, the default first."""
    folder = parent / sha256(repr(files).encode()).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        if not (folder / name).is_file() or (folder / name).read_bytes() != text:
            (folder / name).write_bytes(text)
    sections = outline(files)
    queries = [*sections["invariants"].values(), *sections["measures"].values()]
    common = {"strategies": list(sections["strategies"]), "expressions": [q for q in queries if isinstance(q, str)]}
    return [Job(str(folder), next(iter(files)), **common, **each, **limits) for each in [{}, *other_settings(sections)]]


def flags(job):
    """A job's settings, as the commands take them."""
    chosen = [f"--players {job.players}"] * bool(job.players) + [f"--variant {name}" for name in job.variants]
    return " ".join(chosen + [f"--set {name}={str(value).lower()}" for name, value in job.options.items()])
