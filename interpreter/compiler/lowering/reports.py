"""Writing events."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from interpreter.compiler import events
from interpreter.compiler.events import Event, Raw, Site
from interpreter.compiler.lowering.context import Context
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Load, Value
from interpreter.language import ledger
from interpreter.language.program import Sentence, Voice
from interpreter.language.tree import Expr
from interpreter.language.types import WORDS, Many, Number, Piece, PieceType, Type
from interpreter.runtime import events as native
from interpreter.runtime.events import Tag
from interpreter.runtime.registers import NONE, header

WORD = Number(0, 0)  # the type of a number that is no value of the language
_OPAQUE = Piece(PieceType("", {}))  # a dummy piece: the search never hashes a payload that holds a piece
Payload = Sequence[tuple[Type, Value]]


@contextmanager
def informing(w: Context) -> Iterator[None]:
    """Statements that change nothing. They run only when tracing; but always if they can fault or take fuel."""
    before = w.risks + w.charges
    with w.aside() as body, w.temporaries():
        yield
    w.branch(1 if w.risks + w.charges > before else w.tracing, body)


def begin(w: Context, tag: Tag, site: Site, subject: Value = 0, detail: Value = 0) -> None:
    w.unit.sites.append(site)
    w.run(native.begin_event, int(tag), len(w.unit.sites) - 1, subject, detail)


def finish(w: Context, payload: Payload) -> None:
    metered, w.metered = w.metered, False  # fuel must not depend on tracing
    for type, value in payload:
        _write(w, type, value)
    w.metered = metered
    w.run(native.end_event)


def _write(w: Context, type: Type, value: Value) -> None:
    if isinstance(type, Many) and isinstance(item := type.item, Many):
        w.run(native.write, a.length_of(value))
        w.over(value, lambda inner: _write(w, item, inner))
    else:
        w.run(native.write_list if isinstance(type, Many) else native.write, value)


def report(
    w: Context,
    tag: Tag,
    make: Callable[[Raw], Event],
    payload: Payload = (),
    subject: Value = 0,
    detail: Value = 0,
    sight: Callable[[], object] = lambda: None,
    secret: bool = False,
) -> None:
    """Write a whole event, if tracing. `sight` adds its sightings."""
    if secret:
        # It is disguised, so that native code which knows nothing of secret events passes over it.
        def unwrapped(raw: Raw) -> Event:
            *own, _, subject, detail = raw.payload
            return make(Raw(subject, detail, raw.sightings, own))._replace(secret=True)  # type: ignore[call-arg]

        wrapped = [*payload, (_OPAQUE, NONE), (WORD, subject), (WORD, detail)]
        report(w, Tag.OTHER, unwrapped, wrapped, int(tag), subject if tag == Tag.ACTED else detail, sight)
        return
    with w.when(w.tracing):
        begin(w, tag, Site([type for type, _ in payload], make), subject, detail)
        sight()
        finish(w, payload)


def speaker(w: Context, voice: Voice) -> tuple[Type, Value]:
    return WORD, w.value(voice.me) if voice.me else NONE


def latest_entry(w: Context) -> tuple[Type, Value]:
    """The index in the history of the latest action or chance outcome."""
    return WORD, a.add(a.add(Load(header.address_of("draws")), Load(w.layout.cells + ledger.DECISIONS)), -1)


def holes(w: Context, sentence: Sentence | None) -> tuple[Payload, Callable[[list[Any]], events.Phrase | None]]:
    """The values of a sentence's holes, and what fills it in from a payload that ends with them."""
    exprs, texts = [part for part in sentence or () if isinstance(part, Expr)], w.unit.texts

    def words(payload: list[Any]) -> events.Phrase | None:
        values = islice(payload, len(payload) - len(exprs), None)
        return sentence and tuple(  # type: ignore[return-value]
            [
                part
                if isinstance(part, str)
                else texts[next(values)]
                if part.type is WORDS
                else (part.type, next(values))
                for part in sentence
            ]
        )

    return [(expr.type, w.whole(expr)) for expr in exprs], words if sentence != [] else lambda _: ()
