"""What `[[value:...]]` shows in a text, and what `check` says of one in a question."""

import json

import pytest

from rulebinder_core import rules
from rulebinder_core.rolling import ScriptedDice

GAME = """
tables:
  side-arm: {rows: [dagger, sling]}
  kit: {columns: [Who, Weapon], rows: [[Scout, "Your [[roll:side-arm]]"]]}
generators:
  recruit: {lines: {Kit: {roll: kit}, Arms: {formula: kit.weapon}}, say: "[[value:kit.weapon]], [[value:arms]]"}
procedures:
  muster:
    steps:
      - let: {drawn: kit()}
      - {ask: ready, text: "Take [[value: drawn.weapon]]?", default: yes}
      - say: "[[value:drawn.weapon]]"
"""


def test_a_quoted_cell_shows_what_was_rolled_in_it(play):
    table = play(GAME)
    assert table.result("recruit", 1, 2) == "Your sling, Your sling"
    muster = table.game.procedures["muster"]
    asked = rules.advance(table.game, muster, ScriptedDice([1, 2]))
    assert asked["question"]["input"]["label"] == "Take Your sling?"
    ended = rules.advance(table.game, muster, ScriptedDice([]), {}, json.loads(json.dumps(asked["state"])), True)
    assert ended["trace"][-1]["text"] == "Your sling"


def test_a_formula_still_sees_the_cell_as_it_was_written(play):
    assert play(GAME).result("kit().weapon == 'Your Side arm'", 1, 2) == 1


@pytest.mark.parametrize(("formula", "why"), [("drwn", "nothing is called `drwn`"), ("d6", "a question cannot roll")])
def test_a_value_that_a_question_cannot_show_is_warned_of(problems, formula, why):
    [line] = problems(GAME.replace(" drawn.weapon", formula))
    assert line.startswith(f"game/rules.yaml:10: warning: `[[value:{formula}]]` will be shown as typed, because {why}")


def test_a_question_may_quote_as_long_a_formula_as_any_text(play):
    game = play(GAME.replace(" drawn.weapon", "1" + " + 1" * 99)).game
    asked = rules.advance(game, game.procedures["muster"], ScriptedDice([1, 2]))
    assert asked["question"]["input"]["label"] == "Take 100?"
