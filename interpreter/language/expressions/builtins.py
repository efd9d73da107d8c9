"""The built-in functions: one table gives each its type and its line in the manual."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import comb

from interpreter.diagnostics import Span, counted, limits
from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions.fitting import (
    bounded,
    fit,
    mismatch,
    need_list,
    need_number,
    need_pieces,
    need_truth,
    number,
    propagate_errors,
)
from interpreter.language.syntax import Syntax
from interpreter.language.tree import Call, Clause, Const, Contents, Each, Expr, Local, Lookup, Read, item_type, most
from interpreter.language.types import (
    NOTHING,
    RATIO,
    TRUTH,
    UNKNOWN,
    Many,
    Named,
    Number,
    Piece,
    Type,
    describe,
    has_order,
    is_blank,
    item_or_none,
    join,
    may_be_none,
    or_none,
    values_of,
)


@dataclass(frozen=True)
class Site:
    """One use of a built-in."""

    checker: Checker
    scope: Scope
    name: str
    written: list[Syntax]
    span: Span
    argument: Callable[[Syntax, Type | None, bool], Expr]

    def arg(self, at: int, wanted: Type | None = None, *, folded: bool = True) -> Expr:
        return self.argument(self.written[at], wanted, folded)

    def args(self) -> list[Expr]:
        found = [self.arg(at) for at in range(len(self.written))]
        propagate_errors(*found)
        return found

    def call(self, type: Type, *args: Expr) -> Call:
        return Call(type, self.span, self.name, list(args))


@dataclass(frozen=True)
class Builtin:
    usage: str
    summary: str
    arity: range
    typed: Callable[[Site], Expr]

    def check(self, site: Site) -> Expr:
        if len(site.written) not in self.arity:
            message = f"'{site.name}' does not take {counted(len(site.written), 'value')}"
            site.checker.fail("wrong-arguments", message, site.span, f"it is used as `{self.usage}`")
        return self.typed(site)


BUILTINS: dict[str, Builtin] = {}
Typer = Callable[[Site], Expr]


def builtin(usage: str, summary: str) -> Callable[[Typer], Typer]:
    """Enter a built-in. In its usage, an argument in square brackets may be left out."""
    name, params = usage.rstrip(")").split("(")
    count = params.count(",") + 1
    arity = range(1, limits.EXPRESSION_LENGTH) if "..." in params else range(count - params.count("["), count + 1)

    def register(typed: Typer) -> Typer:
        BUILTINS[name] = Builtin(usage, summary, arity, typed)
        return typed

    return register


@builtin("len(list)", "how many items it has")
def _len(site: Site) -> Expr:
    (items,) = site.args()
    return site.call(Number(0, need_list(site.checker, items).most), items)


@builtin("all(conditions)", "whether every one is true; `true` for an empty list")
@builtin("any(conditions)", "whether at least one is true")
@builtin("count(conditions)", "how many are true")
def _truths(site: Site) -> Expr:
    (items,) = site.args()
    type = need_list(site.checker, items)
    if type.item not in (TRUTH, UNKNOWN):
        hint = "count the items of a list with `len`" if site.name == "count" else None
        raise mismatch(site.checker, items, "a list of conditions", hint)
    return site.call(Number(0, type.most) if site.name == "count" else TRUTH, items)


@builtin("sum(numbers)", "their total")
def _sum(site: Site) -> Expr:
    (items,) = site.args()
    type = need_list(site.checker, items)
    if type.item == RATIO:
        return site.call(RATIO, items)
    item = Number(0, 0) if type.item == UNKNOWN else type.item
    if not isinstance(item, Number):
        raise mismatch(site.checker, items, "a list of numbers", "use `count`" if item == TRUTH else None)
    return bounded(site.checker, site.call(Number(min(0, item.low * type.most), max(0, item.high * type.most)), items))


def _need_order(site: Site, expr: Expr, type: Type) -> None:
    if not has_order(type) and type != UNKNOWN:
        hint = "use numbers, the values of an enum, or lists of either"
        raise mismatch(site.checker, expr, "something that has an order", hint)


@builtin("max(a, ...)", "the greatest of any values and lists; `none` if there is nothing")
@builtin("min(a, ...)", "the least of any values and lists; `none` if there is nothing")
def _extreme(site: Site) -> Expr:
    args = site.args()
    type: Type = UNKNOWN
    for arg in args:
        _need_order(site, arg, item_type(arg.type))
        if (joined := join(type, item_type(arg.type))) is None:
            raise mismatch(site.checker, arg, describe(type))
        type = joined
    singles = [arg.type for arg in args if not isinstance(arg.type, Many)]
    for single in singles:
        if isinstance(type, Number) and isinstance(single, Number):
            low, high = max(type.low, single.low), min(type.high, single.high)
            type = Number(low, type.high) if site.name == "max" else Number(type.low, high)
    return site.call(NOTHING if type == UNKNOWN else or_none(type, not singles), *args)


@builtin("abs(number)", "its distance from 0")
def _abs(site: Site) -> Expr:
    (value,) = site.args()
    if value.type == RATIO:
        return site.call(RATIO, value)
    type = need_number(site.checker, value)
    return site.call(Number(max(0, type.low, -type.high), max(-type.low, type.high)), value)


@builtin("only(list)", "its item if it has exactly one, else `none`")
@builtin("top(list, [n])", "its last item, or `none`; with `n`, a list of up to that many, topmost first")
@builtin("first(list, [n])", "its first item, or `none`; with `n`, a list of up to that many")
def _pick(site: Site) -> Expr:
    items, *count = site.args()
    type = need_list(site.checker, items)
    if site.name == "top" and isinstance(items, Contents) and not items.zone.ordered:
        hint = "take one with `first`, or leave out `ordered: false`"
        site.checker.fail("unordered-zone", f"'{items.zone.name}' has no order, so it has no top", site.span, hint)
    if count:
        high = need_number(site.checker, count[0]).high
        return site.call(replace(type, most=max(0, min(type.most, high))), items, *count)
    return site.call(item_or_none(type), items)


@builtin(
    "ranked(value for x in list)", "the list of all `x`, from the least value to the greatest; equals keep their order"
)
@builtin("least(value for x in list)", "the list of those `x` whose value is least")
@builtin("most(value for x in list)", "the list of those `x` whose value is greatest")
def _best(site: Site) -> Expr:
    ranked = site.arg(0, folded=False)
    propagate_errors(ranked)
    if is_blank(ranked.type):
        return ranked
    if not isinstance(ranked, Each) or site.written[0].kind != "each":
        usage = BUILTINS[site.name].usage
        site.checker.fail("wrong-arguments", f"'{site.name}' needs a `for`", site.span, f"it is used as `{usage}`")
    _need_order(site, ranked.element, ranked.element.type)
    source, type = need_list(site.checker, ranked.clauses[0].expr), need_list(site.checker, ranked)
    return site.call(Many(source.item, type.most, source.distinct and type.most == source.most), ranked)


@builtin("distinct(list)", "its items without repeats")
def _distinct(site: Site) -> Expr:
    (items,) = site.args()
    type = need_list(site.checker, items)
    variety = len(values_of(type.item)) + may_be_none(type.item) if isinstance(type.item, Number | Named) else type.most
    return site.call(Many(type.item, min(type.most, variety), distinct=True), items)


@builtin("sorted(list)", "its numbers, named values or lists, lowest first")
def _sorted(site: Site) -> Expr:
    (items,) = site.args()
    item = need_list(site.checker, items).item
    _need_order(site, items, item)
    if isinstance(item, Many):
        each = Read(item, site.span, Local("item", item))
        return Call(items.type, site.span, "ranked", [Each(items.type, site.span, [Clause(each.local, items)], each)])
    return site.call(items.type, items)


@builtin("reversed(list)", "its items from the last to the first")
def _reversed(site: Site) -> Expr:
    (items,) = site.args()
    need_list(site.checker, items)
    return site.call(items.type, items)


@builtin("clockwise(player)", "all the players, beginning with this one")
def _clockwise(site: Site) -> Expr:
    player, count = site.checker.model.player, site.checker.model.players
    first = fit(site.checker, site.arg(0, player), player, "the player")
    table = tuple(tuple((seat + on) % count for on in range(count)) for seat in range(count))
    return Lookup(Many(player, count, distinct=True), site.span, table, first)


@builtin("next(value, [n])", "the player to the left, or the value after it in its enum, going round; or `n` on")
def _next(site: Site) -> Expr:
    value, *steps = site.args()
    if not isinstance(value.type, Named):
        raise mismatch(site.checker, value, "a player or a value of an enum")
    step = steps[0] if steps else number(1, site.span)
    need_number(site.checker, step)
    type, count = Named(value.type.enum), len(value.type.enum.values)
    if isinstance(step, Const) and step.value is not None and count <= limits.PLAYERS:
        return Lookup(type, site.span, tuple((at + step.value) % count for at in range(count)), value)
    return site.call(type, value, step, number(count, site.span))


@builtin("subsets(list, [sizes])", "every selection of its values or pieces, of one size or of a range of sizes")
def _subsets(site: Site) -> Expr:
    items, *given = site.args()
    type = need_list(site.checker, items)
    if isinstance(type.item, Piece) and not type.item.optional:
        any_size = Const(Many(Number(0, type.most), type.most + 1), site.span, tuple(range(type.most + 1)))
        if given and not isinstance(item_type(given[0].type), Number):
            raise mismatch(site.checker, given[0], "a number or a range")
        return selections(items, given[0] if given else any_size, site.span)
    if not isinstance(type.item, Number | Named) or type.item.optional:
        raise mismatch(site.checker, items, "a list of numbers, of named values or of pieces")
    if len(values_of(type.item)) > limits.SUBSET:
        site.checker.fail("limit", f"subsets are of at most {limits.SUBSET} possible values", items.span)
    room = min(type.most, len(values_of(type.item)))
    sizes = given[0] if given else Const(Many(Number(0, room), room + 1), site.span, tuple(range(room + 1)))
    if not isinstance(size := item_type(sizes.type), Number):
        raise mismatch(site.checker, sizes, "a number or a range")
    count = sum(comb(room, each) for each in range(max(0, size.low), min(room, size.high) + 1))
    return site.call(Many(Many(type.item, max(0, min(room, size.high)), True), count, distinct=True), items, sizes)


def selections(pieces: Expr, sizes: Expr, span: Span) -> Expr:
    """`subsets` of pieces, which keep their order and are not listed unless they have to be."""
    size, room = item_type(sizes.type), most(pieces)
    assert isinstance(size, Number)
    high = max(0, min(room, size.high))
    count = sum(comb(room, each) for each in range(min(high, 64) + 1))
    type = Many(Many(item_type(pieces.type), high), min(count, limits.WORK))  # the fuel runs out before that
    return Call(type, span, "selections", [pieces, sizes])


@builtin("owner(piece)", "the player in whose zone it lies, or `none`")
def _owner(site: Site) -> Expr:
    (piece,) = site.args()
    need_pieces(site.checker, piece, single=True)
    return owner_of(site.checker, piece, site.span)


def slot_of(checker: Checker, piece: Expr) -> Expr:
    return Call(Number(0, max(checker.model.slots, default=0)), piece.span, "slot", [piece])


def owner_of(checker: Checker, piece: Expr, span: Span) -> Expr:
    owners = (None, *(place.owner for place in checker.model.slots.values()))  # the first slot is the interpreter's
    return Lookup(or_none(checker.model.player), span, owners, slot_of(checker, piece))


@builtin("top_pile(zone)", "the pieces of the pile that was laid last, in a zone with `piles`")
def _top_pile(site: Site) -> Expr:
    (zone,) = site.args()
    if not isinstance(zone, Contents) or not zone.zone.piles:
        raise mismatch(site.checker, zone, "a zone with `piles: true`")
    return site.call(zone.type, zone)


@builtin("face(piece)", "`up` or `down`")
def _face(site: Site) -> Expr:
    (piece,) = site.args()
    need_pieces(site.checker, piece, single=True).of.has_faces = True
    return site.call(Named(site.checker.builtin_enums["Face"]), piece)


def _in_strategy(site: Site) -> None:
    if site.scope.setting != "strategy":
        hint = "the rules see everything, and cannot read what a player knows"
        site.checker.fail("strategy-only", f"only a strategy can use '{site.name}'", site.span, hint)


@builtin("expected(number)", "in a strategy: its average over what the unknown pieces may be")
@builtin("chance(claim)", "in a strategy: how likely it is, from 0 to 1")
@builtin("certain(claim)", "in a strategy: whether it holds whatever the unknown pieces are")
def _belief(site: Site) -> Expr:
    _in_strategy(site)
    (value,) = site.args()
    if site.name != "expected":
        need_truth(site.checker, value)
    elif value.type != RATIO:
        need_number(site.checker, value)
    return site.call(TRUTH if site.name == "certain" else RATIO, value)


@builtin("would_know(player, claim, question)", "in a strategy: the same, if they were told the question's answer")
@builtin("knows(player, claim)", "in a strategy: whether that player is certain of it, as far as I can tell")
def _partner_belief(site: Site) -> Expr:
    _in_strategy(site)
    player, *claims = site.args()
    player = fit(site.checker, player, site.checker.model.player, "the player")
    return site.call(TRUTH, player, *(need_truth(site.checker, claim) for claim in claims))
