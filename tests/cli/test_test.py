from pathlib import Path

EXAMPLE = "extends: pig\nexamples:\n  a roll:\n    chance: [4]\n    play: [roll]\n    expect: [at_risk == {}]\n"


def test_a_failure_shows_its_line_and_the_values_found(cli):
    Path("mine.yaml").write_text(EXAMPLE.format(5))
    ran = cli("test", "mine.yaml")
    assert ran.status == 1
    assert all(part in ran.out for part in ("mine.yaml:6:14", "at_risk is 4", "0 examples passed, 1 failed"))


def test_a_folder_means_every_spec_in_it_and_a_broken_one_stops_no_other(cli):
    Path("games/more").mkdir(parents=True)
    Path("games/more/good.yaml").write_text(EXAMPLE.format(4))
    Path("games/settings.yaml").write_text("theme: dark\n")
    assert (cli("test", "games").status, cli("test", "games").out.count("1 example passed")) == (0, 1)
    Path("games/broken.yaml").write_text("extends: pig\nactions:\n  roll: {when: nonsense}\n")
    ran = cli("test", "games")
    assert ran.status == 1 and "broken.yaml:3" in ran.err and "good.yaml: 1 example passed" in ran.out


def test_nothing_to_test_is_a_wrong_call(cli):
    assert cli("test", ".").status == cli("test", "missing.yaml").status == 2


def test_a_folder_with_no_spec_does_not_hide_the_shipped_game_of_its_name(cli):
    Path("pig").mkdir()
    assert (cli("test", "pig").status, cli("check", "pig", "--playouts", 0).status) == (0, 0)
