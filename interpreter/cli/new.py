"""`rules new`: write a small working spec to start from."""

import json
import os
import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from interpreter import shell
from interpreter.cli import options
from interpreter.cli.failures import WrongCall
from interpreter.diagnostics import printable
from interpreter.engine import Rules
from interpreter.language.settings import declared_options, player_range
from interpreter.spec import Spec, parse_spec, shipped_games
from interpreter.spec.lookup import maps, word
from interpreter.spec.variants import in_order


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The file to write; .yaml is added.")],
    extends: Annotated[
        str | None, typer.Option("--extends", metavar="SPEC", help="Write a house rule for this game.")
    ] = None,
    players: options.Players = None,
    variants: options.Variants = None,
    settings: options.Settings = None,
) -> None:
    """Write a small working spec to start from.

    It never overwrites a file. What --players and --set give become its defaults.
    """
    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    title = " ".join(re.sub(r"[-_]", " ", path.stem).split())
    if not re.search(r"\w", title) or printable(name) != name or "\n" in name or path.name.startswith("."):
        raise WrongCall(f"'{name}' is no name for a game: try something like my_game")
    title = title[0].upper() + title[1:]
    if extends is None:
        game = options.load_game(parse_spec(_game(path, title, 2, 5), "<new>"), players, variants, settings)
        text = _game(path, title, game.players, game.options["hand_size"])
    else:
        base = options.load_game(options.open_spec(extends), players, variants, settings)
        text = _house_rule(path, title, base)
    _create(path, text)
    print(f"Wrote {path}. Open it in an editor, and try:")
    for command in ("rules check", "rules test", "rules-run"):
        print(f"  {command} {shell.quote(str(path))}")


def _create(path: Path, text: str) -> None:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise WrongCall(f"'{path}' exists already, and is left as it is: choose another name") from None
    except FileNotFoundError:
        raise WrongCall(f"there is no folder '{path.parent}'") from None
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        path.unlink()  # or the part that was written would stand in the way of the next attempt
        raise WrongCall(f"'{path}' cannot be written: {error.strerror}") from None


def _template(name: str, path: Path, title: str, **values: object) -> str:
    text = files("interpreter.cli").joinpath("templates", f"{name}.yaml.txt").read_text("utf-8")
    return Template(text).substitute(values, file=shell.quote(path.name), name=_scalar(title))


def _game(path: Path, title: str, players: int, hand_size: int) -> str:
    return _template("game", path, title, players=players, hand_size=hand_size)


def _house_rule(path: Path, title: str, base: Rules) -> str:
    """It changes nothing yet, and shows how to with the game's own names."""
    document = base.spec.document()
    parts = []
    if base.players != player_range(base.document).default:
        parts.append(f"players: {{default: {base.players}}}")
    if declared := declared_options(document):
        lines = [
            f"  {name}:\n    default: {str(base.options.get(name, each.default)).lower()}" + _remark(each.about)
            for name, each in declared.items()
        ]
        parts.append("\n".join(["options:                            # as in the game, until you change them", *lines]))
    conditions = [(name.text, " ".join(word(action, "when").split())) for name, action in maps(document, "actions")]
    name, _ = max(conditions, key=lambda pair: bool(pair[1]), default=("NAME", ""))
    parts.append(
        "# To change when a move is allowed, take the # off these lines and write your own condition.\n"
        f"# actions:\n#   {name}:\n#     when: inherited and decisions < 100"
    )
    chosen = in_order(base.spec.variants, base.variants)
    return _template(
        "house_rule",
        path,
        title,
        base=" ".join(base.name.split()),
        extends=_scalar(_link(base.spec, path)),
        changes="\n\n".join(parts),
        variants=f"\n    variants: [{', '.join(chosen)}]" if chosen else "",
        players=base.players,
    )


def _link(base: Spec, path: Path) -> str:
    if base.reference in shipped_games() and base.reference != base.sources[0].name:
        return base.reference
    target = os.path.realpath(base.reference)
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        target = os.path.relpath(target, os.path.realpath(path.parent))
    way = Path(target).as_posix()
    if not way.lower().endswith((".yaml", ".yml", ".json")):
        raise WrongCall(f"'{base.reference}' can be extended only if its name ends in .yaml, .yml or .json")
    return way


def _remark(about: str) -> str:
    return f"    # {printable(' '.join(about.split()))}" if about else ""


def _scalar(text: str) -> str:
    """Text as YAML will read it back."""
    is_plain = re.fullmatch(r"[^\W\d][^:#'\"{}]*|\.\.?/[\w./-]+", text) and text.lower() not in (
        "true",
        "false",
        "null",
    )
    return text if is_plain else json.dumps(text, ensure_ascii=False)
