"""A fight at and past its limits is answered or refused, within the caps."""

import json
from random import Random

import pytest

from rulebinder.problems import Problems
from rulebinder_core import limits
from rulebinder_core.errors import RuleError
from rulebinder_core.fights.api import answer
from rulebinder_core.fights.fighter import dice_in_brackets
from rulebinder_core.fights.views import TEXT_KEPT
from rulebinder_core.language import try_parse

RULES = """
fights:
  fight:
    order: sum(sum(1..9000) for a in 1..9000)
    track: {hp: {out-of: 5}}
    defaults: {heavy: sum(sum(1..9000) for a in 1..9000)}
    down: heavy > 0
    difficulty: sum(foe.heavy for foe in foes)
    each-round: [{while: yes, limit: 9999999, do: [{change: {hp: length(1..9000)}}]}]
"""


def crowd(count):
    return [{"id": str(at), "name": "x", "side": "Foes" if at else "Party"} for at in range(count)]


END_OF_ROUND = [{"moment": "end of round", "fighters": [str(at) for at in range(100)], "endings": []}]
REQUESTS = {
    "too many fighters": ({"do": "fight.look", "fighters": crowd(101)}, "at most 100 fighters"),
    "too many rolled": ({"do": "fight.muster", "counts": ["9999d6"]}, "at most 100 fighters"),
    "a runaway order": ({"do": "fight.order", "fighters": crowd(100)}, "too-large"),
    "a runaway round": ({"do": "fight.pass", "fighters": crowd(100), "moments": END_OF_ROUND}, "too-large"),
    "a runaway in every fighter": ({"do": "fight.look", "fighters": crowd(100)}, "steps to work out"),
}


@pytest.mark.parametrize("case", REQUESTS)
def test_a_request(capped, load_library, case):
    game, (request, said) = load_library(RULES).core("game"), REQUESTS[case]
    assert said in str(capped(lambda: answer(game, request)))


def full_fight(track=limits.TRACKED, conditions=limits.FIGHT_PARTS, actions=limits.FIGHT_PARTS, targets=limits.TARGETS):
    fight = {
        "track": {f"n{at}": {"out-of": 5} for at in range(track)},
        "conditions": [f"State {at}" for at in range(conditions)],
        "actions": {
            f"Hit {at}": {"change": {"target-n0": "target_n0 - 1"}, "targets": targets} for at in range(actions)
        },
    }
    beasts = {"layout": "blocks", "fields": {"size": "number"}, "items": {"bore": {"text": "yawn " * TEXT_KEPT}}}
    return json.dumps({"fights": {"fight": fight}, "catalogues": {"beasts": beasts}})


def test_a_fight_at_every_limit_is_run(capped, load_library):
    fighters = [fighter | {"foe": "beasts.bore"} for fighter in crowd(limits.FIGHTERS)]
    targets = [fighter["id"] for fighter in fighters[-limits.TARGETS :]]

    def run():
        game = load_library(full_fight()).core("game")
        entered = answer(game, {"do": "fight.enter", "fighters": fighters})
        last = answer(game, {"do": "fight.look", "fighters": fighters})["fighters"][targets[-1]]
        acted = answer(game, {"do": "fight.act", "fighters": fighters, "action": "hit-0-1", "targets": targets})
        left = [each["fighter"]["tracked"]["n0"] for each in acted["changed"]]
        return len(entered["copies"]["beasts.bore"]["text"]), len(last["tracked"]), len(last["actions"]), left

    assert capped(run) == (TEXT_KEPT, limits.TRACKED, limits.FIGHT_PARTS, [4] * limits.TARGETS)


@pytest.mark.parametrize(
    ("key", "most"),
    [
        ("track", limits.TRACKED),
        ("conditions", limits.FIGHT_PARTS),
        ("actions", limits.FIGHT_PARTS),
        ("targets", limits.TARGETS),
    ],
)
def test_one_more_is_refused(capped, load_library, key, most):
    def load():
        with pytest.raises(Problems) as raised:
            load_library(full_fight(**{"actions": 1, key: most + 1}))
        return str(raised.value)

    assert f" {most} {'targets' if key == 'targets' else 'members'}" in capped(load)


def test_any_stat_gives_dice_that_parse_or_none():
    random, pieces = Random(3), [*"()()d+-−,x! 7", "2d6", "(2d6", "(d%", "kh1", "9" * 30, "é"]
    found = [dice_in_brackets("".join(random.choices(pieces, k=8))) for _ in range(3000)]
    assert 50 < sum(dice is not None for dice in found) < len(found)
    assert [dice for dice in found if dice is not None and not try_parse(dice)] == []


SAVED = """
catalogues:
  beasts: {layout: blocks, fields: {bulk: number}, items: {newt: {bulk: 3}}}
fights:
  fight:
    order: d6 + bulk
    track: {hp: {out-of: bulk}, mood: {options: [Calm, Cross]}, wet: no}
    down: hp == 0
    difficulty: sum(foe.bulk for foe in foes)
    each-turn: [{change: {hp: hp + 1}}]
    actions: {Hit: {change: {target-hp: target_hp - bulk, target-bulk: target_bulk + 1}}}
"""
ODD = [None, True, -1, 0, 1.5, 1e308, 10**15, "", "x", "1/0", "d6", "9" * 5000, [], [[]], [None, "a"], {}, {"a": [{}]}]
START = [{"moment": "start of turn", "fighters": ["0", "1"], "endings": []}]


def test_whatever_a_saved_encounter_holds_is_answered_or_refused(capped, load_library):
    game, random = load_library(SAVED).core("game"), Random(5)

    def damaged(fighter):
        values = {name: random.choice(ODD) for name in random.sample(["hp", "mood", "wet", "bulk", "name"], 2)}
        foe = random.choice(["beasts.newt", "beasts.gone", "beasts.gone", "fight.x", "", "..."])
        sizes = {"hp": random.choice([-5, 0, 3, 2**53 - 1])}
        return fighter | {"foe": foe, "limits": sizes, random.choice(["tracked", "remembered"]): values}

    def is_answered(verb):
        request = {"fighters": [*map(damaged, crowd(2))], "moments": START, "action": "hit-1", "targets": ["1"]}
        try:
            return bool(json.dumps(answer(game, request | {"do": f"fight.{verb}"}), allow_nan=False))
        except RuleError:
            return False

    verbs = ["look", "enter", "order", "pass", "aim", "odds", "act"] * 40
    assert len(verbs) / 2 < capped(lambda: sum(map(is_answered, verbs))) < len(verbs)
