"""The tree: a hash table of information sets, in which moves are selected by UCB1 (Auer and others, 2002).

With a learned guide they are selected by PUCT, as in AlphaGo (Silver and others, 2016).

Where nothing is hidden, an information set is a state, so transpositions share a node, and results are proved as in
MCTS-Solver (Winands, Björnsson and Saito, 2008).
"""

from typing import Final

from interpreter.runtime.beliefs.advice import NO_MOVE
from interpreter.runtime.learning.policy import option_of
from interpreter.runtime.lists import sort
from interpreter.runtime.play import ACTOR
from interpreter.runtime.registers import CELLS, NONE, allocate, header
from interpreter.runtime.search.hashing import combine, combine_all, pick
from interpreter.runtime.search.opinions import PRIOR_TEMPERATURE, opinion
from interpreter.runtime.search.payoffs import payoff_of, worth
from interpreter.runtime.search.records import ONE, Edge, Node, Payoff, has_room, reserve, rules, search, tree
from interpreter.runtime.search.rollouts import advice
from interpreter.runtime.subset import array, leading_zeros, memory, native, start, word
from interpreter.runtime.tracker.masks import clear

EXPLORATION: Final = 120  # hundredths
C_PUCT: Final = 150  # c_puct, in hundredths
PATIENCE: Final = 8  # visits to a node for each move besides the guide's that may be tried there
NO_NODE: Final = Node(0)


@native
def square_root(number: int) -> int:
    """Rounded down, by Newton's method. The number is positive."""
    root = 1 << (65 - leading_zeros(number) >> 1)
    while number // root < root:
        root = root + number // root >> 1
    return root


@native
def new_node(key: int) -> Node:
    room = reserve(Node.SIZE)
    clear(room)
    node = Node.at(start(room))
    node.key, node.seat = key, memory[ACTOR]
    return node


@native
def edge_of(node: Node, number: int) -> Edge:
    return Edge.at(start(node.edges) + number * Edge.SIZE)


@native
def expand_by_prior(node: Node) -> None:
    """Give a node its edges, the likeliest first. That one has a prior of ONE, and so have the rest together."""
    decision, rest = opinion(search.legal, PRIOR_TEMPERATURE), 1e-20
    node.edges = reserve(decision.options * Edge.SIZE)
    clear(node.edges)
    order = allocate(decision.options)
    for at in range(len(order)):
        order[at] = -word(option_of(decision, at).chance) << 16 | at  # positive floats are ordered as their bits are
    sort(order)
    for key in order[1:]:
        rest += option_of(decision, key & 0xFFFF).chance
    for at in range(len(order)):
        edge, option = edge_of(node, at), option_of(decision, order[at] & 0xFFFF)
        edge.action, edge.prior = option.id, 1 + int(option.chance / rest * float(ONE)) if at else ONE


@native
def expand(node: Node, advised: int) -> None:
    """Give a node its edges, in random order but for the advised one, which is first."""
    legal = search.legal
    node.edges = reserve(len(legal) * Edge.SIZE)
    clear(node.edges)
    for at in range(len(legal)):
        other = edge_of(node, pick(at + 1))
        edge_of(node, at).action = other.action
        other.action = legal[at]
    for at in range(len(legal)):
        if edge_of(node, at).action == advised:
            edge_of(node, at).action = edge_of(node, 0).action
            edge_of(node, 0).action = advised


@native
def present_node() -> Node:
    """That of the actor's information set. It is NO_NODE when the set is first met, and if the arena is full."""
    if rules.is_open:
        key = combine_all(header.pause, array(CELLS, header.top - CELLS))
    else:
        key = combine(search.keys[memory[ACTOR]], memory[ACTOR])
    bucket = key & len(tree.buckets) - 1
    node = Node.at(tree.buckets[bucket])
    while node is not NO_NODE and node.key != key:
        node = Node.at(node.next)
    if node is NO_NODE:
        if has_room(Node.SIZE):
            node = new_node(key)
            node.next, tree.buckets[bucket] = tree.buckets[bucket], word(node)
        return NO_NODE
    if not len(node.edges):
        if not has_room(len(search.legal) * Edge.SIZE):
            return NO_NODE
        if rules.network and len(search.legal) > 1:
            expand_by_prior(node)
        else:
            expand(node, advice() if len(search.legal) > 1 else NO_MOVE)
    return node


@native
def select(node: Node) -> Edge:
    """The move with the highest upper confidence bound. One whose result is proved has nothing left to explore."""
    count = len(node.edges) // Edge.SIZE
    if (rules.has_strategy or rules.network) and not rules.is_open and node is not tree.root:
        count = min(count, 1 + node.visits // PATIENCE)  # progressive widening (Coulom, 2007)
    best, most = edge_of(node, 0), NONE
    if count == 1:
        return best
    if rules.network:
        reach = square_root((node.visits + 1) * C_PUCT * C_PUCT)
    else:  # the bit length stands for the logarithm
        reach = square_root((64 - leading_zeros(node.visits | 1)) * EXPLORATION * EXPLORATION)
    for at in range(tree.is_paired & (node is tree.root), count):
        edge = edge_of(node, at)
        if len(edge.exact):
            bound = proved_worth(node, edge)
        elif rules.network:  # a move that has not been tried is taken to be as good as the likeliest
            like = edge if edge.visits else edge_of(node, 0)
            bound = worth(like.lead, like.share) + reach * edge.prior // (100 * edge.visits + 100)
        elif edge.visits:
            bound = worth(edge.lead, edge.share) + reach * edge.doubt // 100
        else:
            return edge
        if bound > most:
            best, most = edge, bound
    return best


@native
def proved_worth(node: Node, edge: Edge) -> int:
    payoff = payoff_of(edge.exact, node.seat)
    return worth(payoff.lead, payoff.share)


@native
def update(node: Node, edge: Edge, payoff: Payoff) -> None:
    node.visits += 1
    edge.visits += 1
    edge.leads += payoff.lead
    edge.shares += payoff.share
    edge.lead, edge.share = edge.leads // edge.visits, edge.shares // edge.visits
    edge.doubt = square_root(max(1, ONE * ONE // edge.visits))


@native
def solve(node: Node) -> None:
    """One of its edges is proved. So is the node if all of them are, or if that one cannot be bettered."""
    best, most, are_all_proved = edge_of(node, 0), NONE, True
    for at in range(len(node.edges) // Edge.SIZE):
        edge = edge_of(node, at)
        if not len(edge.exact):
            are_all_proved = False
        elif proved_worth(node, edge) > most:
            best, most = edge, proved_worth(node, edge)
    if are_all_proved or not rules.has_scores and payoff_of(best.exact, node.seat).share == ONE:
        node.exact = best.exact
