"""The learner's data. Most records describe the game, and are laid out by `compiler.learning`."""

from typing import Final

from interpreter.ir.nodes import LANES
from interpreter.runtime.registers import LEARNING
from interpreter.runtime.subset import Array, Record, Row, Words

ROW: Final = LANES // 2  # words
STRIDE: Final = 2 * ROW  # of a feature: its weights into the policy's hidden layer, and then into the value's
UNIT: Final = 4096  # one piece, where pieces are counted by their chances


class Sort(Record):
    """A type of piece. A facet is one value of an attribute, or one outcome of a condition of the rules."""

    size: int  # in facets
    fixed: int  # how many facets, the first ones, are values of attributes
    bounds: Words  # by attribute: its first facet; one more marks the end
    scales: Array[float]  # by fixed facet: how large the value is, from -1 to 1
    masks: Words  # for each facet in turn, the kinds that have it
    groups: "Array[Group]"


class Group(Record):
    """The zones of one family and one owner, counted from the actor, whose pieces are summed up together."""

    counts: Words  # by facet, in `UNIT`s
    block: int
    whole: "Group"  # of all that the owner has, or 0


class Shelf(Record):
    """One zone, as it is seen from one seat."""

    slot: int
    sort: Sort
    group: Group  # 0 if it is in none
    block: int  # for its size, and then for whether it has just changed
    usual: int  # a size for which there is no feature
    top_block: int  # 0 if its top piece is not described
    pieces_block: int  # 0 if its pieces are not summed up by themselves
    hints_block: int  # 0 unless its owner cannot see it


class Gauge(Record):
    """One variable, as it is seen from one seat."""

    cell: int
    block: int
    coding: int
    usual: int  # a value for which there is no feature
    is_secret: bool


class Option(Record):
    """A legal move. The row of its hidden layer follows it."""

    id: int
    features: Words
    logit: float  # after `policy.judge`, normalised: the logarithm of `chance`
    chance: float


class Decision(Record):
    """The row of the value's hidden layer follows it, then its options, and then all the features.

    Its size is even, as rows are quicker at even addresses.
    """

    seat: int
    options: int  # how many
    picked: Option
    features: Words  # of the state
    value: float
    entropy: float
    stretch: int  # the same for decisions with no chance and no change of turn between them
    previous: "Decision"


class Learner(Record):
    # Of one decision.
    cursor: int  # where the next feature goes
    decision: Decision
    budget: int  # the work that the present features may still take
    undo: int  # where the rehearsal's next entry goes
    work: int  # in training, of the whole game so far
    luck: int  # the state of a generator
    weights: int  # the address of the network that is to decide
    temperature: float
    # Of the game.
    room: Words  # for decisions
    journal: Words  # the rehearsal's undo log
    gauges: Array[Array[Gauge]]  # by seat
    shelves: Array[Array[Shelf]]  # by seat
    sorts: Array[Sort]
    sort_of: Array[Sort]  # by kind
    facets: Array[Words]  # by kind: one for each attribute, and then two for each condition
    left: Words  # by kind: the copies that do not lie open to all
    alive: Words  # the mask of the kinds that have any such copy
    owners: Words  # by slot: the seat that owns it, or -1
    floor: Row  # by hidden unit: 0 if it is rectified, and far below if it is linear
    scratch: int  # the address of two rows


learner: Final = Learner(LEARNING)
