from pathlib import Path

from interpreter.spec import shipped_games


def test_the_shipped_games_are_listed(cli):
    assert [game["spec"] for game in cli("show", "--json").json[0]] == list(shipped_games())
    assert all(f"\n  {name} " in cli("show").out for name in ("hanabi", "pig"))


def test_a_game_is_described(cli):
    [game] = cli("show", "hanabi", "--set", "max_hints=6", "--json").json
    assert (game["name"], game["players"], game["strategies"][0]) == ("Hanabi", {"min": 2, "max": 5}, "careful")
    assert (game["options"]["max_hints"]["default"], game["options"]["max_hints"]["value"]) == (8, 6)
    text = cli("show", "hanabi", "--variant", "rainbow").out
    assert all(part in text for part in ("max_hints=8", "rainbow (on)", "careful", "play CARD", "2 to 5"))


def test_a_variant_has_its_own_players(cli):
    Path("mine.yaml").write_text("extends: pig\nvariants:\n  crowd:\n    players: {min: 5, max: 9}\n")
    assert cli("show", "mine.yaml", "--json").json[0]["variants"]["crowd"]["players"] == {"min": 5, "max": 9}
    assert "For 5 to 9 players." in cli("show", "mine.yaml").out


def test_the_merged_rules_say_where_each_part_came_from(cli):
    Path("mine.yaml").write_text("extends: hanabi\nsetup:\n  append:\n    - say: Welcome\nterms: {fits: nonsense}\n")
    lines = [
        " ".join(line.split()) for line in cli("show", "mine.yaml", "--merged", "--variant", "rainbow").out.split("\n")
    ]
    assert {"- say: Welcome # mine.yaml:4", "fits: nonsense # mine.yaml:5"} <= set(lines)
    assert lines[lines.index("setup: # mine.yaml:2") + 1].startswith("- call: deal_hands # hanabi.yaml:")
    assert "Colour: [red, yellow, green, blue, white, multi]" in lines


def test_the_merged_rules_take_variants_with_commas_between_them(cli):
    out = cli("show", "hanabi", "--merged", "--variant", "rainbow,grand_finale").out
    assert "multi]" in out and "card_lost:" in out
