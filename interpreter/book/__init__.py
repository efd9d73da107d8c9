"""Takes a loaded game; gives its rulebook, for paper, the browser and the terminal.

`parts` defines a book. `chapters` writes it, with `inventory` for the components and `phrases` for the steps, and
`changes` marks what a house rule alters. `markdown` and `paper` (HTML) render it.
"""

from interpreter.book.changes import marked
from interpreter.book.chapters import chapters
from interpreter.book.parts import Book, Chapter, Entry
from interpreter.engine import Rules

__all__ = ["Book", "Chapter", "Entry", "book_of"]


def book_of(game: Rules) -> Book:
    """The rules as they are with these players, variants and options."""
    players = f"for {game.players} player{'s' * (game.players > 1)}"
    byline = f"By {game.model.designer}. These are the rules" if game.model.designer else "The rules"
    return Book(game.name, f"{byline} {players}.", marked(game, chapters(game)))
