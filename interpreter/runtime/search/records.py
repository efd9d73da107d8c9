"""The data of a search. What is not at a fixed address lies in an arena, which is emptied for each decision."""

from enum import IntEnum
from typing import Final

from interpreter.runtime.registers import SEARCH
from interpreter.runtime.subset import Array, Record, Words, array, native
from interpreter.runtime.tracker.records import Knowledge

ONE: Final = 1 << 12  # a whole win, and one standard deviation of the lead
POINT: Final = 1 << 8  # one point of lead
WORLDS: Final = 1 << 14  # distinct worlds in which the root's moves are compared; later playouts reuse them
SPARE: Final = 1000  # a world with up to this many legal moves can be saved even when the arena is full
NOBODY: Final = -1  # in place of a seat


class Payload(IntEnum):
    """What can be made of the payload of an event."""

    OPAQUE = 0  # it names pieces, which not all who hear it can see
    PLAIN = 1
    ADDRESSED = 2  # plain, and it begins with the list of those who hear it


class Form(Record):
    base: int
    stop: int  # the end of its ids
    secret: bool
    veiled: Words  # the stride and the size of each choice that other seats may not see


class Rules(Record):
    """The constants of a game, and of the guide that plays its rollouts."""

    cooperative: bool
    has_teams: bool
    has_scores: bool
    sign: int  # of a score that is good
    scores: Words  # the cells of the points of finished rounds
    standings: Words  # room for the scores as they stand
    losses: Words  # by ending: whether everyone has lost
    tie_breaks: int
    by_round: bool  # whether a playout ends with its round
    is_open: bool  # whether nothing is ever hidden
    has_strategy: bool
    has_beliefs: bool  # whether the strategy uses beliefs, and so needs trackers
    network: int  # its address, if the guide is a learned player, and otherwise 0
    forms: Array[Form]
    payloads: Words  # by site
    trackers: Array[Knowledge]  # by seat; empty without beliefs or a network
    knowledge: Words  # the room that they take


class Deal(Record):
    """A saved world."""

    state: Words
    knowledge: Words
    keys: Words
    legal: Words


class Search(Record):
    work: int  # operations so far
    limit: int  # the work at which this call returns
    luck: int  # the state of the generator for all but the game's own chance
    free: int  # the arena's next word
    end: int  # beyond which there is room for only one world
    me: int
    foes: int  # the set of seats that it plays against, if it does not play for itself alone
    cheat: int  # the seat whose tracker sees all, or NOBODY
    keeps_chance: bool  # whether a deal's own seed decides what is drawn
    win: int  # the lead that the network values as much as a win
    # Of the world that is being played.
    keys: Words  # by seat: a hash of all that it has witnessed
    legal: Words  # the ids of the moves, or the odds of chance
    round: int  # in which the playout began
    began: int  # the number of decisions then
    cutoff: int  # the work at which the playout is cut off


class Dealer(Record):
    """A piece is *loose* if the searching seat has not seen it since it was shuffled."""

    history: Words  # it begins with an extra entry, for the start of the game
    trail: Words  # by entry: the seat's key after it
    cursor: int  # the next entry to be replayed
    stop: int
    surveying: bool  # whether this replay writes `trail`, rather than checking against it
    secrets: int  # rolls and choices that the seat did not see
    weighs_from: int  # the first entry whose likelihood counts
    likelihood: int  # the logarithm, for the others' moves so far
    accepted: int  # the same for the latest deal that was accepted
    threshold: int  # under which this history is refused
    shuffles: int
    latest_shuffle: Words  # by slot
    shuffle_of: Words  # by piece: the one since which it has been loose, or 0
    drawn_at: Words  # by piece: the entry that drew it
    masks: Words  # for each piece in turn, the kinds that fit what the seat was told
    loose: Words  # those that have been drawn come first
    drawn: int  # how many they are
    kinds: Words  # by piece, in the latest deal that was accepted
    proposed: Words


class Payoff(Record):
    lead: int  # over the best rival; in a cooperative game, the score
    share: int  # of the win


class Scale(Record):
    """What a point of lead is worth. Games differ in that, so it is learnt from the searching seat's results."""

    count: int
    total: int
    deviations: int
    per_point: int
    per_win: int  # in standard deviations of the lead


class Edge(Record):
    action: int
    prior: int
    visits: int
    leads: int  # sums, for the seat that decides
    shares: int
    lead: int  # their means
    share: int
    doubt: int  # ONE / sqrt(visits)
    exact: Words  # each seat's payoff under best play, once that is proved; empty until then


class Node(Record):
    key: int
    next: int  # the address of another in the same bucket, or 0
    seat: int
    visits: int
    edges: Words  # the room that they take; empty until the node is expanded
    exact: Words


class Step(Record):
    node: Node
    edge: Edge
    is_certain: bool  # whether the move can lead to only one state


class Result(Record):
    """Of one playout, for the searching seat."""

    edge: Edge
    lead: int
    share: int


class Tree(Record):
    root: Node
    advised: bool  # whether the root's first edge is the guide's move
    is_paired: bool  # whether the root counts each result as a gain over the advised move's in the same world
    baselines: Words  # room for the advised move's payoff in each world of the series
    playouts: int  # the most that are wanted
    seed: int
    deals: Array[Deal]
    buckets: Words
    path: Words  # room for steps
    payoffs: Words  # room for one for each seat
    results: Words  # room for those of the first playouts


rules: Final = Rules(SEARCH)
search: Final = Search(SEARCH + Rules.SIZE)
dealer: Final = Dealer(SEARCH + Rules.SIZE + Search.SIZE)
scale: Final = Scale(SEARCH + Rules.SIZE + Search.SIZE + Dealer.SIZE)
tree: Final = Tree(SEARCH + Rules.SIZE + Search.SIZE + Dealer.SIZE + Scale.SIZE)


@native
def has_room(count: int) -> bool:
    return search.free + count <= search.end


@native
def reserve(count: int) -> Words:
    """Uninitialised words of the arena. The caller has made sure that there is room."""
    search.free += count
    return array(search.free - count, count)
