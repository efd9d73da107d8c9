"""A spec's own names that clash with the language's."""

import pytest

from interpreter import SpecError
from tests.small_games import PASSING, game

DECLARATIONS = {
    "enum": "components: {enums: {NAME: [a, b]}}",
    "table": "components: {tables: {NAME: {columns: {size: 1}, rows: {a: {}, b: {}}}}}",
    "grid": "components: {grids: {NAME: {columns: 2, rows: 2}}}",
    "corners": "components: {grids: {Field: {columns: 2, rows: 2, corners: NAME}}}",
    "sides": "components: {grids: {Field: {columns: 2, rows: 2, sides: NAME}}}",
    "piece": "components: {pieces: {NAME: {starts_in: bag}}, zones: {bag: {holds: NAME}}}",
    "variable": "components: {variables: {NAME: {type: 0..9, per: Player}}}",
    "option": "options: {NAME: {default: 1, min: 0, max: 2}}",
    "term": "terms: {NAME: 1}",
}
SCORING = "\nscoring: {parts: {seat: 1 if me == P1 else 0}}"


@pytest.mark.parametrize("name", ["Player", "me"])
@pytest.mark.parametrize("declaration", DECLARATIONS.values(), ids=DECLARATIONS)
def test_a_reserved_name_is_one_error_whatever_it_names(declaration, name):
    with pytest.raises(SpecError) as caught:
        game(PASSING, declaration.replace("NAME", name), SCORING)
    assert [(each.code, each.span.text) for each in caught.value.diagnostics] == [("duplicate-name", name)]


@pytest.mark.parametrize("name", ["Face", "Phase", "Ending", "Direction", "Boolean", "score", "round"])
@pytest.mark.parametrize("declaration", DECLARATIONS.values(), ids=DECLARATIONS)
def test_any_other_built_in_name_yields(declaration, name):
    assert game(PASSING, declaration.replace("NAME", name), SCORING).start().legal_actions()
