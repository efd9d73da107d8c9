"""Searches of a graph: flood fill, shortest ways and the longest trail.

A graph is a list of links for each node. A link has the node it leads to in its low half, and its edge in the high.
`nodes` has 1 for each node that a way may pass through. `lengths` has the length of each edge plus 1, or 0 for an edge
that is closed. Either may be empty, which opens all.
"""

from typing import Final

from interpreter.runtime.fuel import burn
from interpreter.runtime.lists import copy_of
from interpreter.runtime.registers import NONE, allocate, zeros
from interpreter.runtime.subset import Array, Words, as_array, native, word

NODE: Final = 0xFFFFFFFF
EDGE: Final = 32


@native
def _length(lengths: Words, link: int) -> int:
    """Below 0 if the edge is closed."""
    return lengths[link >> EDGE] - 1 if len(lengths) else 1


@native
def _opened(nodes: Words, count: int) -> Words:
    if len(nodes):
        return copy_of(nodes)
    every = allocate(count)
    for node in range(count):
        every[node] = 1
    return every


@native
def _flood(graph: Array[Words], nodes: Words, lengths: Words, start: int, first: int, queue: Words) -> Words:
    """Breadth first, in the order of the lowered `region`.

    What it reaches it closes in `nodes`, and lists in `queue`, numbered from `first`.
    """
    queue[0] = start + first
    nodes[start] = 0
    done = 0
    count = 1
    while done < count:
        for link in graph[queue[done] - first]:
            node = link & NODE
            if nodes[node] and _length(lengths, link) >= 0:
                nodes[node] = 0
                queue[count] = node + first
                count += 1
        done += 1
    return queue[:count]


@native
def regions(graph: Array[Words], nodes: Words, lengths: Words, first: int) -> Words:
    """If only edges are given, a node that none of them touches is in no region."""
    unseen = _opened(nodes, len(graph))
    if len(lengths) and not len(nodes):
        for node in range(len(graph)):
            unseen[node] = 0
            for link in graph[node]:
                unseen[node] |= _length(lengths, link) >= 0
    found = allocate(len(graph))
    room = allocate(len(graph))
    count = 0
    for node in range(len(graph)):
        if unseen[node]:
            members = _flood(graph, unseen, lengths, node, first, room)
            room = room[len(members) :]
            found[count] = word(members)
            count += 1
    return found[:count]


@native
def distance(graph: Array[Words], nodes: Words, lengths: Words, start: int, goal: int, fault: int) -> int:
    """Bellman-Ford with a queue, which is a breadth-first search where all edges are of one length."""
    count = len(graph)
    passable = _opened(nodes, count)
    best = allocate(count)
    for node in range(count):
        best[node] = NONE
    waiting = zeros(count)
    queue = allocate(count)
    queue[0] = start
    best[start] = 0
    done = 0
    queued = 1
    while done < queued:
        here = queue[done % count]
        done += 1
        waiting[here] = 0
        burn(len(graph[here]), fault)
        for link in graph[here]:
            node = link & NODE
            length = _length(lengths, link)
            if length >= 0 and (best[node] == NONE or best[here] + length < best[node]):
                best[node] = best[here] + length
                if passable[node] and not waiting[node]:
                    waiting[node] = 1
                    queue[queued % count] = node
                    queued += 1
    return best[goal]


@native
def longest_trail(graph: Array[Words], nodes: Words, lengths: Words, edges: int, fault: int) -> int:
    """Backtracking from every node. At each depth it keeps the links still to try, and the one that it came by."""
    passable = _opened(nodes, len(graph))
    used = zeros(edges)
    untried = allocate(edges + 1)
    came_by = allocate(edges + 1)
    best = 0
    for start in range(len(graph)):
        untried[0] = word(graph[start])
        depth = 0
        total = 0
        while depth >= 0:
            links: Words = as_array(untried[depth])
            if len(links):
                link = links[0]
                untried[depth] = word(links[1:])
                length = _length(lengths, link)
                if length >= 0 and not used[link >> EDGE]:
                    used[link >> EDGE] = 1
                    total += length
                    best = max(best, total)
                    depth += 1
                    came_by[depth] = link
                    onward = graph[link & NODE]
                    untried[depth] = word(onward) if passable[link & NODE] else 0
                    burn(len(onward) + 1, fault)
            else:
                if depth:
                    used[came_by[depth] >> EDGE] = 0
                    total -= _length(lengths, came_by[depth])
                depth -= 1
    return best
