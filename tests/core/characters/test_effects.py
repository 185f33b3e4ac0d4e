"""Items that change a character, changes to many rows, and what is granted."""

import pytest

GAME = """
catalogues:
  classes:
    fields: {progression: link, rating: number, foes: list}
    effects: {grants: {features: {from: item.progression, up-to: level}}}
    items:
      fighter: {progression: fighter-levels, rating: 1/4, foes: ["[[classes.monk]]"]}
      monk:
        rating: 2
        effects:
          when: level >= 2
          allows: {spells: ward}
          trackers: {ki: {default: = level, min: 0, max: level}}
          actions: {Flurry: {change: {ki: ki - 1}}}
  spells:
    items: {spark: {}, ward: {}}
  gear:
    fields: {slots: {type: number, default: 2}}
    items:
      shield: {effects: {when: worn, adds: {armour: 2}}}
      belt: {effects: {adds: {might: 2, load: 3}}}
      gauntlets: {effects: {at-least: {might: 19}}}
      cloak: {effects: {adds: {stats.save: 1}}}
      poison: {effects: {for: might, sets: {test.hindered: yes}, adds: {test.bonus: -1}}}
      horn: {effects: {actions: {"Blow ([[value:item.slots]])": d6}}}
tables:
  fighter-levels:
    columns: [Bonus, Features]
    rows: {1: [2, "Style (sword, shield), Second wind"], 2: [2, Surge], 3+: [3, Extra attack]}
mechanics:
  test:
    inputs: {bonus: 0, hindered: no}
    result: (2d20kl1 if hindered else d20) + bonus
builders:
  hero:
    steps:
      All:
        fields:
          class: classes
          level: {default: 1, editable: yes}
          stats:
            each: [might, wits]
            fields:
              score: {default: 10, max: 11}
              save: = score - 10
              ticked: {default: no, shown: sheet}
            roll: test
          armour: = 10
          gear: {from: gear, editable: yes, fields: {worn: yes}}
          wanted: {from: gear, effects: no}
          spells: {from: spells, where: item == "spark"}
          features: list
          foe: = first(class.foes).rating if class.foes else 0
    sheet:
      All:
        show: [class, level, stats, armour, gear, features, foe]
        budgets:
          load: {limit: 5, spent: length(gear)}
        actions:
          Train: {change: {might: might + 1}}
          Improve: {change: {stats: {where: ticked, score: score + d6, ticked: no}}}
          Grow: {change: {stats: "[stat + d4 for stat in stats]"}}
    advancement:
      up: {change: {level: level + 1, stats: {where: d20 > score, score: score + 1}}}
    resets:
      Rest: {change: {stats: {ticked: yes}}}
"""
KIT = """
catalogues:
  gear:
    fields: {dots: {type: number, default: 3}}
    items: {rope: {}}
tables:
  jobs:
    roll: d2
    columns: [Job, Kit]
    rows: {1: [Cook, "Pan (iron, d6), 1,000 peas"], 2: [Sailor, Rope]}
builders:
  hero:
    steps:
      One:
        fields:
          hp: {default: 1, editable: yes}
          job: = jobs[hp]
          pack: {from: gear, granted: '[job.kit, "Rope, waxed"]', editable: yes, fields: {dots: {min: 0}}}
          kept: {granted: job.kit}
          learnt: {granted: "[jobs[n].job for n in 1..hp]"}
          past: {type: jobs, formerly: {Seaman: Sailor}}
          mood: {options: [calm, wild], formerly: [temper, {angry: wild}]}
          stats: {each: [a, b, c], swaps: 1, rolled: d6}
          guard: {default: 0, label: "Guard against [[value:job]]"}
"""


@pytest.fixture
def seat(sit):
    seat = sit(GAME, "hero")
    seat.set("class", "fighter")
    return seat


def take(seat, *items):
    for item in items:
        seat.edit("add", "gear", item=item)


