"""Rolls as players type them: labels, prefixes, repeats, and text that another tool reads differently."""

from random import Random

import pytest

from rulebinder_core.errors import NeedsDice, RuleError, TooLarge
from rulebinder_core.language import find_dice
from rulebinder_core.rolling import RandomDice, ScriptedDice, dice_for
from rulebinder_core.rules import Game, describe, roll_typed
from rulebinder_core.rules.error_replies import fault_of

GAME = """
catalogues:
  armor: {items: {vest: {name: Vest}}}
tables:
  weather: {roll: d2, rows: {1: Rain, 2: Sun}}
procedures:
  ambush: {steps: [{ask: sneak, type: yes-no}, {result: d6}]}
  raid: {steps: [{run: ambush}]}
  march: {steps: [{result: d6}], unit: miles}
"""


def typed(text, *faces, game=None, **inputs):
    return roll_typed(game or Game(), text, inputs, ScriptedDice(faces))


def offered(text):
    try:
        found = roll_typed(Game(), text, {}, RandomDice(Random(1)))
    except RuleError as error:
        found = fault_of(error)
    return [reading["what"] for reading in found.get("readings", [])]


@pytest.mark.parametrize(
    ("text", "faces", "result", "dice"),
    [
        ("2d6+1 fire", (2, 3), 6, ["2d6 fire"]),
        ("1d20+5 [fire]", (9,), 14, ["1d20 fire"]),
        ("2d6[fire]+1d4[cold]", (2, 3, 4), 9, ["2d6 fire", "1d4 cold"]),
        ("d6 + d6 Bob's two-handed axe − 1", (2, 3), 4, ["d6", "d6 Bob's two-handed axe"]),
        ("1d20 # attack + 5", (9,), 9, ["1d20"]),
        ("/r 1d20", (9,), 9, ["1d20"]),
        ("!r 1d20 for initiative", (9,), 9, ["1d20 for initiative"]),
        ("4d6d1", (1, 4, 5, 6), 15, ["4d6d1"]),
        ("2d20 kh kick", (3, 18), 18, ["2d20 kh kick"]),
        ("3d6[2]", (5, 1, 6), 5, ["3d6"]),
        ('"#1" if d2 > 1 else "2 x"', (2,), "#1", ["d2"]),
    ],
)
def test_labels_and_prefixes_leave_the_roll_alone(text, faces, result, dice):
    rolled = typed(text, *faces)
    assert (rolled["result"], [trace["notation"] for trace in rolled["trace"]]) == (result, dice)
    assert rolled["what"] == text


@pytest.mark.parametrize(
    ("text", "column"),
    [
        *[("2d6+1d", 6), ("2d6+1 d", 7), ("2d6 d8", 5), ("2d6d8", 1), ("2d6 fire 3", 5), ("4d6 drop lowest", 5)],
        *[("d20 + str", 7), ("/r 2d6 + ) # x", 10), ("2d6[fire] + )", 13), ("0#d6", 1), ("2d6 plus str", 5)],
    ],
)
def test_a_slip_is_an_error_that_points_into_the_line(text, column):
    with pytest.raises(RuleError) as raised:
        roll_typed(Game(), text, {}, RandomDice(Random(1)))
    assert (raised.value.source, raised.value.column) == (text, column)


def test_a_name_in_brackets_is_a_place_only_if_it_is_a_number(play):
    assert typed("3d6[n]", 5, 1, 6, n=3)["result"] == 1
    assert typed("d20[armor]", 7, game=play(GAME).game)["result"] == 7


def test_the_short_drop_is_dice_in_prose_too():
    assert find_dice("Roll 4d6d1, not 2d6d8.") == [(5, 10)]


@pytest.mark.parametrize("text", ["2#2d6k1+1", "2 2d6k1+1", "/r 2 # 2d6k1+1 fire # twice"])
def test_repeats_are_separate_rolls(text):
    rolled = typed(text, 1, 2, 6, 3)
    assert rolled["result"] == [3, 7]
    assert [each["working"] for each in rolled["repeats"]] == ["2 + 1", "6 + 1"]
    with pytest.raises(RuleError, match="too many faces"):
        typed(text, 1, 2, 6, 3, 1)


def test_a_table_can_be_repeated(play):
    rolled = typed("2#weather # north", 2, 1, game=play(GAME).game)
    assert (rolled["name"], rolled["result"]) == ("2#Weather # north", ["Sun", "Rain"])


