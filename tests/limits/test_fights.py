"""A fight at and past its limits is answered or refused, within the caps."""

import pytest

from rulebinder_core.fights.api import answer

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
