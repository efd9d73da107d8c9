"""`rules show`: list the shipped games, or describe one."""

from typing import Annotated, Any

import typer

from interpreter.cli import options
from interpreter.cli.failures import WrongCall
from interpreter.cli.page import Page
from interpreter.cli.terminal import print_json
from interpreter.engine import Rules
from interpreter.language.model import Option
from interpreter.language.settings import choose_variants, declared_options, player_range
from interpreter.spec import Mapping, Spec, read_spec, shipped_games
from interpreter.spec.lookup import word
from interpreter.spec.merge import without
from interpreter.spec.writer import as_yaml


def show(
    spec: Annotated[str | None, typer.Argument(metavar="[SPEC]", help=options.SPEC_HELP, show_default=False)] = None,
    players: options.Players = None,
    variants: options.Variants = None,
    settings: options.Settings = None,
    merged: Annotated[
        bool, typer.Option("--merged", help="Print the rules as they stand, and where each part came from.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """List the shipped games, or describe one.

    A game is described by its players, options, variants, strategies and moves.
    """
    if merged:
        if spec is None or players is not None or settings or as_json:
            raise WrongCall("--merged prints the text of a SPEC, and goes with no other flag than --variant")
        _print_merged(options.open_spec(spec, "rules show"), options.split_names(variants))
        return
    if spec is not None:
        game = options.load_game(options.open_spec(spec, "rules show"), players, variants, settings)
        print_json(_described(game)) if as_json else _describe(game)
        return
    if players is not None or variants or settings:
        raise WrongCall("--players, --variant and --set need a SPEC")
    documents = {name: read_spec(path).document() for name, path in shipped_games().items()}
    if as_json:
        print_json([{"spec": name, **_outline(document)} for name, document in documents.items()])
        return
    page, width = Page(), max(map(len, documents), default=0)
    page.say("The shipped games, and how many play each", "bold")
    rows = [(f"{name:{width}}  {player_range(each)}", word(each, "about").split()) for name, each in documents.items()]
    page.rows(rows, between=" ")
    page.say("Play one with `rules-run NAME`, or read about it with `rules show NAME`.")


def _print_merged(spec: Spec, variants: list[str]) -> None:
    """The rules are not checked, since this is also the way to see why a house rule does not work."""
    document = spec.document(choose_variants(spec, variants))
    print(as_yaml(without(document, "variants", "examples")), end="")


def _players(document: Mapping) -> dict[str, int]:
    allowed = player_range(document)
    return {"min": allowed.low, "max": allowed.high}


def _outline(document: Mapping) -> dict[str, Any]:
    texts = {key: word(document, key) for key in ("name", "designer", "about")}
    return {**texts, "players": _players(document), "default_players": player_range(document).default}


def _described(game: Rules) -> dict[str, Any]:
    declared = declared_options(game.document)
    return {
        **_outline(game.document),
        "cooperative": game.model.cooperative,
        "options": {
            name: {"default": each.default, "min": each.low, "max": each.high, "about": each.about}
            | {"value": game.options[name]}
            for name, each in declared.items()
        },
        "variants": {
            name: {"about": word(variant, "about"), "players": _players(game.spec.document([name]))}
            for name, variant in game.spec.variants.items()
        },
        "strategies": list(game.program.strategies),
        "actions": {form.name: form.about for form in game.model.forms_as_written},
    }


def _describe(game: Rules) -> None:
    page, model, allowed = Page(), game.model, player_range(game.document)
    page.say(f"{game.name}, by {model.designer}" if model.designer else game.name, "bold")
    page.paragraph(model.about)
    usually = f" ({allowed.default} unless you choose)" if allowed.low < allowed.high else ""
    page.say(f"Players: {allowed}{usually}{', who win or lose together' * model.cooperative}")
    variants = []
    for name, variant in game.spec.variants.items():
        theirs = player_range(game.spec.document([name]))
        only = f" For {theirs} players." if str(theirs) != str(allowed) else ""
        variants.append((name + " (on)" * (name in game.variants), word(variant, "about") + only))
    declared = declared_options(game.document)
    sections = {
        "Options (--set OPTION=VALUE)": [
            (f"{name}={str(game.options[name]).lower()}", each.about + _bounds(each)) for name, each in declared.items()
        ],
        "Variants (--variant NAME)": variants,
        "Strategies (--agents NAME)": [(name, "") for name in game.program.strategies],
        "Moves": list({form.usage: form.about for form in model.forms_as_written}.items()),
    }
    sections |= {f"Each {table.name}": list(table.about.items()) for table in model.enums.values()}
    for heading, rows in sections.items():
        if rows:
            page.say()
            page.say(heading, "bold")
            page.rows([(name, about.split()) for name, about in rows], between=" ")


def _bounds(option: Option) -> str:
    if option.low is not None and option.high is not None:
        return f" From {option.low} to {option.high}."
    return (
        f" At least {option.low}."
        if option.low is not None
        else ""
        if option.high is None
        else f" At most {option.high}."
    )
