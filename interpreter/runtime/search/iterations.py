"""One playout: determinize, select, expand, simulate and back up."""

from typing import Final

from interpreter.language import ledger
from interpreter.runtime.play import DECISIONS
from interpreter.runtime.registers import CELLS, OVER, header
from interpreter.runtime.search.hashing import combine
from interpreter.runtime.search.payoffs import judge, payoff_of
from interpreter.runtime.search.records import Edge, Result, Step, has_room, rules, search, tree
from interpreter.runtime.search.rollouts import goes_on, is_past, roll_out
from interpreter.runtime.search.tree import NO_NODE, edge_of, present_node, select, solve, update
from interpreter.runtime.search.worlds import kept, restore, witnessed_step
from interpreter.runtime.subset import Words, memory, native, start

HORIZON: Final = 1000  # decisions, after which a playout is judged by the scores as they stand
LONGEST: Final = 200_000_000  # work, after which it is too
DEEPEST: Final = 200  # steps in the tree


@native
def enter_world(number: int) -> None:
    """Every first move meets the same series of deals and of luck (common random numbers), so that luck cancels out."""
    restore(tree.deals[number % len(tree.deals)])
    search.luck = combine(tree.seed, number)
    if not search.keeps_chance:
        header.seed = combine(search.luck, 0)
    header.manual, header.tracing = False, (not rules.is_open) | (len(rules.trackers) > 0)
    search.round, search.horizon = memory[CELLS + ledger.ROUND], memory[DECISIONS] + HORIZON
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
    enter_world(edge.visits)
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
    roll_out()
    judge(is_past())
    back_up(depth, tree.payoffs, kept(tree.payoffs) if is_proved else exact)


@native
def back_up(depth: int, payoffs: Words, exact: Words) -> None:
    """`exact` is what the end of the path is proved to give, or else empty."""
    if (tree.root.visits + 1) * Result.SIZE <= len(tree.results):
        result, own = Result.at(start(tree.results) + tree.root.visits * Result.SIZE), payoff_of(payoffs, search.me)
        result.edge, result.lead, result.share = step_at(0).edge, own.lead, own.share
    for at in range(depth - 1, -1, -1):
        step = step_at(at)
        update(step.node, step.edge, payoff_of(payoffs, step.node.seat))
        if len(exact) and step.is_certain:
            step.edge.exact = exact
            solve(step.node)
            exact = step.node.exact
        else:
            exact = exact[:0]
