"""One playout: determinize, select, expand, simulate and back up."""

from typing import Final

from interpreter.language import ledger
from interpreter.runtime.play import DECISIONS
from interpreter.runtime.registers import CELLS, OVER, allocate, header
from interpreter.runtime.search.hashing import combine
from interpreter.runtime.search.leaves import evaluate
from interpreter.runtime.search.payoffs import payoff_of, rescale
from interpreter.runtime.search.records import WORLDS, Edge, Payoff, Result, Step, has_room, rules, search, tree
from interpreter.runtime.search.rollouts import goes_on
from interpreter.runtime.search.tree import NO_NODE, edge_of, present_node, select, solve, update
from interpreter.runtime.search.worlds import kept, restore, witnessed_step
from interpreter.runtime.subset import Words, memory, native, start

LONGEST: Final = 200_000_000  # work, after which a playout is judged as it stands
DEEPEST: Final = 200  # steps in the tree


@native
def enter_world(number: int) -> None:
    """Every first move meets the same series of deals and of luck (common random numbers), so that luck cancels out."""
    restore(tree.deals[number % len(tree.deals)])
    search.luck = combine(tree.seed, number)
    if not search.keeps_chance:
        header.seed = combine(search.luck, 0)
    header.manual, header.tracing = False, (not rules.is_open) | (len(rules.trackers) > 0)
    search.round, search.began = memory[CELLS + ledger.ROUND], memory[DECISIONS]
    search.cutoff = search.work + LONGEST


@native
def first_edge() -> Edge:
    """The advised move keeps up with every other, since they are compared with it world by world."""
    edge, advised = select(tree.root), edge_of(tree.root, 0)
    return advised if tree.advised and advised.visits <= edge.visits and not len(advised.exact) else edge


@native
def step_at(depth: int) -> Step:
    return Step.at(start(tree.path) + depth * Step.SIZE)


@native
def iterate() -> None:
    node, edge, depth = tree.root, first_edge(), 0
    enter_world(edge.visits % WORLDS if tree.is_paired else edge.visits)
    while True:
        step, draws, exact = step_at(depth), header.draws, edge.exact
        step.node, step.edge, step.is_certain = node, edge, True
        depth += 1
        if len(exact):
            break
        witnessed_step(edge.action)
        step.is_certain = rules.is_open & (header.draws == draws)
        node = present_node() if depth < DEEPEST and goes_on() else NO_NODE
        if node is NO_NODE:
            break
        exact = node.exact
        if len(exact):
            break
        edge = select(node)
    if len(exact):
        back_up(depth, exact, exact)
        return
    is_proved = step.is_certain and header.pause == OVER and has_room(len(tree.payoffs))
    evaluate()
    rescale(payoff_of(tree.payoffs, search.me).lead)
    back_up(depth, tree.payoffs, kept(tree.payoffs) if is_proved else exact)


@native
def gain(edge: Edge, payoff: Payoff) -> Payoff:
    """How much better a first move has done than the advised one did in the same world."""
    baseline, found = payoff_of(tree.baselines, edge.visits % WORLDS), payoff_of(allocate(Payoff.SIZE), 0)
    if edge is edge_of(tree.root, 0):
        baseline.lead, baseline.share = payoff.lead, payoff.share
    found.lead, found.share = payoff.lead - baseline.lead, payoff.share - baseline.share
    return found


@native
def back_up(depth: int, payoffs: Words, exact: Words) -> None:
    """`exact` is what the end of the path is proved to give, or else empty."""
    own = payoff_of(payoffs, search.me)
    if tree.is_paired:
        own = gain(step_at(0).edge, own)
    if (tree.root.visits + 1) * Result.SIZE <= len(tree.results):
        result = Result.at(start(tree.results) + tree.root.visits * Result.SIZE)
        result.edge, result.lead, result.share = step_at(0).edge, own.lead, own.share
    for at in range(depth - 1, -1, -1):
        step = step_at(at)
        update(step.node, step.edge, payoff_of(payoffs, step.node.seat) if at else own)
        if len(exact) and step.is_certain:
            step.edge.exact = exact
            solve(step.node)
            exact = step.node.exact
        else:
            exact = exact[:0]
