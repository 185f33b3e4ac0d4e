import json

import pytest

from rulebinder.problems import Problems
from rulebinder_core.rolling import ScriptedDice
from rulebinder_core.rules import roll

BASE = {
    "base/game.yaml": "name: Base\noptions: {gritty: no}\ncontents: {Dice: [check, harm], Kit: [gear, spare]}",
    "base/map.png": b"base",
    "base/rules.yaml": """
        rules:
          spare: A ![map](map.png).
        mechanics:
          check:
            inputs: {bonus: 0}
            let:
              natural: d6
              total: natural + bonus
            outcomes: {hit: total >= 4, miss: otherwise}
        tables:
          harm:
            roll: d6
            columns: [wound, days]
            rows:
              1-3: [Graze, 1]
              4-6: ["A [[roll:check]]", 2]
        catalogues:
          gear:
            items:
              rope: {price: 1}
              lamp: {price: 2}
        examples:
          four: {of: check, dice: [4], result: hit}
    """,
}


def house(text, settings=""):
    return BASE | {"game/game.yaml": f"name: House\nextends: base\n{settings}", "game/house.yaml": text}


def test_everything_is_inherited(load_library):
    library = load_library(house("rules: {new: {text: Ours, reason: Fun}}", "options: {fast: yes}"))
    game = library.games["game"]
    assert [(each["id"], each["entries"]) for each in game["chapters"]] == [
        ("house", ["new"]),
        ("dice", ["check", "four", "harm"]),
        ("kit", ["gear", "spare"]),
    ]
    assert [entry.get("inherited") for entry in game["entries"]] == [None, *["base"] * 5]
    assert [option["id"] for option in game["options"]] == ["gritty", "fast"]
    assert game["changes"] == [{"id": "new", "change": "add", "reason": "Fun"}]
    assert library.pictures["game"]["map.png"].read_bytes() == b"base"


def test_references_in_the_base_reach_the_amended_entry(load_library):
    library = load_library(
        house("""
            mechanics:
              check:
                amend: yes
                inputs: {bonus: {max: 3}}
                let: {luck: 1, total: natural + bonus + luck}
                outcomes: {graze: total == 3}
        """)
    )
    results = [roll(library.core(game), "harm", {}, ScriptedDice([4, 2]))["result"] for game in ("base", "game")]
    assert results == ["A miss", "A graze"]
    check = library.core("game").entries["check"]
    assert check["inputs"] == [{"id": "bonus", "label": "Bonus", "type": "number", "default": 0, "max": 3}]
    assert "inherited" not in check


def test_rows_and_items_are_amended_by_key(load_entries):
    entries = load_entries(
        house("""
            tables:
              harm:
                amend: yes
                rows:
                  4–6: {days: 9}
                  1-3: {remove: yes}
                  01-03: {remove: yes}
                  3: [Cut, 2]
                  1-2: [Scratch, 0]
            catalogues:
              gear:
                amend: yes
                items:
                  rope: Strong.
                  lamp: {remove: yes}
                  pole: {price: 3}
        """)
    )
    assert [[row["key"], *(cell["markdown"] for cell in row["cells"])] for row in entries["harm"]["rows"]] == [
        ["1–2", "Scratch", "0"],
        ["3", "Cut", "2"],
        ["4–6", "A [[roll:check]]", "9"],
    ]
    items = [(item["id"], item["text"], item["values"]["price"]["value"]) for item in entries["gear"]["items"]]
    assert items == [("rope", "Strong.", 1), ("pole", "", 3)]


def test_replace_and_remove(load_game):
    game = load_game(house("rules:\n  harm: {replace: yes, text: None}\n  spare: {remove: yes, reason: Dull}"))
    assert game["changes"] == [{"id": "harm", "change": "amend"}, {"id": "spare", "change": "remove", "reason": "Dull"}]
    assert {entry["id"]: entry["kind"] for entry in game["entries"] if "inherited" not in entry} == {"harm": "rule"}
    assert "spare" not in [entry["id"] for entry in game["entries"]]


def test_a_chain_remembers_who_wrote_what(load_library):
    files = house("rules: {spare: {amend: yes, name: Extra, reason: Why}}") | {
        "a-third/game.yaml": "name: T\nextends: game"
    }
    third = load_library(files).games["a-third"]
    assert {entry["id"]: entry["inherited"] for entry in third["entries"]}.items() >= {
        ("spare", "game"),
        ("gear", "base"),
    }
    assert third["changes"] == []


def test_an_example_that_no_longer_holds_is_left_out_with_a_warning(load_library):
    library = load_library(house("mechanics: {check: {amend: yes, outcomes: {hit: total >= 5}}}"))
    assert ["four" in library.core(game).entries for game in ("base", "game")] == [True, False]
    assert "four" not in json.dumps(library.games["game"])
    assert ["four" in str(warning) for warning in library.warnings] == [True]


