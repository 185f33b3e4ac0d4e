"""A game whose ratings are dice on a ladder, and whose talents have needs."""

import pytest

GAME = """
ladders:
  die: {rungs: {d4: 4, d6: 6, d8: 8, d10: 10}, dice: yes}
catalogues:
  kin:
    items:
      otter: {}
      badger: {effects: {at-least: {grit: die.d6}, building: yes}}
  knacks:
    fields: {cost: number}
    items:
      sturdy: {cost: 2, effects: {requires: {Grit d6: grit >= 6, a kin: kin}}}
      wary: {cost: 1, effects: {requires: wits >= 6, sets: {dodge.alert: yes}}}
      fury: {effects: {adds: {grit: 1}}}
      born-wary: {effects: {allows: {knacks: wary}}}
mechanics:
  dodge: {inputs: {alert: no, cover: no}, result: d6 + alert + cover}
builders:
  beast:
    steps:
      Beast:
        fields:
          kin: kin
          stats: {each: [grit, wits], type: die}
          knacks: {from: knacks, editable: yes}
          spent: = sum(knacks.cost)
    sheet:
      All:
        show: [stats, knacks]
        fields: {xp: {default: 1, min: 0}, luck: 3}
        actions:
          Dodge: dodge
          Strike: roll(1, grit, "!!")
          Pray: {steps: [{ask: sure, text: "Spend 1 of [[value: luck]]?"}]}
    advancement:
      train: {for: stats, cost: 1/2, pay: xp, change: {value: "step(value, 1)"}}
"""


@pytest.fixture
def beast(sit):
    return sit(GAME, "beast")


def test_an_item_says_what_it_needs_and_a_starting_score_meets_it(beast):
    beast.edit("add", "knacks", item="sturdy")
    assert beast.messages("error") == ["Sturdy needs Grit d6 and a kin."]
    beast.set("kin", "otter")
    assert beast.messages("error") == ["Sturdy needs Grit d6."]
    beast.set("kin", "badger")
    assert beast.messages("error") == []
    beast.edit("add", "knacks", item="wary")
    assert beast.messages("error") == ["Wary needs wits >= 6."]
    beast.edit("add", "knacks", item="born-wary")
    assert beast.messages("error") == []
    assert beast.step("spent")["shown"] == "3"


def test_a_bonus_moves_a_rung_and_training_does_not_keep_it(beast):
    beast.set("kin", "badger")
    fury = beast.edit("add", "knacks", "play", item="fury")
    assert beast.roll("", 8, 6, label="Strike")["result"] == 14
    beast.buy("Grit: d8 → d10")
    assert beast.shown("stats/grit/value") == "d10"
    beast.edit("remove", fury, "play")
    assert beast.shown("stats/grit/value", "xp") == ["d8", "0.5"]
    assert beast.messages("error") == []


@pytest.mark.parametrize("rolled", ["roll(size)", 'roll(1, size, "ro1")', 'roll(2, size, "kh1")'])
def test_the_odds_of_a_rolled_rung_are_those_of_its_die(write_site, run_cli, rolled):
    rules = GAME.split("catalogues")[0]
    rules += f"mechanics:\n  m:\n    let: {{size: 'step(die.d4, d2 - 1)'}}\n    result: {rolled}"
    odds = run_cli("odds", "m", "--json", "--site", write_site({"game/rules.yaml": rules})).json["outcomes"]
    assert odds["6"] == {"roll(size)": "1/12", 'roll(1, size, "ro1")': "7/72", 'roll(2, size, "kh1")': "11/72"}[rolled]


@pytest.mark.parametrize("verb", ["roll", "odds"])
@pytest.mark.parametrize("modifier", ["5", '"0"'])
def test_a_number_is_no_dice_modifier(run_cli, verb, modifier):
    done = run_cli(verb, f"roll(1, 6, {modifier})")
    assert done.code == 1
    assert "is not a dice modifier" in done.err


def test_an_input_that_an_effect_sets_is_not_offered(beast):
    def offered():
        return [each["id"] for each in beast.ask("inputs", action=beast.button("Dodge"))["inputs"]]

    assert offered() == ["alert", "cover"]
    beast.edit("add", "knacks", item="wary")
    assert offered() == ["cover"]


def test_a_question_quotes_the_sheet(sit, problems):
    game = GAME.replace("luck]]?", "luck]] on [[value: nothing]]?")
    [problem] = problems(game)
    assert "warning: `[[value: nothing]]` will be shown as typed" in problem
    beast = sit(game, "beast")
    asked = beast.ask("act", action=beast.button("Pray"))["progress"]["question"]
    assert asked["input"]["label"] == "Spend 1 of 3 on [[value: nothing]]?"


def test_an_example_may_name_a_rung_or_its_number(problems):
    assert problems(GAME + "examples: {e: {character: beast, values: {grit: d4, wits: 4}}}") == []
    [problem] = problems(GAME + "examples: {e: {character: beast, values: {wits: 6}}}")
    assert "`wits` is d4, not 6" in problem


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("grit: die.d6", "grit: d6", "for the rung of that name, write `die.d6`"),
        ("requires: wits >= 6", "requires: wit >= 6", "nothing is called `wit`"),
        ("adds: {grit: 1}", "adds: {armour: 1}", "the builder with `knacks` has no field, budget or input `armour`"),
        ('roll(1, grit, "!!")', "roll(1, grit)!!", 'write roll(count, sides, "!")'),
        ("Dodge: dodge", "Dodge: {roll: dodge, change: {luck: 0}}", "to pay and then roll, give it `steps`"),
    ],
)
def test_a_slip_gets_advice_that_fits(problems, old, new, advice):
    [problem] = problems(GAME.replace(old, new))
    assert advice in problem


def test_a_need_that_is_only_text_is_pointed_out(problems):
    [problem] = problems("""
        catalogues: {knacks: {items: {quick: {requires: wits >= 8}}}}
        builders: {b: {steps: {S: {fields: {wits: 4, knacks: {from: knacks, where: item.requires}}}}}}
        """)
    assert "warning: the `requires` of `quick` is only text" in problem
