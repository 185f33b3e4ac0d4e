"""A fight that is run as the page runs it, through the requests of the core."""

import json

import pytest

from rulebinder_core.characters.changing.pregens import open_starter
from rulebinder_core.fights.api import answer


class Skirmish:
    def __init__(self, game):
        self.game = game

    def hero(self, starter, id="hero", **play):
        character = open_starter(self.game, starter, id).character
        character["play"] |= play
        return {"id": id, "name": id.title(), "character": character}

    def foe(self, item, id="foe", **more):
        return {"id": id, "name": id.title(), "foe": item, **more}

    def ask(self, verb, *fighters, **more):
        request = json.loads(json.dumps({"do": f"fight.{verb}", "fighters": fighters, **more}))
        return json.loads(json.dumps(answer(self.game, request)))

    def look(self, fighter):
        return self.ask("look", fighter)["fighters"][fighter["id"]]

    def aimed(self, verb, label, actor, *targets, **more):
        (action,) = (offer["action"] for offer in self.look(actor)["actions"] if offer["label"] == label)
        return self.ask(verb, actor, *targets, action=action, targets=[each["id"] for each in targets], **more)

    def act(self, label, actor, *targets, dice, **more):
        """Gives the run's progress, and each fighter that it changed."""
        acted = self.aimed("act", label, actor, *targets, dice=dice, **more)
        return acted["progress"], {each["fighter"]["id"]: each["fighter"] for each in acted["changed"]}

    def chances(self, label, actor, target, **more):
        return {each["name"]: each["chance"] for each in self.aimed("odds", label, actor, target, **more)["outcomes"]}

    def order(self, *fighters, dice=()):
        places = self.ask("order", *fighters, dice=dice)["places"]
        return [(place["id"], place.get("phase") or place.get("score")) for place in places]


@pytest.fixture(scope="session")
def skirmish_in():
    return Skirmish


@pytest.fixture
def skirmish(load_library):
    return lambda files, game="game": Skirmish(load_library(files).core(game))
