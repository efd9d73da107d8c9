"""The numbers that are the same in every game: of the interpreter's own cells, of its one slot, and of the faces."""

from typing import Final

# The cells. A spec's own variables follow.
ACTOR: Final = 0
IS_OVER: Final = 1
DECISIONS: Final = 2
ROUND: Final = 3
STARTER: Final = 4
NEXT_TURN: Final = 5
PHASE: Final = 6
ENDING: Final = 7
WINNERS: Final = 8  # a bit for each seat that an ending has named, else none
FIRST_PHASE: Final = 9  # the phase at which an example starts
TURN_GIVEN: Final = 10  # true until the turn that an example gives is taken
FIRST_VARIABLE: Final = 11

# The slots. A spec's own zones follow.
ASIDE: Final = 0  # pieces that an example has put out of play
FIRST_ZONE: Final = 1

UP: Final = 0
DOWN: Final = 1
