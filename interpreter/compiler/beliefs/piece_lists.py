"""Two analyses of the lists of pieces in an expression."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from interpreter.language import tree
from interpreter.language.tree import Call, Clause, Each, Expr, Let, Local, Read, tells_copies_apart
from interpreter.language.types import Many, Piece, Type

BY_KIND = "by kind"  # the name of the built-in that is `picture.by_kind`


def over_kinds(call: Call) -> Call:
    """If a total depends only on how many pieces of each kind a list has: the same total, taken over `BY_KIND`."""
    if call.name not in ("len", "count", "sum", "any", "all", "min", "max"):
        return call
    args = [_by_kind(arg, counted=call.name == "len") for arg in call.args]
    return call if args == call.args else replace(call, args=args)


def _by_kind(items: Expr, *, counted: bool) -> Expr:
    if isinstance(items, Let):
        body = _by_kind(items.body, counted=counted)
        return items if body is items.body else replace(items, body=body)
    if not isinstance(items, Each) or not (piece := items.clauses[0].local) or not isinstance(piece.type, Piece):
        return items
    first, *rest = items.clauses
    is_itself = isinstance(items.element, Read) and items.element.local is piece
    uses = [*(clause.expr for clause in rest), *([] if counted and is_itself else [items.element])]
    if (is_itself and not counted) or any(tells_copies_apart(each, piece) for each in uses):
        return items
    return replace(items, clauses=[Clause(piece, Call(first.expr.type, first.expr.span, BY_KIND, [first.expr])), *rest])


class Provenance:
    """Tells pieces on the table from those that come from a constant, such as the list of all cards."""

    def __init__(self) -> None:
        self._sources: dict[Local, set[Expr]] = defaultdict(set)

    def add(self, whole: Expr) -> None:
        for node in whole.walk():
            if isinstance(node, Let):
                self._sources[node.local].add(node.value)
            for clause in node.clauses if isinstance(node, Each) else ():
                if clause.local:
                    self._sources[clause.local].add(clause.expr)

    def is_constant(self, pieces: Expr) -> bool:
        match pieces:
            case tree.Contents():
                return False
            case Read(local=local):
                return local in self._sources and all(map(self.is_constant, self._sources[local]))
            case Let(body=result) | Each(element=result):
                return self.is_constant(result)
            case Call(name="most" | "least" | "ranked", args=[Each(clauses=[first, *_])]):
                return self.is_constant(first.expr)
        return all(self.is_constant(part) for part in pieces.parts if _has_pieces(part.type))


def _has_pieces(type: Type) -> bool:
    return _has_pieces(type.item) if isinstance(type, Many) else isinstance(type, Piece)
