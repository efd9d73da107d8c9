"""The functions that differ from game to game. `compiler.search` links a game's own in place of these."""

from interpreter.runtime.subset import Words, native, trap


@native
def advance() -> None:
    """Run the game from its pause to the next, as `compiler.entries.advance` describes."""
    trap()


@native
def guide(legal: Words) -> int:
    """The guide's move, or NO_MOVE. The actor's picture has been laid out."""
    trap()


@native
def standing(seat: int) -> int:
    """A seat's points in the present round. A part that cannot be evaluated yet counts nothing."""
    trap()


@native
def tie_break(number: int, seat: int) -> int:
    trap()
