"""A game's file is still its bundle, and the core reads a long list from it only when that is used."""

import json
from random import Random

from rulebinder.loading import load_site
from rulebinder.rendering.files.bundles import in_parts
from rulebinder_core.outlines import read_outline
from rulebinder_core.rolling import RandomDice
from rulebinder_core.rules import Game, describe_game, roll_typed

ROWS = ", ".join(f'"Tab\\t{face}"' for face in range(50))
ITEMS = ", ".join(f"item-{number}: {{price: {number}}}" for number in range(50))
RULES = f"""
    tables: {{finds: {{rows: [{ROWS}]}}, names: {{rows: [{ROWS}]}}, short: {{rows: [Heads, Tails]}}}}
    catalogues: {{gear: {{fields: {{price: number}}, items: {{{ITEMS}}}}}}}
"""


def test_only_the_lists_that_a_roll_uses_are_read(write_site):
    bundle = load_site(write_site({"marsh/rules.yaml": RULES})).games["marsh"]
    text = in_parts(bundle)
    assert json.loads(text) == json.loads(json.dumps(bundle))

    pieces, read = text.split("\t"), []
    outline = "".join(str(at) if at and at % 2 == 0 else piece for at, piece in enumerate(pieces))
    game = Game(read_outline(outline, lambda at: read.append(at) or pieces[at]))
    describe_game(game)
    for what, lists in [("short", 0), ("finds", 1), ("finds", 1), ("sum(it.price for it in gear)", 2)]:
        here, whole = (roll_typed(each, what, {}, RandomDice(Random(1))) for each in (game, Game(json.loads(text))))
        assert (json.dumps(here), len(read)) == (json.dumps(whole), lists)


def test_no_text_can_pass_for_the_edge_of_a_list():
    chance, marks = Random(1), [*'\t\n"\\[]{},:0é', "\\t", '"rows":', "\u2028"]
    for _ in range(50):
        texts = ["".join(chance.choices(marks, k=6)) for _ in range(200)]
        entries = [
            {"kind": "table", "text": texts[0], "rows": texts[:size]} for size in chance.choices([0, 1, 200], k=3)
        ]
        pieces = in_parts({"id": "a", "needs": [], "entries": entries}).split("\t")
        outline = "".join(str(at) if at and at % 2 == 0 else piece for at, piece in enumerate(pieces))
        read = read_outline(outline, pieces.__getitem__)["entries"]
        assert [each | {"rows": [*each["rows"]]} for each in read] == entries
