"""Games that use the keys for sheet layouts, lists and languages give the results that they first gave."""

import json
from pathlib import Path

import pytest

from rulebinder.loading import check_site
from rulebinder_core.api import call


@pytest.fixture(scope="module")
def library():
    return check_site(Path(__file__).parent)


@pytest.fixture(scope="module")
def ask(library):
    def ask(do, game="sluice", **request):
        return json.loads(call(json.dumps({"do": do, "game": game, **request})))["ok"]

    for bundle in library.games.values():
        ask("load", bundle=bundle)
    return ask


def test_lists_tables_and_decks(library, ask):
    kit = library.core("sluice").catalogues["kit"]
    assert library.warnings == []
    assert (kit["heading"], kit["link"]) == ("Tool", "always")
    assert (kit["fields"][0]["row"], kit["fields"][1]["listed"]) == ("scores", True)
    assert ask("roll", what="punts", dice=[2, 1])["result"] == "Wet Heron"
    assert ask("roll", what="[cards_left(poker), cards_left(fortunes)]")["result"] == "52, 78"


def test_a_sheet(ask):
    made = ask("character.new", builder="keeper", id="one")
    box = made["view"]["sheet"][0]
    fields = {field["path"]: field for field in box["fields"]}
    assert (box["wide"], box["tab"], fields["flag"]["type"]) == (True, "Aboard", "picture")
    assert (fields["reach"]["worth"], fields["stowed"]["slots"], fields["listed"]["table"]) == ("d6", 4, True)
    assert {each["tracker"]["look"]: each["max"] for each in fields.values() if "tracker" in each} == {
        "boxes": 3,
        "dots": 5,
        "clock": 4,
        "progress": 40,
        "out-of": 12,
    }
    assert ask("character.reset", character=made["character"], reset="night")["character"]["play"] == {"leak": 1}


def test_another_language(library, ask):
    assert ask("roll", "moor", what="W20 + 2T6 + waren.kahn.preis * 2", dice=[10, 1, 2])["result"] == 2414
    assert library.games["moor"]["phrases"] == {"{n} zum Treffen": "W20 + n"}
