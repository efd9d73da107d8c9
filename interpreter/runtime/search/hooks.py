"""The functions that differ from game to game. `compiler.search` links a game's own in place of these."""

from interpreter.runtime.learning.records import Decision
from interpreter.runtime.subset import Words, native, trap


@native
def advance() -> None:
    """Run the game from its pause to the next, as `compiler.entries.advance` describes."""
    trap()


@native
def strategy(legal: Words) -> int:
    """The strategy's move, or NO_MOVE. The actor's picture has been laid out."""
    trap()


@native
def consider(legal: Words) -> Decision:
    """A learned player's judgement of the moves. The actor's picture has been laid out."""
    trap()


@native
def take_standings() -> None:
    """Fill in `rules.standings`."""
    trap()


@native
def tie_break(number: int, seat: int) -> int:
    trap()


@native
def team(seat: int) -> int:
    """The number of a seat's team, or 0 if it is in none."""
    trap()
