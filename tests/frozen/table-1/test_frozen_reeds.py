"""A game that uses the keys added since format 1 gives the results that it gave when they were added."""

import json
from pathlib import Path

import pytest

from rulebinder.loading import check_site
from rulebinder_core.api import call


@pytest.fixture(scope="module")
def ask():
    def ask(do, game="reeds", **request):
        return json.loads(call(json.dumps({"do": do, "game": game, **request})))["ok"]

    for bundle in check_site(Path(__file__).parent).games.values():
        ask("load", bundle=bundle)
    return ask


def test_decks_generators_and_sections(ask):
    assert ask("roll", what="runes().meaning", dice=[3])["result"] == "Luck"
    assert ask("roll", what="camp", dice=[1, 2, 3, 4, 2])["result"] == "You find a Coin and a Raft"
    entries = check_site(Path(__file__).parent).games["reeds"]["entries"]
    assert {each["id"]: each["under"] for each in entries if "under" in each} == {
        "bilge": "hold",
        "keel": "bilge",
        "stowaways": "hold",
    }


def test_effects_and_groups(ask):
    def shown(builder):
        view = ask("character.new", builder=builder, id="one")["view"]
        return {field["path"]: field["shown"] for box in view["sheet"] for field in box["fields"]}

    assert (shown("pike")["glow"], shown("pike")["mood"], shown("punter")["reach"]) == ("2", "3", "2")


def test_a_fight(ask):
    newts = [{"id": id, "name": id, "foe": "lurkers.newt"} for id in "ab"]
    assert ask("fight.enter", fighters=newts[:1])["limits"] == {"a": {"puff": 3, "mud": 3}}
    assert ask("fight.enter", "reeds-by-night", fighters=newts[:1])["limits"]["a"]["puff"] == 4
    places = ask("fight.order", fighters=newts, dice=[1, 5, 2, 4])["places"]
    assert [(each["id"], each["phase"]) for each in places] == [("b", "Sudden"), ("a", "Sudden")]
    (splash,) = ask("fight.look", fighters=newts)["fighters"]["a"]["actions"]
    acted = ask("fight.act", fighters=newts, action=splash["action"], targets=["b"], inputs={"force": 2}, dice=[3])
    assert (acted["progress"]["result"], acted["changed"][0]["fighter"]["tracked"]) == ("success", {"puff": 1})