@pytest.mark.parametrize(
    ("files", "start", "words"),
    [
        (house("rules: {spare: Mine}"), "game/house.yaml:1", "`spare` is inherited from base/rules.yaml:2"),
        (house("rules: {spar: {amend: yes}}"), "game/house.yaml:1", "did you mean `spare`?"),
        (house("rules: {harm: {amend: yes}}"), "game/house.yaml:1", "move this under `tables:`"),
        (house("rules: {spare: {amend: yes, remove: yes}}"), "game/house.yaml:1", "keep one"),
        (house("catalogues: {gear: {amend: yes, items: {rop: {remove: yes}}}}"), "game/house.yaml:1", "`rope`?"),
        (
            house("mechanics: {check: {remove: yes}}\nexamples: {four: {remove: yes}}"),
            "base/rules.yaml:16",
            "removed at game/house.yaml:1",
        ),
        ({"game/a.yaml": "rules: {a: {amend: yes}}"}, "game/a.yaml:1", "extends no other"),
        (house("rules: {a: '[[spare]]'}") | {"game/game.yaml": "name: H\nextends: bse"}, "game/game.yaml:2", "`base`?"),
        ({"game/game.yaml": "name: G\nextends: game"}, "game/game.yaml:2", "game → game"),
        ({"a/game.yaml": "name: A\nextends: b", "b/game.yaml": "name: B\nextends: a"}, "b/game.yaml:2", "a → b → a"),
        (house("") | {"base/more.yaml": "rules: {a: '[[nowhere]]'}"}, "base/more.yaml:1", "`nowhere`"),
    ],
)
def test_each_fault_is_one_error(problems, files, start, words):
    [line] = problems(files)
    assert line.startswith(f"{start}: ")
    assert words in line


SECRETS = house(
    """
    rules:
      open: For all.
      hush-rule: {secret: yes, formerly: [hush-old], reason: hush, text: "![hush](hush.png) [[open]]"}
      spare: {amend: yes, secret: yes, reason: hush}
    catalogues:
      gear:
        amend: yes
        reason: hush
        items:
          hush-item: {secret: yes, hush-field: 1}
    tables:
      hush-table: {secret: yes, rows: ["[[roll:base/harm]]"]}
    """,
    "contents:\n  Hush: {text: hush, entries: [hush-rule]}\n  Open: [open, hush-table]",
) | {"game/hush.png": b"png"}


def test_the_players_edition_has_no_trace_of_a_secret(load_library):
    players, gm = load_library(SECRETS), load_library(SECRETS, "gm")
    assert "hush" not in json.dumps(players.games).lower()
    assert players.games["game"]["changes"] == [{"id": "open", "change": "add"}]
    assert (players.games["game"]["needs"], players.pictures["game"]) == ([], {})
    assert players.core("game").entries["gear"]["inherited"] == "base"
    assert [change["id"] for change in gm.games["game"]["changes"]] == [
        "open",
        "hush-rule",
        "spare",
        "gear",
        "hush-table",
    ]
    assert gm.core("game").entries["gear"]["items"][-1]["secret"] is True


@pytest.mark.parametrize(
    "public",
    [
        "rules: {a: '[[plot]]'}",
        "rules: {a: '[[old-plot]]'}",
        "rules: {a: '![[plot]]'}",
        "rules: {a: {note: '[[kit.ring]]'}}",
        "rules: {a: '[[value: kit.ring.price]]'}",
        "rules: {a: '![[odds: dark-plot]]'}",
        "tables: {a: {rows: ['[[roll:dark-plot]]']}}",
        "mechanics: {a: {result: dark_plot()}}",
        "mechanics: {a: {result: kit.ring.price}}",
        "mechanics: {a: {result: 'kit[\"ring\"].price'}}",
        "mechanics: {a: {inputs: {x: {type: kit, default: ring}}, result: 1}}",
        "mechanics: {a: {inputs: {x: {type: ranks}}, result: 1}}",
        "procedures: {a: {steps: [{run: ambush}]}}",
        "catalogues: {a: {fields: {x: kit}, items: {b: {x: ring}}}}",
        "builders: {a: {steps: {One: {fields: {x: ranks}}}}}",
        "builders: {a: {steps: {One: {fields: {x: {default: 1, roll: dark-plot}}}}}}",
        "builders: {a: {steps: {One: {rule: plot, fields: {x: 1}}}}}",
        "builders: {b: {steps: {One: {fields: {x: {from: kit}}}}}}\ncharacters: {a: {choices: {x: [ring]}}}",
        "examples: {a: {of: dark-plot, dice: [1], result: 1}}",
    ],
)
def test_a_public_entry_cannot_depend_on_a_secret(problems, load_library, public):
    files = {
        "game/public.yaml": public,
        "game/secrets.yaml": """
            rules: {plot: {secret: yes, formerly: [old-plot]}}
            mechanics: {dark-plot: {secret: yes, result: d6}}
            ladders: {ranks: {secret: yes, rungs: [low, high]}}
            procedures: {ambush: {secret: yes, steps: [end]}}
            catalogues: {kit: {items: {rope: {price: 1}, ring: {secret: yes, price: 9}}}}
        """,
    }
    [line] = problems(files)
    assert line.startswith("game/public.yaml:")
    assert "is secret" in line
    assert load_library(files, "gm").warnings == []
    with pytest.raises(Problems):
        load_library(files)
