"""Split a script's flow of pieces into connected components, which can be sampled one at a time.

A *node* is a shuffle, or an unordered hidden zone from one time that it is empty to the next. Two nodes are connected
if a piece of unknown kind goes from one to the other. A dead end in one component then costs the others nothing, so the
costs of rejection sampling add up, where they would multiply.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from interpreter.knowledge.entries import is_single
from interpreter.knowledge.resampling.script import FOREVER, Enter, Leave, Part, Shuffle

Move = Shuffle | Enter | Leave


@dataclass(frozen=True)
class Component:
    """A connected part of the flow, with its stretches renumbered from 0."""

    stretches: list[int]  # the script's number for each
    masks: list[int]
    flow: list[Move]

    @cached_property
    def first_shuffle(self) -> int:
        """The index of its entry."""
        return next((move.at for move in self.flow if isinstance(move, Shuffle)), FOREVER)

    @cached_property
    def hides_chance(self) -> bool:
        """False if all that came out of its shuffles was seen, so that only choices are unknown."""
        return not all(
            is_single(self.masks[out]) for move in self.flow if isinstance(move, Shuffle) for out in move.outputs
        )

    def narrowed(self, allowed: dict[int, int]) -> Component | None:
        """The same with smaller masks for some of the script's stretches, or None if plainly nothing then fits."""
        masks = [mask & allowed.get(stretch, -1) for stretch, mask in zip(self.stretches, self.masks, strict=True)]
        for move in self.flow:
            if isinstance(move, Shuffle):
                for mask, needed in Counter(masks[out] for out in move.outputs).items():
                    if sum(masks[each] & mask != 0 for each in move.inputs) < needed:
                        return None
        return replace(self, masks=masks) if all(masks) else None


@dataclass(slots=True, eq=False)
class _Node:
    inputs: list[int] = field(default_factory=list)
    outputs: list[int] = field(default_factory=list)
    parent: _Node | None = None  # for union-find

    def root(self) -> _Node:
        node = self
        while node.parent:
            node.parent = node.parent.parent or node.parent
            node = node.parent
        return node


def split(part: Part) -> tuple[list[int], list[Component]]:
    """The kind of each stretch that has only one, and the components that decide the others."""
    node_of = _nodes(part.flow)
    nodes = list(dict.fromkeys(node_of))
    masks = _propagated(part.masks, nodes)
    source = {stretch: node for node in nodes for stretch in node.outputs if not is_single(masks[stretch])}
    for node in nodes:
        for stretch in node.inputs:
            if stretch in source and (one := source[stretch].root()) is not (other := node.root()):
                other.parent = one
    flows: dict[_Node, list[Move]] = {node.root(): [] for node in source.values()}
    for move, node in zip(part.flow, node_of, strict=True):
        if (flow := flows.get(node.root())) is not None:
            flow.append(move)
    return [mask.bit_length() - 1 for mask in masks], [_renumbered(flow, masks) for flow in flows.values()]


def _nodes(flow: list[Move]) -> list[_Node]:
    """The node of each move."""
    node_of, zones = [], dict[int, _Node]()
    for move in flow:
        if isinstance(move, Shuffle):
            node = _Node(list(move.inputs), list(move.outputs))
        else:
            node = zones[move.slot] = zones.get(move.slot) or _Node()
            (node.inputs if isinstance(move, Enter) else node.outputs).extend(move.stretches)
            if len(node.inputs) == len(node.outputs):
                del zones[move.slot]
        node_of.append(node)
    return node_of


def _propagated(given: list[int], nodes: list[_Node]) -> list[int]:
    """Constraint propagation: only a kind that went into a node comes out, and the reverse if nothing stays there."""
    masks = given.copy()
    forward = [(node.inputs, node.outputs) for node in nodes]
    backward = [(node.outputs, node.inputs) for node in reversed(nodes) if len(node.inputs) == len(node.outputs)]
    for these, those in forward + backward:
        support = 0
        for stretch in these:
            support |= masks[stretch]
        for stretch in those:
            masks[stretch] &= support
    return masks


def _renumbered(flow: list[Move], masks: list[int]) -> Component:
    numbers: dict[int, int] = {}

    def local(stretches: tuple[int, ...]) -> tuple[int, ...]:
        return tuple([numbers.setdefault(stretch, len(numbers)) for stretch in stretches])

    moves: list[Move] = []
    for move in flow:
        if isinstance(move, Shuffle):
            moves.append(Shuffle(move.at, local(move.inputs), local(move.outputs)))
        elif isinstance(move, Enter):
            moves.append(Enter(move.at, move.slot, local(move.stretches)))
        else:
            moves.append(Leave(move.at, move.slot, local(move.stretches), move.returns))
    return Component(list(numbers), [masks[stretch] for stretch in numbers], moves)
