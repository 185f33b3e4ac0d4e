"""`roll` and `odds` read only the games that they need."""

import pytest

GAMES = {
    "marsh/rules.yaml": "tables: {weather: {rows: ['Rain, and [[roll:hills/wind]]']}, finds: {rows: [A boot]}}",
    "hills/rules.yaml": "tables: {wind: {rows: [a gale]}, finds: {rows: [A horn]}}",
    "fen/game.yaml": "name: Fen\nextends: marsh",
    # Skimming cannot see through an escape.
    "moor/rules.yaml": 'tables: {sky: {rows: ["[[roll:\\x68ills/wind]]"]}}',
}


@pytest.mark.parametrize("words", [["marsh/weather"], ["weather"], ["fen/weather"], ["weather", "--game", "fen"]])
def test_a_fault_in_a_game_that_is_not_needed_is_never_met(run_cli, write_site, words):
    site = write_site(GAMES | {"coast/rules.yaml": "tables: {tides: {roll: 2d}}"})
    assert run_cli("roll", *words, "--site", site, "--json").json["result"] == "Rain, and a gale"
    assert "coast/rules.yaml" in run_cli("roll", "coast/tides", "--site", site).err


def test_answers_and_refusals_still_know_every_game(run_cli, write_site):
    site = write_site(GAMES)
    assert run_cli("roll", "moor/sky", "--site", site, "--json").json["result"] == "a gale"
    assert run_cli("roll", "marsh/finds", "--game", "hills", "--site", site, "--json").json["result"] == "A boot"
    assert "hills/finds or marsh/finds" in run_cli("roll", "finds", "--site", site).err
    assert "did you mean `hills`" in run_cli("roll", "wind", "--game", "hils", "--site", site).err
