import pytest

from interpreter import SpecError, load


def measured(tmp_path, measure):
    path = tmp_path / "measured.yaml"
    path.write_text(f"extends: tic_tac_toe\nmeasures:\n  m: {measure}\n", encoding="utf-8")
    return load(path)


def test_per_gives_a_figure_for_each_value_and_when_leaves_out_seats(tmp_path):
    game = measured(tmp_path, "{per: n in 0..2 if n != 1, when: [me in winners, n > 0], value: 10 // n}")
    state = game.start(seed=0)
    while not state.over:
        state.apply(state.legal_actions()[0])
    measures = game._rules.measures
    found = {name: [state._machine.ask(measures[name], seat) for seat in (0, 1)] for name in ("m[0]", "m[2]")}
    assert found == {"m[0]": [None, None], "m[2]": [5, None]}
    assert measures["m[2]"].per_seat
    assert "m[1]" not in measures


@pytest.mark.parametrize(
    ("measure", "said"),
    [
        ("{per: Player, value: 1}", "per: player in Player"),
        ("{per: n in 1..decisions, value: n}", "must be known before the game starts"),
        ("{when: true}", "'m' needs 'value'"),
        ("{vlaue: 1}", "did you mean 'value'"),
        ("{value: 1, when: 3}", "a condition is needed"),
    ],
)
def test_a_wrong_measure_is_explained(tmp_path, measure, said):
    with pytest.raises(SpecError, match=said):
        measured(tmp_path, measure)
