"""The entry points of a game's search. An argument is in `registers.answer`."""

from typing import Final

from interpreter.runtime.lists import copy_items
from interpreter.runtime.registers import begin_call, registers
from interpreter.runtime.search import dealing, worlds
from interpreter.runtime.search.iterations import iterate
from interpreter.runtime.search.records import Deal, dealer, rules, search, tree
from interpreter.runtime.search.tree import expand, expand_by_prior, new_node
from interpreter.runtime.subset import native, start, word


@native
def replay() -> None:
    begin_call()
    registers.result, registers.fault = dealing.replay(), 0


@native
def list_loose() -> None:
    begin_call()
    registers.result, registers.fault = dealing.list_loose(), 0


@native
def propose() -> None:
    begin_call()
    registers.result, registers.fault = dealing.propose(registers.answer), 0


@native
def challenge() -> None:
    begin_call()
    dealing.challenge()
    registers.fault = 0


@native
def accept() -> None:
    begin_call()
    copy_items(start(dealer.kinds), dealer.proposed)
    dealer.accepted = dealer.likelihood
    registers.fault = 0


@native
def save() -> None:
    begin_call()
    registers.result, registers.fault = word(worlds.save()), 0


@native
def restore() -> None:
    begin_call()
    worlds.restore(Deal.at(registers.answer))
    registers.fault = 0


@native
def plant() -> None:
    """Make the root, given the move that a strategy advises."""
    begin_call()
    worlds.restore(tree.deals[0])
    tree.root = new_node(0)
    if rules.network:
        expand_by_prior(tree.root)
    else:
        expand(tree.root, registers.answer)
    registers.fault = 0


@native
def think() -> None:
    """Make playouts until the call's limit. The result is whether more are wanted."""
    begin_call()
    while search.work < search.limit and is_wanted():
        iterate()
    registers.result, registers.fault = is_wanted(), 0


@native
def is_wanted() -> bool:
    return tree.root.visits < tree.playouts and not len(tree.root.exact)


ENTRIES: Final = (replay, list_loose, propose, challenge, accept, save, restore, plant, think)
