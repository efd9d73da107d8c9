"""The position of an example: arranging the table as it is `given`, and comparing it with what is expected."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, NoReturn

from interpreter.compiler.runtime import usual_face
from interpreter.diagnostics import Diagnostic, Span, SpecError, offer
from interpreter.engine import Machine, Rules
from interpreter.engine.refusals import few
from interpreter.engine.spelling import Spellings, cuts, tidied, words
from interpreter.language import build, layout
from interpreter.language.layout import CELLS, FACES, PILES, PLACES, UNDECIDED, Data
from interpreter.language.model import Kind, Model, Zone
from interpreter.language.program import Formula
from interpreter.language.tree import Const, Contents, Expr, Stored
from interpreter.language.types import Type, describe, text_of, values_of
from interpreter.spec import Mapping, Node, Scalar, Sequence
from interpreter.spec.lookup import entries, items

_FACES = {"up": layout.UP, "down": layout.DOWN}


@dataclass(frozen=True)
class Written:
    """A piece as an example writes it."""

    kind: Kind
    face: int | None
    pile: int  # the number of its item in the zone's list
    in_brackets: bool  # whether that item is a list of its own
    span: Span


def refuse(message: str, span: Span, hint: str | None = None) -> NoReturn:
    raise SpecError(Diagnostic("bad-example", message, span, hint))


def fixed_value(game: Rules, node: Node, type: Type) -> Any:
    expr = build.check_formula(game.checker, node, type).expr
    if expr.free:
        refuse("name a player, not `me`", node.span)
    try:
        return game.compiled.formula(Formula([], expr))(game.new_data())
    except (TypeError, ZeroDivisionError) as error:
        raise game.fault(error) or error from None


def target(game: Rules, key: Scalar) -> tuple[Expr, int]:
    """The zone or variable that a key names, and its slot or cell."""
    expr = build.check_formula(game.checker, key).expr
    if not isinstance(expr, Contents | Stored) or not isinstance(expr.address, Const):
        refuse(f"`{key.text}` is not one particular zone or variable", key.span)
    return expr, expr.address.value


def one_by_one(game: Rules, key: Scalar, node: Node) -> Iterator[tuple[Scalar, Node]]:
    """Each place with what is written for it: `man: {a1: P1}` is `man[a1]: P1`."""
    families = {"score": game.model.ledger["score"], **game.model.zones, **game.model.variables}
    family, brackets, indexes = (part.strip() for part in key.text.partition("["))
    per = families[family].per if family in families else ()
    sample = "".join(f"{{{text_of(type, values_of(type)[0])}: " for type in per) + "..." + "}" * len(per)
    cure = f"write `{family}: {sample}`, or name one place in full"
    if brackets and (indexes.count(",") + 1 < len(per) or (per and isinstance(node, Mapping))):
        refuse(f"a map for `{family}` comes after its bare name, and a value after all its indexes", key.span, cure)
    if not isinstance(node, Mapping) and (brackets or not per):
        yield key, node
        return
    if not per:
        hint = offer(key.text, [name for name, each in families.items() if each.per], "Those with a `per` are")
        refuse(f"`{key.text}` is not a zone or variable with a `per`, so it takes no map", key.span, hint)

    def within(places: Node, last: Scalar, indexes: list[str]) -> Iterator[tuple[Scalar, Node]]:
        if isinstance(places, Mapping) != (len(indexes) < len(per)):
            wanted = " and then ".join(f"by {describe(type).split(' ', 1)[-1]}" for type in per)
            refuse(f"the places of `{key.text}` are listed {wanted}", places.span, cure)
        if len(indexes) == len(per):
            name = f"{key.text}[{', '.join(indexes)}]"
            yield Scalar(name, name, last.span), places
        for index, inner in entries(places):
            type = per[len(indexes)]
            yield from within(inner, index, [*indexes, text_of(type, fixed_value(game, index, type))])

    yield from within(node, key, [])


def written_pieces(game: Rules, zone: Zone, node: Node) -> list[Written]:
    kinds = [game.model.kinds[kind] for kind in zone.holds.kinds]
    spellings = Spellings((kind.text for kind in kinds), game.actions.symbols)
    found = []
    for number, item in enumerate(items(node)):
        if isinstance(item, Sequence) and not zone.piles:
            refuse(f"'{zone.name}' has no piles, so its pieces form one list", item.span)
        for each in items(item):
            if not isinstance(each, Scalar):
                refuse("a piece is written as its values, such as `red 5`", each.span)
            meant, face = _kinds_and_face(spellings, tidied(each.text), zone.holds.has_faces)
            if not meant:
                hint = offer(each.text, [kind.text for kind in kinds], "There are")
                refuse(f"there is no {zone.holds.name} '{each.text}'", each.span, hint)
            if len(meant) > 1:
                refuse(
                    f"'{each.text}' could be: {few([kinds[at].text for at in meant])}", each.span, "write it in full"
                )
            found.append(Written(kinds[meant[0]], face, number, isinstance(item, Sequence), each.span))
    return found


def _kinds_and_face(kinds: Spellings, typed: str, has_faces: bool) -> tuple[list[int], int | None]:
    if (meant := kinds.match(typed).positions) or not has_faces:
        return meant, None
    for head, rest in reversed(list(cuts(typed))):
        if (face := _FACES.get(" ".join(words(rest)))) is not None:
            return kinds.match(head).positions, face
    return [], None


def arrange(game: Rules, data: Data, given: list[tuple[Scalar, Node]]) -> None:
    """Set zones and variables. No piece is lost, and zones that are not given keep their size if they can."""
    zones: dict[int, list[Written]] = {}
    seen: set[tuple[bool, int]] = set()
    for key, node in (place for each in given for place in one_by_one(game, *each)):
        expr, address = target(game, key)
        if (isinstance(expr, Contents), address) in seen:
            refuse(f"`{key.text}` is given twice", key.span)
        seen.add((isinstance(expr, Contents), address))
        if isinstance(expr, Contents):
            zones[address] = written_pieces(game, expr.zone, node)
            if len(zones[address]) > expr.zone.capacity:
                refuse(f"`{key.text}` has room for only {expr.zone.capacity}", node.span)
        elif isinstance(expr, Stored) and (not expr.variable.builtin or expr.variable.name == "score"):
            data[CELLS][address] = points = fixed_value(game, node, expr.type)
            if expr.variable.builtin and game.model.parts:  # a score is the sum of its parts
                data[CELLS][next(iter(game.model.parts.values())).base + address - expr.variable.base] = points
        else:
            refuse(f"`{key.text}` cannot be given", key.span)
    _lay_out(game, data, zones)


def _lay_out(game: Rules, data: Data, zones: dict[int, list[Written]]) -> None:
    model, places = game.model, data[PLACES]
    loose = {piece for slot in zones for piece in data[slot]}  # taken out of the given zones, and not yet put anywhere
    for slot in zones:
        data[slot].clear()
        data[UNDECIDED][slot] = 0
    gaps: list[int] = []  # pieces that still lie in a zone which is not given, and are needed elsewhere
    chosen: dict[int, list[int]] = {slot: [] for slot in zones}
    taken: set[int] = set()
    for slot, pieces in zones.items():
        for written in pieces:
            free = [piece for piece in written.kind.pieces if piece not in taken]
            if not free:
                refuse(f"the game has only {len(written.kind.pieces)} of '{written.kind.text}'", written.span)
            piece = min(free, key=lambda piece: (piece not in loose, places[piece] != model.starts_in[piece]))
            gaps += [piece] * (piece not in loose)
            loose.discard(piece)
            taken.add(piece)
            chosen[slot].append(piece)
    for piece in sorted(gaps, key=lambda piece: places[piece] != model.starts_in[piece]):
        _withdraw(game, data, piece, loose, taken)
    for slot, numbers in chosen.items():
        for piece, written in zip(numbers, zones[slot], strict=True):
            _put(game, data, piece, slot, len(data[slot]), written.face, written.pile)
    for piece in sorted(loose):
        home = model.starts_in[piece]
        if home in zones:
            places[piece] = layout.ASIDE
            data[layout.ASIDE].append(piece)
        else:
            data[UNDECIDED][home] += game.compiled.table.zone_at[home].lazy
            _put(game, data, piece, home, 0)
    for slot in model.slots:
        game.compiled.table.tidy(data, slot)


def _put(game: Rules, data: Data, piece: int, slot: int, at: int, face: int | None = None, pile: int = 0) -> None:
    data[slot].insert(at, piece)
    data[PLACES][piece] = slot
    if data[FACES]:
        data[FACES][piece] = usual_face(game.compiled.table.zone_at[slot]) if face is None else face
    if data[PILES]:
        data[PILES][piece] = pile


def _withdraw(game: Rules, data: Data, piece: int, loose: set[int], taken: set[int]) -> None:
    """Take a piece out of its zone. Unless that is where it starts, a spare one fills its place."""
    model, slot = game.model, data[PLACES][piece]
    at, home = data[slot].index(piece), model.starts_in[piece]
    del data[slot][at]
    spares = [each for each in (*sorted(loose), *data[home]) if each not in taken and model.starts_in[each] == home]
    if slot == home or not spares:
        data[UNDECIDED][slot] -= at < data[UNDECIDED][slot]
        return
    spare = spares[0]
    if spare in loose:
        loose.remove(spare)
    else:
        _withdraw(game, data, spare, loose, taken)
    face, pile = data[FACES][piece] if data[FACES] else None, data[PILES][piece] if data[PILES] else 0
    _put(game, data, spare, slot, at, face, pile)


def difference(machine: Machine, key: Scalar, node: Node) -> str | None:
    """What a zone or variable holds, if that is not what is written."""
    game, data = machine.game, machine.data
    if key.text == "turn":
        refuse("a turn cannot be expected", key.span, "expect `actor == P2`")
    expr = build.check_formula(game.checker, key).expr
    if not isinstance(expr, Contents):
        found = machine.ask(game.node_query(key), machine.actor)
        expected = machine.ask(game.node_query(node, expr.type), machine.actor)
        return None if found == expected else shown(found)
    zone, pieces = expr.zone, data[target(game, key)[1]]
    written = written_pieces(game, zone, node)
    written = written if zone.ordered else sorted(written, key=lambda each: each.kind.index)
    same = len(pieces) == len(written) and all(
        game.model.kind_of[piece] == each.kind.index and (each.face is None or data[FACES][piece] == each.face)
        for piece, each in zip(pieces, written, strict=True)
    )
    if same and any(each.in_brackets for each in written):
        joined = [a.pile == b.pile for a, b in pairwise(written)]
        same = joined == [data[PILES][a] == data[PILES][b] for a, b in pairwise(pieces)]
    return None if same else _contents(game.model, data, zone, pieces)


def _contents(model: Model, data: Data, zone: Zone, pieces: list[int]) -> str:
    def text(piece: int) -> str:
        face = ("down" if data[FACES][piece] else "up") if zone.holds.has_faces else ""
        return f"{model.kinds[model.kind_of[piece]].text} {face}".strip()

    if zone.piles:
        return shown([[text(piece) for piece in pile] for _, pile in groupby(pieces, data[PILES].__getitem__)])
    return shown([text(piece) for piece in pieces])


def shown(value: Any) -> str:
    """A plain value as a spec would write it."""
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