def test_real_dice_are_asked_for_repeat_by_repeat():
    with pytest.raises(NeedsDice) as raised:
        roll_typed(Game(), "3#2d6 fire", {}, dice_for([1, 2]))
    needs = fault_of(raised.value)["needs"]
    assert (needs["count"], needs["purpose"], needs["story"][0]["total"]) == (2, ["Roll 2 of 3"], 3)


def test_repeats_have_limits():
    assert len(roll_typed(Game(), "30#d6", {}, RandomDice(Random(1)))["result"]) == 30
    for text in ("31#d6", "11#1000d6"):
        with pytest.raises(TooLarge):
            roll_typed(Game(), text, {}, RandomDice(Random(1)))


def test_a_procedure_is_not_answered_for_its_player(play):
    game = play(GAME).game
    for text, entry in [("ambush", "game/ambush"), ("/r 2#raid", "game/raid")]:
        with pytest.raises(RuleError) as raised:
            typed(text, 4, game=game)
        assert fault_of(raised.value)["opens"]["entry"] == entry
    marched = typed("march", 4, game=game)
    assert (marched["result"], marched["unit"]) == (4, "miles")
    assert roll_typed(game, "ambush", {}, ScriptedDice([4]), unattended=True)["result"] == 4


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("8d6>=5", ["8d6cs>=5"]),
        ("5d10>8", ["5d10cs>=8"]),
        ("5d10>8f<2", ["5d10cs>=8f<=2"]),
        ("5d10!>9>7", ["5d10!>=9cs>=7"]),
        ("/r 2#8d6>5 fire # 3d6>2", ["2#8d6cs>=5 fire # 3d6>2"]),
        ("d20>15", ["d20>=15"]),
        ("1d6x6", ["1d6!6"]),
        ("1d10x", ["1d10!"]),
        ("1d20cs>19+5", ["1d20+5"]),
        ("1d20cs>19cf<2+5", ["1d20+5"]),
        ("2d6ro<2", ["2d6ro<=2"]),
        ("2d6r<2", ["2d6rr<=2", "2d6ro<2"]),
        ("{4d6+3d8}kh1", ["{4d6,3d8}kh1"]),
        ("{2d6,d12}kl", ["min(2d6, d12)"]),
        ("{2d6,2d4,d12}kh2", ["{2d6+0,2d4+0,d12+0}kh2"]),
        ("d6!=3", ["d6!3"]),
        ("1d20+5 adv", ["2d20kh1+5"]),
        ("4d6mi2", ["4d6min2"]),
        ("2 d6", ["2d6", "2#d6"]),
        ("4d6 drop lowest", ["4d6dl1"]),
        ("6#4d6, dropping the lowest die + 1", ["6#4d6dl1 + 1"]),
        ("4d6 keep highest 3", ["4d6kh3"]),
        ("4d6 keep 3", ["4d6kh3"]),
        ("2d20 take the worst", ["2d20kl1"]),
        ("5d6 drop the two highest", ["5d6dh2"]),
        ("3d6 exploding", ["3d6!"]),
        ("2d6 reroll 1s", ["2d6ro1"]),
        *[(text, []) for text in ("2d6 take cover", "2d6 bestial", "d6 and 2")],
        *[(text, []) for text in ("3d6>=11", "d20 > 15", "d20>=15", "3d6x10", "5d10cs>=8", "{d8,d10}kh1", "2d6>1d4")],
    ],
)
def test_another_tools_reading_is_offered(text, others):
    assert offered(text) == others


def test_our_meaning_holds_and_is_said():
    rolled = typed("5d10>8", 9, 9, 9, 1, 1)
    assert (rolled["result"], rolled["yes_or_no"]) == (1, True)
    assert "total is more than 8. Roll20 counts the dice that show 8 or more" in rolled["readings"][0]["note"]
    assert describe(Game(), "5d10>8")["readings"] == rolled["readings"]


def test_any_line_gives_a_roll_or_a_rule_error():
    pieces = [*"#[]{}()+-<>=!x,' ", " ", "2d6", "d20", "1", "3", "/r ", "fire", " adv", "kh", "d1", "cs", "r", "f", "é"]
    random = Random(4)
    for _ in range(3000):
        text = "".join(random.choices(pieces, k=random.randint(1, 7)))
        assert all(other != text for other in offered(text))