def test_an_item_adds_while_its_condition_holds_and_the_sheet_says_so(seat):
    take(seat, "shield", "cloak")
    seat.edit("add", "wanted", item="belt")
    assert seat.shown("armour", "stats/wits/save", "stats/might/score") == ["12", "1", "10"]
    assert seat.field("armour")["sources"] == [{"label": "Base", "shown": "10"}, {"label": "Shield", "shown": "+2"}]
    seat.set("gear/shield/worn", False, "play")
    assert seat.shown("armour") == "10"
    assert "sources" not in seat.field("armour")


def test_a_bonus_is_never_saved_and_breaks_no_limit(seat):
    take(seat, "belt")
    assert seat.shown("stats/might/score", "stats/might/save", "stats/wits/score") == ["12", "2", "10"]
    assert (seat.view["status"], seat.budget("load")) == ("legal", "1/8")
    seat.run("Train")
    take(seat, "gauntlets")
    assert seat.shown("stats/might/score") == "19"
    seat.edit("remove", "gear/belt", "play")
    seat.edit("remove", "gear/gauntlets", "play")
    assert seat.shown("stats/might/score") == "11"


def test_a_condition_changes_the_rolls_of_the_rows_that_it_names(seat):
    take(seat, "poison")
    rolled = seat.roll("stats/might", 15, 4)
    assert (rolled["result"], rolled["trace"][0]["text"]) == (3, "Poison: bonus −1.")
    assert seat.roll("stats/wits", 15)["result"] == 15


def test_features_come_by_level_from_a_linked_table(seat):
    assert seat.rows("features") == ["Style (sword, shield)", "Second wind"]
    seat.set("level", 5, "play")
    assert seat.rows("features")[2:] == ["Surge", "Extra attack"]
    assert seat.field("class")["detail"] == "Progression: Fighter levels · Rating 1/4 · Foes: Monk"
    assert seat.shown("foe") == "2"


def test_a_link_compares_as_its_words_and_outlasts_a_question(sit):
    steps = "[{let: {t: class.progression}}, {ask: sure}, {result: 't[3].bonus + (classes.monk in class.foes)'}]"
    seat = sit(GAME.replace("Train: {change: {might: might + 1}}", f"Look: {{steps: {steps}}}"), "hero")
    seat.set("class", "fighter")
    assert seat.run("Look", True) == 4


def test_a_class_brings_a_tracker_a_button_and_a_spell(seat):
    seat.set("class", "monk")
    seat.edit("add", "spells", item="ward")
    assert (seat.field("ki"), seat.view["status"]) == (None, "illegal")
    assert "Flurry" not in [button["label"] for button in seat.buttons()]
    seat.set("level", 3)
    seat.run("Flurry")
    assert (seat.shown("ki"), seat.view["status"]) == ("2", "legal")


def test_only_its_own_row_has_an_item_s_button(seat):
    take(seat, "horn", "shield")
    assert [[it["label"] for it in row.get("buttons", ())] for row in seat.field("gear")["rows"]] == [["Blow (2)"], []]


def test_a_change_goes_to_every_row_that_matches(seat):
    scores = "stats/might/score", "stats/wits/score"
    seat.set("stats/wits/ticked", True, "play")
    seat.run("Improve", dice=[4])
    assert seat.shown(*scores, "stats/wits/ticked") == ["10", "14", "No"]
    seat.buy("Level", dice=[12, 12])
    assert seat.shown(*scores) == ["11", "14"]
    seat.run("Grow", dice=[1, 2])
    assert seat.shown(*scores) == ["12", "16"]
    seat.ask("reset", reset="rest")
    assert seat.shown("stats/might/ticked") == "Yes"


def test_what_was_granted_while_building_stays(sit):
    seat, kit = sit(KIT, "hero"), ["Pan (iron, d6)", "1,000 peas"]
    seat.set("hp", 2, "play")
    assert (seat.rows("pack"), seat.rows("kept")) == ([", ".join(kit), "Rope, waxed"], kit)
    assert seat.rows("learnt") == ["Cook", "Sailor"]
    assert seat.field("pack")["rows"][0]["fields"][0]["shown"] == "3"
    assert seat.field("guard")["label"] == "Guard against Sailor"
    seat.set("hp", 2)
    assert seat.rows("pack") == ["Rope", "Rope, waxed"]


