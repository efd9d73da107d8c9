"""Linking a game with the tracker and the encoder of observations, in a sandbox that has room for many games."""

from __future__ import annotations

from array import array
from collections.abc import Mapping

from interpreter.compiler import entries
from interpreter.compiler.compiled import Compiled
from interpreter.compiler.layout import packed
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.compiler.observations.layout import Block
from interpreter.compiler.observations.plan import add_plan, words_of
from interpreter.ir.nodes import Function, Load
from interpreter.language.model import Model
from interpreter.runtime import batches
from interpreter.runtime.batches import Scoring, batch
from interpreter.runtime.image import Image
from interpreter.runtime.linking import compile_module
from interpreter.runtime.registers import CELLS, STATE, header, registers
from interpreter.runtime.sandbox import RESULT, Sandbox
from interpreter.runtime.tracker.blocks import Blocks
from interpreter.runtime.tracker.sharing import Onlookers

_LARGEST = 2**27  # words of a batch
_STACKS = 2**24  # words that its games share out, if their stacks could grow to more
_LEAST_STACK = 256
_VECTORS = 2**15  # words of observations that one call may write
_TRACING = header.address_of("tracing")
_MODE = {registers.address_of("drawing"): 0, header.address_of("manual"): 0, header.address_of("holding"): 0}


def link(compiled: Compiled, layout: Mapping[str, Block], size: int) -> Sandbox:
    """Its entry point steps the games from `batch.game` on. Raises ValueError if so many would take too much memory."""
    model, unit, step = compiled.program.model, compiled.unit, _step(compiled)  # which fills the unit's pool
    blocks = Blocks(model, 0, tells=False)
    first_state = array("q", compiled.first_state)
    first_state[_TRACING - STATE] = True
    rows = {
        "rewards": model.players,
        "masks": -(-model.action_count // 8),
        "onlookers": Onlookers.SIZE + (model.players + 1) * blocks.size,
        "states": min(compiled.layout.end - STATE, len(first_state) + max(_LEAST_STACK, _STACKS // size)),
    }
    _check_size(model, rows, words_of(layout), size)
    known = unit.registers() | _MODE | {_TRACING: True}
    image = Image(unit.pool.base)
    image.words += unit.pool.words
    known |= add_plan(image, blocks, layout) | blocks.template(image)
    fields = {
        **{name: image.zeros(size) for name in ("actions", "seeds", "actors", "ended")},
        "vectors": image.zeros(words_of(layout) * max(1, _VECTORS // words_of(layout))),
        "state_room": rows["states"],
        "first_state": image.array(first_state),
        "onlookers_room": rows["onlookers"],
        "scoring": _scoring(image, model),
    }
    fields["blank_mask"], end = packed(image.end, rows["masks"]), image.end + rows["masks"]
    for name, words in rows.items():
        fields[name], end = end, end + size * words
    known |= {batch.address_of(name): value for name, value in fields.items()}
    sandbox = Sandbox(compile_module([step], known, hot=True), known, end, array("q"))
    sandbox.mount(image.words.tobytes(), image.base)
    return sandbox


def _check_size(model: Model, rows: Mapping[str, int], vector: int, size: int) -> None:
    each = sum(rows.values()) + vector + 4
    if size * each <= _LARGEST:
        return
    fitting, limit = _LARGEST // each, f"{8 * _LARGEST // 2**20:,} MB"
    reasons = [f"{size:,} games of {model.name} would take more than the limit of {limit} for a batch"]
    if 2 * rows["masks"] > each:
        reasons.append(
            f"Most of it is the masks, since the game has {model.action_count:,} actions: "
            "let an action with many choices ask for them one at a time"
        )
    reasons.append(f"At most {fitting:,} fit" if fitting else "Not even one fits")
    raise ValueError(". ".join(reasons))


def _scoring(image: Image, model: Model) -> int:
    return image.record(
        Scoring,
        sign=0 if not model.parts else -1 if model.lowest_wins else 1,
        scores=CELLS + model.ledger["score"].base,
        cooperative=model.cooperative,
        lost=image.array(bool(ending.lost) for ending in model.endings),
    )


def _step(compiled: Compiled) -> Function:
    w = Lowering(compiled.unit, compiled.program.model.span)

    def lower() -> None:
        with w.block(loops=True) as stop:
            w.run(batches.mount)
            entries.advance(w, compiled.game)
            w.run(batches.settle, Load(RESULT))
            w.leave_unless(stop, w.run(batches.goes_on))

    return entries.entry("batch", w, lower)
