"""`rules book`: the rulebook of a spec."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from interpreter.book import book_of
from interpreter.book.markdown import as_markdown
from interpreter.book.paper import as_html
from interpreter.cli import options
from interpreter.cli.failures import WrongCall
from interpreter.cli.outputs import Output, check_outputs
from interpreter.cli.page import Page
from interpreter.diagnostics import printable
from interpreter.disk import is_stream


def book(
    spec: options.SpecArgument,
    players: options.Players = None,
    variants: options.Variants = None,
    settings: options.Settings = None,
    html: Annotated[
        Path | None, typer.Option("--html", metavar="FILE", help="Write one page to print.", show_default=False)
    ] = None,
    cards: Annotated[bool, typer.Option("--cards", help="With --html: add sheets of the pieces, to cut out.")] = False,
) -> None:
    """Write the rulebook of a game, as Markdown or as a page to print."""
    if cards and not html:
        raise WrongCall("--cards makes sheets to print, so it needs --html FILE")
    check_outputs([html] if html else [])
    game = options.load_game(options.open_spec(spec, "rules book"), players, variants, settings)
    if not html:
        print("\n".join(map(printable, as_markdown(book_of(game)).splitlines())))
        return
    page = as_html(book_of(game), game if cards else None)
    with Output(html) as file:
        file.write(page)
        file.finish()
    if file.failure:
        raise WrongCall(file.failure)
    if is_stream(html):
        return
    Page().say(f"Wrote {html}." + " The game has no pieces to cut out." * (cards and not game.model.piece_types))
