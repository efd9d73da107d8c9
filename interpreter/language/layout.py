"""Where things lie in a state's data, which is a list of flat lists."""

from typing import Any, Final

Data = list[list[Any]]

# The lists.
CELLS: Final = 0  # the cells below, then the variables
PLACES: Final = 1  # by piece: the slot of the zone that holds it
FACES: Final = 2  # by piece: UP or DOWN; empty if no rule turns a piece
PILES: Final = 3  # by piece: neighbours with the same number form a pile; empty if no zone has piles
UNDECIDED: Final = 4  # by slot: how many pieces at the bottom of the zone are shuffled and not yet drawn
HISTORY: Final = 5  # an action as its id, a chance outcome as the complement (~) of its code
ASIDE: Final = 6  # pieces that an example has put out of play
FIRST_ZONE: Final = 7  # from here on a list is a zone, bottom first; an unordered one is kept sorted

# The cells.
AT: Final = 0  # the pause to resume from: 0 before the start, OVER at the end
FRAME: Final = 1  # the locals at that pause
ACTOR: Final = 2
ODDS: Final = 3  # at a chance pause, the codes of its equally likely outcomes, sorted; else None
SEED: Final = 4
DRAWS: Final = 5  # chance outcomes so far: the generator's counter
DECISIONS: Final = 6
ROUND: Final = 7
STARTER: Final = 8
NEXT_TURN: Final = 9
PHASE: Final = 10
ENDING: Final = 11
WINNERS: Final = 12  # as named by an ending, else None
HOLD: Final = 13  # true to pause after setup, so that an example can arrange the table
FIRST_PHASE: Final = 14  # the phase at which an example starts
TURN_GIVEN: Final = 15  # true until the turn that an example gives is taken
IS_OVER: Final = 16
FIRST_VARIABLE: Final = 17

OVER: Final = -1
UP: Final = 0
DOWN: Final = 1
