"""What a bare name means. A spec's own names hide the built-in ones, so that new built-ins break no spec."""

from __future__ import annotations

from typing import NoReturn

from interpreter.diagnostics import Span, suggest
from interpreter.language.checker import AlreadyReported, Checker, Scope
from interpreter.language.expressions.fitting import fit, fold, number, truth
from interpreter.language.model import Family, Variable, Zone
from interpreter.language.tree import Call, Const, Contents, Expr, Lookup, Operation, Stored, item_type
from interpreter.language.types import (
    NOTHING,
    TRUTH,
    Enum,
    Many,
    Named,
    Number,
    Piece,
    Type,
    describe,
    or_none,
    text_of,
    values_of,
)

BUILT_IN = {
    "me": "whoever takes the turn or the named action, or is being scored",
    "others": "the other players, clockwise from `me`",
    "players": "the number of players",
    "Player": "all the players: `P1`, `P2` and so on",
    "nobody": "the list of no players",
    "starter": "the player who begins this round; `set` and `roll` can change it",
    "next_player": "who has the next turn; `set` can change it",
    "round": "the number of this round, from 1",
    "decisions": "how many decisions have been made in this game",
    "score": "`score[player]`: the points of finished rounds; outside the rules, the score as it stands",
    "none": "no value",
    "true": "the truth value",
    "false": "the other truth value",
    "Boolean": "`false` and `true`",
    "Face": "`up` and `down`",
    "Direction": "`north`, `north_east` and so on, clockwise; each has its `.opposite`",
}
OUTSIDE = {
    "over": "whether the game has ended",
    "actor": "who decides now, or `none`",
    "winners": "the winning players, once it is over",
    "phase": "the name of the present phase",
    "ending": "the name of the ending that was reached, or `none`",
}
_FOREIGN = {"True": "true", "False": "false", "None": "none", "null": "none", "self": "me", "everyone": "Player"}


def resolve(checker: Checker, scope: Scope, name: str, span: Span, wanted: Type | None) -> Expr:
    """The meaning of any name but a term's."""
    model = checker.model
    if name in scope.names:
        bound = scope.names[name]
        checker.grow(bound.size, span)
        return bound.used_at(span)
    if value := wanted_value(checker, name, span, wanted):
        return value
    if family := family_named(checker, scope, name):
        return place(checker, family, [], span)
    if declared := checker.declared.get(name):
        checker.used.add(declared.span)
        if name in model.options:
            setting = model.options[name]
            return truth(setting, span) if isinstance(setting, bool) else number(setting, span)
        if name in model.enums:
            return every(model.enums[name], span)
        if name in model.piece_types and name not in checker.broken:
            pieces = model.piece_types[name].pieces
            return Const(Many(Piece(model.piece_types[name]), len(pieces), distinct=True), span, tuple(pieces))
        if name in checker.broken:
            raise AlreadyReported
        if declared.kind == "graph":
            checker.fail("wrong-type", f"'{name}' is a graph", span, f"ask it for `neighbours({name}, node)`")
        checker.fail("not-constant", f"the {declared.kind} '{name}' is not known yet when this is worked out", span)
    if enums := checker.values.get(name):
        if len(enums) > 1:
            message = f"'{name}' is a value of both {enums[0].name} and {enums[1].name}, and nothing here says which"
            checker.fail("ambiguous-name", message, span, "compare it with something of its type, or rename one")
        return Const(Named(enums[0]), span, enums[0].positions[name])
    return _built_in(checker, scope, name, span) or _unknown(checker, scope, name, span, wanted)


def wanted_value(checker: Checker, name: str, span: Span, wanted: Type | None) -> Const | None:
    """The value of this name in the enum that is expected, unless a variable of that type has the name."""
    if wanted is None or not isinstance(type := item_type(wanted), Named) or name not in type.enum.positions:
        return None
    variable = checker.model.variables.get(name)
    if variable and or_none(variable.type, False) == Named(type.enum):
        return None
    return Const(Named(type.enum), span, type.enum.positions[name])


def every(enum: Enum, span: Span) -> Const:
    return Const(Many(Named(enum), len(enum.values), distinct=True), span, tuple(range(len(enum.values))))


def family_named(checker: Checker, scope: Scope, name: str) -> Family | None:
    """The zone or variable of this name, if that is what it means here."""
    if name in scope.names:
        return None
    if declared := checker.declared.get(name):
        checker.used.add(declared.span)
        of_pieces = (variable for variable in checker.model.piece_variables if variable.name == name)
        return checker.model.zones.get(name) or checker.model.variables.get(name) or next(of_pieces, None)
    if name not in checker.values and (name in BUILT_IN or (name in OUTSIDE and scope.setting != "rules")):
        return checker.model.ledger.get(name)
    return None


