"""The fixed records lie at the start of memory, in stretches whose sizes are written by hand."""

import pytest

from interpreter.runtime import batches, registers
from interpreter.runtime.beliefs import matches
from interpreter.runtime.learning import selfplay
from interpreter.runtime.search import records
from interpreter.runtime.tracker import sharing


@pytest.mark.parametrize(
    ("last", "next_stretch"),
    [
        (sharing.template, registers.BELIEFS),
        (matches.match, registers.LEARNING),
        (batches.batch, registers.LEARNING),
        (selfplay.run, registers.SEARCH),
        (records.tree, registers.STATE),
    ],
    ids=lambda each: type(each).__name__,
)
def test_the_last_record_of_a_stretch_ends_before_the_next_begins(last, next_stretch):
    assert max(map(last.address_of, last.FIELDS)) < next_stretch
