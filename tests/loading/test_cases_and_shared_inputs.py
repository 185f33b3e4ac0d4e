"""`cases` in place of a chain of `if`, and the inputs of game.yaml."""

from fractions import Fraction

import pytest

from rulebinder_core.odds import odds

EDGE = "name: Game\ninputs:\n  edge: {options: [even, good, bad], help: Ask the GM}\n"
RULES = """
    mechanics:
      test:
        inputs: [edge]
        let:
          die:
            label: The die
            by: edge
            cases: {otherwise: d4, good: 2d4kh1, bad: 2d4kl1}
        result:
          by: die
          cases:
            1-2: 0
            4+:
              cases:
                edge == "bad": 2 if die else 9
                otherwise: 3
            otherwise: 1
      other: {inputs: {edge: bad}, result: d4}
      apart: {inputs: {edge: [sharp, blunt]}, result: d4}
"""
GAME = {"game/game.yaml": EDGE, "game/rules.yaml": RULES}


def sixteenths(game, **inputs):
    return {key: chance / Fraction(1, 16) for key, chance in odds(game, "test", inputs).outcomes.items()}


def test_the_first_case_that_holds_gives_the_value(load_library):
    game = load_library(GAME).core("game")
    assert sixteenths(game) == {0: 8, 1: 4, 3: 4}
    assert sixteenths(game, edge="good") == {0: 4, 1: 5, 3: 7}
    assert sixteenths(game, edge="bad") == {0: 12, 1: 3, 2: 1}


def test_an_input_starts_from_the_shared_one_unless_it_has_its_own_kind(load_entries):
    inputs = {id: entry["inputs"][0] for id, entry in load_entries(GAME).items()}
    assert inputs["other"] == inputs["test"] | {"default": "bad"}
    assert (inputs["test"]["default"], inputs["test"]["help"]) == ("even", "Ask the GM")
    assert "help" not in inputs["apart"]


@pytest.mark.parametrize(("change", "expected"), [("{cases: {good: 4}}", {3: 16}), ("3", {1: 16})])
def test_a_house_rule_amends_a_case_and_a_shared_input(load_library, change, expected):
    house = "name: H\nextends: game\ninputs: {edge: good}\nmechanics:\n  test:\n    amend: yes\n"
    house += f"    let: {{die: {change}}}"
    assert sixteenths(load_library(GAME | {"house/game.yaml": house}).core("house")) == expected


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("otherwise: 1", "otherwise: dei", "17: nothing is called `dei`"),
        ("otherwise: d4", "otherwise: 'dei '", "8: nothing is called `dei`"),
        ("1-2: 0", "1-2: 0 +", "12: it ends too soon"),
        ("otherwise: 1", "3: 1", "11: these cases do not say what happens when none holds"),
        ("by: die", "by: d6", "10: `by` takes a name"),
        ("label: The die", "formula: d4", "8: `cases` stands in place of `formula`"),
        ("otherwise: d4", ", ".join(f"{n}: 1" for n in range(30)), "8: there may be at most 25 cases"),
    ],
)
def test_a_fault_is_at_its_own_line(problems, right, wrong, said):
    assert problems(GAME | {"game/rules.yaml": RULES.replace(right, wrong)})[0].startswith(f"game/rules.yaml:{said}")


def test_a_builders_field_can_have_cases(load_entries):
    text = "builders:\n  hero:\n    steps:\n      One:\n        fields:\n          age: 3\n          size:\n"
    entries = load_entries(text + "            cases: {age > 2: 5, otherwise: 1}\n")
    assert "5 if age > 2 else\\n1" in str(entries["hero"])


def test_the_command_prints_the_reference(run_cli):
    assert "| `cases` | condition: formula |" in run_cli("schema", "--reference").out
