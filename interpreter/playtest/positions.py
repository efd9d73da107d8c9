"""The position of an example: arranging the table as it is `given`, and comparing it with what is expected."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, NoReturn

from interpreter.diagnostics import Diagnostic, Span, SpecError, offer
from interpreter.engine import Machine, Rules
from interpreter.engine.refusals import few
from interpreter.engine.spelling import Spellings, cuts, tidied, words
from interpreter.engine.table import Table
from interpreter.language import build, ledger
from interpreter.language.model import Kind, Model, Variable, Zone
from interpreter.language.program import Formula
from interpreter.language.tree import Const, Contents, Expr, Stored
from interpreter.language.types import Type, describe, text_of, values_of
from interpreter.spec import Mapping, Node, Scalar, Sequence
from interpreter.spec.lookup import entries, items

_FACES = {"up": ledger.UP, "down": ledger.DOWN}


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
    if isinstance(expr, Const):
        return expr.value
    return game.compiled.formulas([Formula([], expr)])[0](Machine(game).block)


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


def arrange(game: Rules, table: Table, given: list[tuple[Scalar, Node]]) -> None:
    """Set zones and variables. No piece is lost, and zones that are not given keep their size if they can."""
    zones: dict[int, list[Written]] = {}
    seen: set[tuple[bool, int]] = set()
    of_pieces = {variable.name: variable for variable in game.model.piece_variables}
    for key, node in (place for each in given if each[0].text not in of_pieces for place in one_by_one(game, *each)):
        expr, address = target(game, key)
        if (isinstance(expr, Contents), address) in seen:
            refuse(f"`{key.text}` is given twice", key.span)
        seen.add((isinstance(expr, Contents), address))
        if isinstance(expr, Contents):
            zones[address] = written_pieces(game, expr.zone, node)
            if len(zones[address]) > expr.zone.capacity:
                refuse(f"`{key.text}` has room for only {expr.zone.capacity}", node.span)
        elif isinstance(expr, Stored) and (not expr.variable.builtin or expr.variable.name == "score"):
            table.cells[address] = points = fixed_value(game, node, expr.type)
            if expr.variable.builtin and game.model.parts:  # a score is the sum of its parts
                table.cells[next(iter(game.model.parts.values())).base + address - expr.variable.base] = points
        else:
            refuse(f"`{key.text}` cannot be given", key.span)
    before = list(table.places)
    _lay_out(game, table, zones)
    for variable in of_pieces.values():
        for piece in variable.sort.pieces if variable.sort else ():
            if table.places[piece] in zones or table.places[piece] != before[piece]:
                table.cells[variable.cell_of(piece)] = variable.start
    for key, node in given:
        if key.text in of_pieces:
            _mark(game, table, of_pieces[key.text], node)


def _mark(game: Rules, table: Table, variable: Variable, node: Node) -> None:
    """`damage: {table: [0, 2]}` gives a value to each piece of a zone."""
    cure = f"write `{variable.name}: {{ZONE: [a value for each piece]}}`"
    if not isinstance(node, Mapping):
        refuse(f"`{variable.name}` is a variable of pieces", node.span, cure)
    for key, values in entries(node):
        zone, slot = target(game, key)
        if not isinstance(zone, Contents) or zone.zone.holds is not variable.sort or not zone.zone.can_be_open:
            refuse(f"no piece of `{key.text}` can have a `{variable.name}`", key.span, cure)
        if len(items(values)) != len(table.zones[slot]):
            refuse(f"`{key.text}` holds {len(table.zones[slot])}, and each needs a value", values.span)
        for piece, written in zip(table.zones[slot], items(values), strict=True):
            value = table.cells[variable.cell_of(piece)] = fixed_value(game, written, variable.type)
            if value != variable.start and zone.zone.holds.has_faces and table.faces[piece] == ledger.DOWN:
                refuse("this piece lies face down, so its variables are as they start", written.span)


def _lay_out(game: Rules, table: Table, zones: dict[int, list[Written]]) -> None:
    model, places = game.model, table.places
    loose = {
        piece for slot in zones for piece in table.zones[slot]
    }  # taken out of the given zones, and not yet put anywhere
    for slot in zones:
        table.zones[slot].clear()
        table.undecided[slot] = 0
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
        _withdraw(game, table, piece, loose, taken)
    for slot, numbers in chosen.items():
        for piece, written in zip(numbers, zones[slot], strict=True):
            _put(game, table, piece, slot, len(table.zones[slot]), written.face, written.pile)
    for piece in sorted(loose):
        home = model.starts_in[piece]
        if home in zones:
            places[piece] = ledger.ASIDE
            table.zones[ledger.ASIDE].append(piece)
        else:
            table.undecided[home] += _zone_at(model, home).lazy
            _put(game, table, piece, home, 0)
    for slot in model.slots:
        unordered = table.undecided[slot] if _zone_at(model, slot).ordered else len(table.zones[slot])
        table.zones[slot][:unordered] = sorted(table.zones[slot][:unordered])


def _zone_at(model: Model, slot: int) -> Zone:
    return model.zones[model.slots[slot].family.name]


def _put(game: Rules, table: Table, piece: int, slot: int, at: int, face: int | None = None, pile: int = 0) -> None:
    table.zones[slot].insert(at, piece)
    table.places[piece] = slot
    if table.faces:
        table.faces[piece] = _zone_at(game.model, slot).usual_face if face is None else face
    if table.piles:
        table.piles[piece] = pile


def _withdraw(game: Rules, table: Table, piece: int, loose: set[int], taken: set[int]) -> None:
    """Take a piece out of its zone. Unless that is where it starts, a spare one fills its place."""
    model, slot = game.model, table.places[piece]
    at, home = table.zones[slot].index(piece), model.starts_in[piece]
    del table.zones[slot][at]
    spares = [
        each for each in (*sorted(loose), *table.zones[home]) if each not in taken and model.starts_in[each] == home
    ]
    if slot == home or not spares:
        table.undecided[slot] -= at < table.undecided[slot]
        return
    spare = spares[0]
    if spare in loose:
        loose.remove(spare)
    else:
        _withdraw(game, table, spare, loose, taken)
    face, pile = table.faces[piece] if table.faces else None, table.piles[piece] if table.piles else 0
    _put(game, table, spare, slot, at, face, pile)


def difference(machine: Machine, key: Scalar, node: Node) -> str | None:
    """What a zone or variable holds, if that is not what is written."""
    game, table = machine.game, machine.table()
    if key.text == "turn":
        refuse("a turn cannot be expected", key.span, "expect `actor == P2`")
    expr = build.check_formula(game.checker, key).expr
    if not isinstance(expr, Contents):
        found = machine.ask(game.node_query(key), machine.actor)
        expected = machine.ask(game.node_query(node, expr.type), machine.actor)
        return None if found == expected else shown(found)
    zone, pieces = expr.zone, table.zones[target(game, key)[1]]
    written = written_pieces(game, zone, node)
    written = written if zone.ordered else sorted(written, key=lambda each: each.kind.index)
    same = len(pieces) == len(written) and all(
        game.model.kind_of[piece] == each.kind.index and (each.face is None or table.faces[piece] == each.face)
        for piece, each in zip(pieces, written, strict=True)
    )
    if same and any(each.in_brackets for each in written):
        joined = [a.pile == b.pile for a, b in pairwise(written)]
        same = joined == [table.piles[a] == table.piles[b] for a, b in pairwise(pieces)]
    return None if same else _contents(game.model, table, zone, pieces)


def _contents(model: Model, table: Table, zone: Zone, pieces: list[int]) -> str:
    def text(piece: int) -> str:
        face = ("down" if table.faces[piece] else "up") if zone.holds.has_faces else ""
        return f"{model.kinds[model.kind_of[piece]].text} {face}".strip()

    if zone.piles:
        return shown([[text(piece) for piece in pile] for _, pile in groupby(pieces, table.piles.__getitem__)])
    return shown([text(piece) for piece in pieces])


def shown(value: Any) -> str:
    """A plain value as a spec would write it."""
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
