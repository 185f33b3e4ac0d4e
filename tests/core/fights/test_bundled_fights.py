"""The fights of the bundled games and of the fantasy template, with scripted dice."""

from fractions import Fraction
from pathlib import Path

import pytest

from rulebinder import starters
from rulebinder.loading import load_site
from rulebinder_core import odds


@pytest.fixture(scope="module")
def game(skirmish_in):
    library = load_site(Path(__file__).parents[3], examples=False)
    return lambda id: skirmish_in(library.core(id))


@pytest.fixture(scope="module")
def thimble(skirmish_in):
    return skirmish_in(load_site(Path(starters.__file__).parent / "templates/fantasy", examples=False).core("thimble"))


def test_kasernes_npcs_act_between_those_who_pass_and_those_who_fail(game):
    table = game("kaserne")
    fighters = [
        table.foe("foes.marauder"),
        table.hero("the-medic", "medic"),
        table.foe("foes.deserter", "guide", side="Friendly"),
        table.hero("the-sergeant", "sergeant", morale="C"),
    ]
    # The sergeant's own die fails, and the morale die saves him.
    assert table.order(*fighters, dice=[5, 2, 6]) == [
        ("sergeant", "Ready"),
        ("guide", "Friendly NPCs"),
        ("foe", "Hostile NPCs"),
        ("medic", "Hesitant"),
    ]


def test_a_kaserne_burst_spends_rounds_and_hurts_and_suppresses_its_target(game):
    table = game("kaserne")
    sergeant, foe = table.hero("the-sergeant"), table.foe("foes.gunner")
    asked, _ = table.act("Assault rifle: Fire", sergeant, foe, dice=[])
    rolled, _ = table.act("Assault rifle: Fire", sergeant, foe, dice=[7, 2, 6], state=asked["state"], answer=1)
    ended, after = table.act("Assault rifle: Fire", sergeant, foe, dice=[3], state=rolled["state"], answer="keep")
    assert ended["result"] == "hit"
    assert after["foe"]["tracked"] == {"damage": 4, "suppressed": True, "stress": 1}
    assert [value for path, value in after["hero"]["character"]["play"].items() if path.endswith("/rounds")] == [24]


def test_vietnam_goes_by_body_and_a_hit_wounds_and_tests_pain(game):
    table = game("vietnam")
    sniper, foe = table.hero("sniper"), table.foe("foes.regular")
    assert table.order(sniper, foe) == [("foe", "2"), ("hero", "-2")]
    # A hit, a wound, a failed Pain test, and a second failure that leaves a mark.
    ended, after = table.act("Attack", foe, sniper, dice=[5, 5, 6, 6, 2, 2, 2, 2])
    assert ended["result"] == "in shock"
    seen = table.look(after["hero"])
    assert {name: each["value"] for name, each in seen["tracked"].items()} == {
        "wounds": ["fresh"],
        "state": "in shock",
        "lost_cool": 1,
        "medicated": False,
    }
    assert seen["down"]
    _, again = table.act("Attack", foe, after["hero"], dice=[5, 5, 10, 10])
    assert table.look(again["hero"])["tracked"]["wounds"]["value"] == ["fresh", "quickly dying"]

    _, after = table.act("Sniper rifle: Attack", sniper, foe, dice=[5, 5, 5, 5, 5, 5])
    assert after["foe"]["tracked"] == {"wounds": ["fresh"], "state": "shaken"}


def test_the_chance_against_a_target_is_that_of_the_rule_with_both_sheets_filled_in(game):
    table = game("vietnam")
    chances = table.chances("Sniper rifle: Attack", table.hero("sniper"), table.foe("foes.regular"))
    by_hand = {"accuracy": 4, "skill": 2, "weapon": "sniper-rifle", "target-cool": 2, "target-hardening": 1}
    assert {name: Fraction(it) for name, it in chances.items()} == odds.odds(table.game, "attack", by_hand).outcomes


def test_van_gogh_moves_a_target_along_the_wound_track_and_a_stun_costs_a_turn(game):
    table = game("van-gogh")
    hunter, ape = table.hero("bounty-hunter"), table.foe("foes.brass-ape")
    assert table.order(ape, hunter) == [("hero", "Heroes"), ("foe", "Foes")]
    guard = table.foe("foes.guard", "guard")
    _, after = table.act("Attack", ape, guard, dice=[5, 5, 2, 5, 5, 5, 5, 2, 2])
    assert after["guard"]["tracked"] == {"wound": "Stunned"}
    start = {"moment": "start of turn", "fighters": ["guard"], "endings": []}
    passed = table.ask("pass", after["guard"], moments=[start], dice=[])
    assert passed["changed"][0]["fighter"]["tracked"] == {"wound": "Unhurt"}
    hunter["character"]["play"]["drama-points"] = 2
    label = table.look(hunter)["actions"][0]["label"]
    offered, _ = table.act(label, hunter, guard, dice=["rest"])
    _, after = table.act(label, hunter, guard, dice=["rest"], state=offered["state"], answer="take-1")
    assert after["hero"]["character"]["play"]["drama-points"] == 1
    for offer in table.look(hunter)["actions"]:
        assert sum(map(Fraction, table.chances(offer["label"], hunter, guard).values())) == 1


def test_a_thimble_attack_reads_armour_and_takes_hit_points(thimble):
    odda, knight = thimble.hero("odda-brack", hp=5), thimble.foe("monsters.mouse-knight")
    assert thimble.chances("Needle: Attack", odda, knight) == {"critical hit": "1/20", "hit": "9/20", "miss": "1/2"}
    assert thimble.act("Needle: Attack", odda, knight, dice=[11, 5])[1]["foe"]["tracked"] == {"hp": 2}
    assert thimble.act("Needle: Attack", odda, knight, dice=[10])[0]["result"] == "miss"
    acted = thimble.aimed("act", "Attack", knight, odda, dice=[10, 8])
    (hurt,) = acted["changed"]
    assert hurt["fighter"]["character"]["play"]["hp"] == 0
    assert hurt["amounts"]["hero"]["play"] == {"hp": 5}
    assert "Pluck check" in story_of(acted)
    assert thimble.ask("look", odda, knight)["difficulty"] == "risky"


def story_of(reply):
    return " ".join(line.get("text", "") for line in reply["progress"]["trace"] if line["type"] == "passage")