def test_a_cell_that_names_items_is_split_inside_a_list_too(sit):
    seat = sit(KIT.replace("[Sailor, Rope]", '[Sailor, "[[gear.rope]], a hat"]'), "hero")
    seat.set("hp", 2)
    assert seat.rows("pack") == ["Rope", "a hat", "Rope, waxed"]


def test_reworded_choices_carry_over(sit):
    seat = sit(KIT, "hero")
    seat.character["choices"] |= {"past": "Seaman", "temper": "angry"}
    seat.ask("view")
    assert (seat.shown("past", "mood"), seat.messages("warning")) == (["Sailor", "wild"], [])


def test_a_second_swap_breaks_a_rule_until_it_is_swapped_back(sit):
    seat = sit(KIT, "hero")
    seat.ask("roll-field", path="stats", dice=[1, 2, 3])
    seat.set("stats/a/value", 2)
    assert seat.messages("error") == []
    seat.set("stats/c/value", 2)
    assert seat.messages("error") == ["Stats: only one swap is allowed. Swap back, or roll again."]
    seat.set("stats/b/value", 2)
    assert seat.messages("error") == []


def test_a_question_whose_default_is_dice_starts_at_a_middling_roll(sit):
    seat = sit(
        GAME.replace("Train: {change: {might: might + 1}}", "Hit: {steps: [{ask: blow, type: number, default: 2d6}]}"),
        "hero",
    )
    asked = seat.ask("act", action=seat.button("Hit"))["progress"]["question"]["input"]
    assert (asked["default"], asked["help"]) == (7, "It starts at a middling roll of 2d6.")


def test_a_field_called_effects_stays_a_field(load_entries):
    [item] = load_entries("catalogues: {herbs: {items: {sage: {effects: [calm, sleep]}}}}")["herbs"]["items"]
    assert item["values"]["effects"]["value"] == ["calm", "sleep"]


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("{armour: 2}", "{armor: 2}", "did you mean `armour`?"),
        ("when: worn", "when: wron", "nothing is called `wron`"),
        ("{when: worn, adds:", "{when: worn, add:", "did you mean `adds`?"),
        ("spells: ward", "spells: wart", "`spells` has no `wart`"),
        ("for: might", "for: mite", "no list has a row `mite`"),
        ("test.bonus", "test.bonsu", "did you mean `test.bonus`?"),
        ("{ki: {default", "{level: {default", "two things called `level`"),
        ("where: ticked, score", "where: ticked, save", "`save` is worked out"),
        ("{might: might + 1}", "{stats.might.score: 1}", "write `score-might`"),
    ],
)
def test_a_slip_is_reported_at_its_line(problems, right, wrong, said):
    line = GAME[: GAME.index(right)].count("\n")
    [found] = [it for it in problems(GAME.replace(right, wrong)) if said in it]
    assert f":{line}:" in found


def test_a_house_rule_amends_an_effect_and_a_secret_item_keeps_its_own(load_library):
    house = """
        name: House
        extends: game
        catalogues:
          gear:
            amend: yes
            items:
              shield: {effects: {adds: {armour: 3}}}
              curse: {secret: yes, effects: {actions: {Wither: d4}}}
    """
    bundle = load_library({"game/game.yaml": f"name: Game{GAME}", "house/game.yaml": house}).games["house"]
    gear = next(entry for entry in bundle["entries"] if entry["id"] == "gear")
    [effect] = gear["items"][0]["effects"]
    assert (effect["when"], effect["adjustments"][0]["formula"]) == ("worn", "3")
    assert "Wither" not in repr(bundle)


def test_an_effect_that_fits_only_one_of_two_fields_names_the_other(problems):
    [problem] = problems("""
        catalogues: {gear: {items: {mail: {effects: {when: worn, adds: {armour: 2}}}}}}
        builders:
          b: {steps: {S: {fields: {armour: = 0, heirloom: gear, pack: {from: gear, fields: {worn: yes}}}}}}
        """)
    assert "for an item in `heirloom`, nothing is called `worn`" in problem
    assert "give `heirloom` the key `effects: no`" in problem
