"""What must hold of every builder, whatever is done to it."""

import json
from functools import reduce
from operator import getitem
from random import Random

import pytest

from rulebinder_core.errors import RuleError
from rulebinder_core.rules import Game

GAMES = ["vietnam", "kaserne", "twilight-v2", "vers", "silver-war", "van-gogh", "fantasy"]


@pytest.fixture(params=GAMES)
def seat(request, bundled):
    return request.getfixturevalue("hero") if request.param == "fantasy" else bundled(request.param)


def test_a_random_character_is_legal_and_has_nothing_left_to_do(seat):
    made = set()
    for seed in range(8):
        seat.ask("random", seed=seed)
        assert seat.view["status"] == "legal"
        assert [it["message"] for it in seat.view["problems"] if it["stage"] == "build"] == []
        made.add(str(seat.character))
    assert len(made) == 8


def test_finishing_keeps_the_choices_so_far(bundled):
    seat = bundled("van-gogh", "wizard")
    seat.set("skills/healing/level", 0)
    before = seat.character["choices"]
    seat.ask("random", keep=True, seed=1)
    after = seat.character["choices"]
    assert seat.view["status"] == "legal"
    assert all(after[path] == value or after[path] > value for path, value in before.items())


def test_a_random_character_keeps_the_tables_settings(bundled):
    seat = bundled("vers")
    seat.set("power-level", 6)
    seat.ask("random", seed=1)
    assert (seat.view["status"], seat.budget("attribute-ranks")) == ("legal", "35/35")


def test_a_builder_that_nothing_satisfies_gives_its_nearest_miss(sit):
    rules = "builders: {b: {steps: {One: {fields: {n: {max: 3}}, budgets: {points: {limit: 5, spent: n}}}}}}"
    seat = sit(rules, "b")
    seat.ask("random", seed=1)
    assert seat.messages() == ["Points: 2 left to spend."]


def fields_of(holders):
    for holder in holders:
        for field in holder["fields"]:
            yield field
            yield from fields_of(field.get("rows", ()))


def do_something(seat, chance):
    stage = chance.choice(["build", "play"])
    field = chance.choice(
        [it for it in fields_of(seat.view["steps" if stage == "build" else "sheet"]) if it["editable"]]
    )
    removable = [row["path"] for row in field.get("rows", ()) if row["removable"]]
    if "roll" in field and chance.random() < 0.5:
        seat.ask("roll-field", path=field["path"], stage=stage)
    elif removable and chance.random() < 0.5:
        seat.edit("remove", chance.choice(removable), stage)
    elif field["type"] in ("list", "pick"):
        offered = [it["value"] for it in seat.ask("options", path=field["path"], stage=stage)]
        if field["type"] == "pick":
            seat.set(field["path"], chance.choice(offered), stage)
        else:
            seat.edit("add", field["path"], stage, item=chance.choice(offered) if offered else None, name="Mine")
    else:
        values = [it["value"] for it in field.get("options", ())] or [0, 1, 2, 3, None]
        seat.set(field["path"], not field["value"] if field["type"] == "yes-no" else chance.choice(values), stage)


def test_a_sheet_that_is_kept_between_edits_agrees_with_a_fresh_one(seat, sit):
    chance = Random(1)
    seat.ask("random", seed=1)
    for turn in range(40):
        do_something(seat, chance)
        assert seat.messages("fault") == []
        if turn % 2:
            assert seat.view == sit(Game(seat.game.bundle), character=seat.character).view


class Page:
    """Takes the place of a seat's `ask`, and builds each view from patches as the browser does."""

    def __init__(self, seat, chance):
        self.seat, self.chance, self.ask, self.turn = seat, chance, seat.ask, 0
        seat.ask = self

    def __call__(self, do, **request):
        if do == "options":
            return self.ask(do, **request)
        drawn = {"name": str(self.turn + 1), "since": str(self.turn)}
        reply = self.ask(do, drawn=drawn, seed=self.chance.getrandbits(53), **request)
        assert ("patches" in reply) == (self.turn > 0)
        self.turn, self.seat.character = self.turn + 1, reply["character"]
        for patch in reply.get("patches", ()):
            *way, last = patch["place"]
            reduce(getitem, way, self.seat.view)[last] = patch["value"]
        return reply


def test_a_view_made_of_patches_agrees_with_a_fresh_one(seat, sit):
    chance = Random(2)
    Page(seat, chance)
    seat.ask("random")
    for _ in range(30):
        do_something(seat, chance)
        fresh = sit(Game(seat.game.bundle), character=seat.character).view
        assert json.dumps(seat.view, sort_keys=True) == json.dumps(fresh, sort_keys=True)


def test_a_page_that_holds_another_view_is_sent_a_whole_one(ida):
    ida.ask("view", drawn={"name": "a"})
    edits = [{"op": "set", "path": "name", "value": "Joss"}]
    reply = ida.ask("edit", edits=edits, drawn={"name": "c", "since": "b"})
    assert reply["view"]["name"] == "Joss"


def test_a_request_that_is_repeated_with_its_seed_rolls_the_same(hero):
    path = next(it["path"] for it in fields_of(hero.view["steps"]) if "roll" in it)
    blank = hero.character
    first, again, other = (hero.ask("roll-field", character=blank, path=path, seed=seed) for seed in (1, 1, 2))
    assert first["character"] == again["character"] != other["character"]


def test_every_button_works(seat):
    for seed in range(2):
        seat.ask("random", seed=seed)
        for button in seat.buttons():
            request = {"action": button["action"], "character": seat.character}
            assert ("adjustable" in button) == bool(seat.ask("inputs", **request)["inputs"])
            if button["kind"] == "roll":
                assert seat.ask("roll", **request)["trace"]
                continue
            progress = seat.ask("act", **request)["progress"]
            for _ in range(300):
                if progress["done"]:
                    break
                answer = progress["question"]["input"].get("default")
                progress = seat.ask("act", action=button["action"], state=progress["state"], answer=answer)["progress"]
            assert progress["done"], button
            assert seat.messages("fault") == []
            seat.character = request["character"]


def test_a_button_that_is_gone_is_refused(ida):
    with pytest.raises(RuleError, match="no longer has that button"):
        ida.ask("roll", action="abilities/wits:fly")