def place(checker: Checker, family: Family, indexes: list[Expr], span: Span) -> Expr:
    """One zone or variable of a family."""
    if isinstance(family, Variable) and family.sort:
        if len(indexes) != 1:
            message = f"there is one '{family.name}' for each {family.sort.name}"
            checker.fail("wrong-index", message, span, f"say which, as in `{family.name}[{family.sort.name.lower()}]`")
        piece = fit(checker, indexes[0], Piece(family.sort), f"the index of '{family.name}'")
        cell = Call(Number(0, family.addresses.stop), span, "own cell", [piece, number(family.cell_of(0), span)])
        return Stored(family.type, span, family, cell)
    if len(indexes) != len(family.per):
        kinds = " and ".join(describe(type).split(" ", 1)[-1] for type in family.per)
        sample = ", ".join("me" if t == checker.model.player else text_of(t, values_of(t)[0]) for t in family.per)
        if not family.per:
            checker.fail("wrong-index", f"there is only one '{family.name}'", span, "leave out the brackets")
        hint = f"say which, as in `{family.name}[{sample}]`"
        checker.fail("wrong-index", f"there is one '{family.name}' for each {kinds}", span, hint)
    address = _address(checker, family, indexes, span)
    if isinstance(family, Zone):
        type = Many(Piece(family.holds), family.capacity, distinct=True)
        return Contents(type, span, family, address, tuple(indexes))
    assert isinstance(family, Variable)
    return Stored(family.type, span, family, address)


def _address(checker: Checker, family: Family, indexes: list[Expr], span: Span) -> Expr:
    base, stride = family.base, len(family.addresses)
    type = Number(0, family.addresses.stop)  # of every partial sum too, as nothing reads their bounds
    terms: list[Expr] = []
    for per, written in zip(family.per, indexes, strict=True):
        index = written if written.type == per else fit(checker, written, per, f"an index of '{family.name}'")
        values = values_of(per)
        stride //= len(values)
        base -= stride * values[0]
        if isinstance(index, Const):
            base += stride * index.value
        else:
            terms.append(index if stride == 1 else Operation(type, span, "*", [index, number(stride, span)]))
    address: Expr = number(base, span)
    for term in terms:
        address = Operation(type, span, "+", [address, term])
    return address


def kept(checker: Checker, name: str, span: Span, *indexes: Expr) -> Stored:
    """A reference to one of the interpreter's own variables, in `model.ledger`."""
    found = place(checker, checker.model.ledger[name], list(indexes), span)
    assert isinstance(found, Stored)
    return found


def me_of(checker: Checker, scope: Scope, span: Span) -> Expr:
    if scope.me is None:
        hint = "`me` is known in turns, actions and score parts; here, go over the players with `for player in Player`"
        checker.fail("no-player", "it is nobody's turn here, so there is no `me`", span, hint)
    return scope.me.used_at(span)


def _built_in(checker: Checker, scope: Scope, name: str, span: Span) -> Expr | None:
    player, count = checker.model.player, checker.model.players
    match name:
        case "me":
            return me_of(checker, scope, span)
        case "others":
            table = tuple(tuple((seat + on) % count for on in range(1, count)) for seat in range(count))
            type = Many(player, count - 1, distinct=True)
            return fold(checker, Lookup(type, span, table, me_of(checker, scope, span)))
        case "players":
            return number(count, span)
        case "nobody":
            return Const(Many(player, 0, distinct=True), span, ())
        case "none":
            return Const(NOTHING, span, None)
        case "true" | "false":
            return truth(name == "true", span)
        case "Boolean":
            return Const(Many(TRUTH, 2, distinct=True), span, (False, True))
    for enum in (player.enum, checker.builtin_enums["Face"], checker.builtin_enums["Direction"]):
        if name == enum.name:
            return every(enum, span)
        if name in enum.positions:
            return Const(Named(enum), span, enum.positions[name])
    return None


def _unknown(checker: Checker, scope: Scope, name: str, span: Span, wanted: Type | None) -> NoReturn:
    sought = item_type(wanted) if wanted else None
    expected = sought.enum.values if isinstance(sought, Named) else ()
    known = [*scope.names, *expected, *checker.declared, *checker.values, *BUILT_IN]
    nearest = _FOREIGN.get(name) or suggest(name, known + ([] if scope.setting == "rules" else list(OUTSIDE)))
    hint = f"did you mean '{nearest}'?" if nearest else None
    if name[0] == "P" and name[1:].isdigit():
        hint = f"this game has {checker.model.players} players"
    elif name == "inherited":
        hint = (
            "in a house rule or a variant it is what this key held before, and among steps it goes in `call: inherited`"
        )
    elif name in OUTSIDE:
        hint = f"the rules cannot read '{name}': it is for examples, invariants, measures and strategies"
    elif name in checker.procedures:
        hint = f"'{name}' is a procedure: run it with `call: {name}`"
    elif scope.calls and not nearest and scope.calls[-1].kind in ("term", "procedure"):
        hint = f"'{scope.calls[-1].name}' knows only its own parameters: pass it in"
    elif wanted and 0 < len(expected) <= 15:
        hint = f"{hint or ''} A{describe(item_type(wanted))[1:]} is one of: {', '.join(expected)}".strip()
    checker.fail("unknown-name", f"nothing is called '{name}'", span, hint)
