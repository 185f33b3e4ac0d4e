"""At each limit the answer comes, and one beyond it a refusal that names the limit, both within the caps.

The sizes of YAML files are tested with the loader, and those of characters' files and links in the browser.
"""

from random import Random

import pytest

from rulebinder import markup
from rulebinder.loading.builders import groups
from rulebinder.loading.checking import embeds
from rulebinder.loading.entries import tables
from rulebinder.loading.games import nesting, phrases
from rulebinder.loading.shapes import cases, ids, odds_requests
from rulebinder.loading.yaml_files import composing
from rulebinder.problems import Problem, Problems
from rulebinder.rendering.paged import zipping
from rulebinder.rendering.settings import Settings
from rulebinder.studio.faults import MOST_FAULTS, described
from rulebinder_core import limits, odds, rules
from rulebinder_core.characters.fields import arranging, trackers
from rulebinder_core.characters.saved import parsing
from rulebinder_core.characters.saved.record import blank_character
from rulebinder_core.characters.sheet import summaries
from rulebinder_core.rolling import RandomDice


def lines(pattern, count):
    return "".join(pattern.format(n=n, next=n + 1) for n in range(count))


def rolled(game, what):
    return {"result": rules.roll(game, what, {}, RandomDice(Random(1)))["result"]}


FORMULAS = {
    "DICE": lambda n: f"{n - 1}d6 + d6",
    "SIDES": lambda n: f"d{n}",
    "OWN_FACES": lambda n: f"d{{{','.join('1' * n)}}}",
    "MODIFIERS": lambda n: "d6" + "min1" * n,
    "FORMULA_LENGTH": lambda n: "1".ljust(n),
    "NESTING": lambda n: "(" * n + "d6" + ")" * n,
    "DIGITS": lambda n: f"{'9' * (n - 1)} * 10",
    "LIST_SIZE": lambda n: f"length([0] + (2..{n}))",
    "LIST_DEPTH": lambda n: "[" * n + "1" + "]" * n,
    "TEXT_LENGTH": lambda n: f"[t + t + t + t + t + '{'a' * (n - 19_000)}' for t in ['{'a' * 3800}']][1]",
}
GAMES = {
    "CALL_DEPTH": lambda n: (
        f"functions:\n  f: {{inputs: [n], result: f(n - 1) if n > 2 else 0}}\n  it: {{result: f({n})}}"
    ),
    "TABLE_DRAWS": lambda n: f"tables:\n  t: {{rows: [a]}}\n  it: {{rows: ['{'[[roll:t]]' * (n - 1)}']}}",
    "RESULT_LENGTH": lambda n: (
        f"procedures:\n  it:\n    steps:\n      - {{for: i, in: 1..100, do: [say: {'a' * 9_999}]}}\n"
        f"      - say: {'a' * (n - 999_900)}"
    ),
}


def assert_edge(answer, limit):
    assert "result" in answer(limit)
    beyond = answer(limit + 1)
    assert beyond.startswith("too-large")
    assert f"{limit:,}" in beyond


@pytest.mark.parametrize("name", FORMULAS)
def test_a_formula(capped, name):
    assert_edge(lambda n: capped(lambda: rolled(rules.Game(), FORMULAS[name](n))), getattr(limits, name))


@pytest.mark.parametrize("name", GAMES)
def test_a_game(capped, load_library, name):
    def answer(n):
        game = load_library(GAMES[name](n)).core("game")
        return capped(lambda: rolled(game, "it"))

    assert_edge(answer, getattr(limits, name))


def test_steps(capped):
    def counting(rounds):
        return capped(lambda: rolled(rules.Game(), f"count(1..10000 and 1 for i in 1..{rounds})"))

    assert counting(limits.STEPS // 10_000 - 1) == {"result": 49}
    assert "500,000 steps" in counting(limits.STEPS // 10_000)


def test_the_working(capped, load_library):
    game = load_library(
        f"mechanics:\n  m: {{name: {'n' * 100_000}, result: 1}}\n  it: {{inputs: [n], result: sum(m() for i in 1..n)}}"
    ).core("game")
    assert capped(lambda: rolled(game, "it(99)")) == {"result": 99}
    assert "10,000,000 characters" in capped(lambda: rolled(game, "it(100)"))


@pytest.mark.parametrize(
    ("within", "beyond"),
    [
        ("d100000 > 1", "d100001 > 1"),
        ("100d100", "2000d100"),
        ("50d20kh25", "200d20kh100"),
        ("4444d8 > 1", "4445d8 > 1"),
    ],
)
def test_odds(capped, within, beyond):
    assert capped(lambda: odds.odds(rules.Game(), within, {}).beyond) == 0
    assert "ask for a simulation" in capped(lambda: odds.odds(rules.Game(), beyond, {}).beyond)


def test_a_costly_simulation_makes_fewer_rolls(capped):
    assert capped(lambda: odds.simulate(rules.Game(), "d6", {}, Random(1)).rolls) == limits.SIMULATED_ROLLS
    assert capped(lambda: odds.simulate(rules.Game(), "10000d6", {}, Random(1)).rolls) == 400


def builder(fields, more=""):
    return f"\nbuilders:\n  b: {{{more}steps: {{S: {{fields: {{{fields}}}}}}}}}\n"


FILES = [
    (ids.ID_LIMIT, lambda n: f"rules: {{{'a' * n}: Text}}"),
    (composing.DEPTH_LIMIT, lambda n: "x-spare: " + "[" * (n - 1) + "]" * (n - 1)),
    (
        composing.ALIAS_LIMIT,
        lambda n: f"x-a: [&one 1, &many [{'1,' * 999}], {'*many,' * 500}{'*one,' * (n - 500_000)}]",
    ),
    (tables.COLUMN_LIMIT, lambda n: f"tables: {{t: {{columns: [{lines('c{n}, ', n)}], rows: [a]}}}}"),
    (tables.COLUMN_LIMIT, lambda n: f"catalogues: {{c: {{fields: {{{lines('f{n}: text, ', n)}}}, items: {{a: A}}}}}}"),
    (limits.OVERLAPPING_ROWS, lambda n: "tables:\n t:\n  overlaps: yes\n  rows:\n" + lines("   {n}+: a\n", n)),
    (embeds.COUNT_LIMIT, lambda n: f"rules: {{a: A, b: '{'![[a]] ' * n}'}}"),
    (embeds.DEPTH_LIMIT, lambda n: "rules:\n" + lines("  r{n}: '![[r{next}]]'\n", n) + f"  r{n}: End"),
    (odds_requests.CASE_LIMIT, lambda n: f"rules: {{a: '![[odds: d2 + n n=1..{n}]]'}}"),
    (
        cases.CASE_LIMIT,
        lambda n: f"functions: {{f: {{result: {{cases: {{{lines('{n} > 9: 1, ', n - 1)}otherwise: 2}}}}}}}}",
    ),
    (limits.CARDS, lambda n: f"decks: {{d: {{cards: [{{copies: {n}, text: a}}]}}}}"),
    (limits.GENERATED_PARTS, lambda n: f"generators: {{g: {{lines: {{{lines('L{n}: a, ', n)}}}}}}}"),
    (
        limits.EFFECTS,
        lambda n: f"catalogues: {{c: {{items: {{a: {{effects: [{'{adds: {x: 1}}, ' * n}]}}}}}}}}",
    ),
    (nesting.DEPTH_LIMIT, lambda n: "rules:\n  r0: A\n" + lines("  r{next}: {{under: r{n}}}\n", n - 1)),
    (phrases.PHRASE_LIMIT, lambda n: {"game/game.yaml": "name: G\nphrases:\n" + lines("  p{n}: d6\n", n)}),
    (trackers.MARKS, lambda n: builder(f"x: {{boxes: {n}}}")),
    (arranging.SLOTS, lambda n: builder(f"x: {{type: list, slots: {n}}}")),
    (
        groups.GROUP_LIMIT,
        lambda n: (
            builder("x: 1", f"group: [{lines('g{n}, ', n)}], ")
            + lines("  g{n}: {{steps: {{S: {{fields: {{y: 1}}}}}}}}\n", n)
        ),
    ),
]


@pytest.mark.parametrize(("limit", "file"), FILES)
def test_a_file(capped, problems, limit, file):
    within, [line] = capped(lambda: (problems(file(limit)), problems(file(limit + 1))))
    assert [each for each in within if "anchor" not in each] == []
    assert f"{limit:,}" in line


@pytest.mark.parametrize(
    ("limit", "text", "token"),
    [
        (markup.MARK_LIMIT, lambda n: f"[[value:{'1'.rjust(n - 6)}]]", "rb_value"),
        (markup.ADDRESS_LIMIT, lambda n: f"[a]\n\n[a]: {'x' * n}", "link_open"),
    ],
)
def test_too_long_a_mark_is_plain_text(limit, text, token):
    assert [token in [each.type for each in markup.walk(markup.parse(text(n)))] for n in (limit, limit + 1)] == [
        True,
        False,
    ]


LINE = {"id": "a", "text": "", "pay": "", "unit": "", "amount": 1, "changes": []}
CHARACTERS = {
    "PATHS": lambda n: {"choices": dict.fromkeys(map(str, range(n)), 1)},
    "TEXT_LENGTH": lambda n: {"choices": {"notes": "a" * n}},
    "LEDGER_ENTRIES": lambda n: {"ledger": [LINE] * n},
    "LIST_LENGTH": lambda n: {"choices": {"words": ["a"] * n}},
    "PATH_LENGTH": lambda n: {"choices": {"a" * n: 1}},
    "PATH_DEPTH": lambda n: {"choices": {"/".join("a" * n): 1}},
    "LARGEST_NUMBER": lambda n: {"choices": {"coins": n - 1}},
    # Each text and each key counts one more than its length.
    "TOTAL_LENGTH": lambda n: {"choices": dict.fromkeys("abcdefghijklm", "a" * 19_000) | {"n": "a" * (n - 247_048)}},
}


@pytest.mark.parametrize("name", CHARACTERS)
def test_a_character(capped, name):
    def opened(n):
        return capped(lambda: parsing.checked_character(blank_character("c", "g", "b") | CHARACTERS[name](n)))

    assert opened(getattr(parsing, name))["id"] == "c"
    assert opened(getattr(parsing, name) + 1).startswith(("too-large", "bad-character"))


def test_a_typed_roll(capped):
    assert_edge(
        lambda n: capped(lambda: rules.roll_typed(rules.Game(), f"{n}#d6", {}, RandomDice(Random(1)))), limits.REPEATS
    )
    longest = limits.COMPARED_LENGTH
    texts = ["5d10>8".ljust(n) for n in (longest, longest + 1)]
    assert capped(lambda: [len(rules.describe(rules.Game(), text)["readings"]) for text in texts]) == [1, 0]


def test_the_faults_that_the_studio_shows(capped):
    faults = [Problem("", 0, f"fault {n}") for n in range(MOST_FAULTS + 1)]
    assert capped(lambda: len(described(faults))) == MOST_FAULTS


def test_an_items_text_on_a_sheet(capped):
    longest = summaries.DESCRIPTION_LENGTH
    shown = capped(lambda: [summaries.description_of(rules.Game(), "a" * n) for n in (longest, 10**7)])
    assert shown == ["a" * longest, "a" * longest + "…"]


def test_the_files_in_a_zip(capped, load_library, monkeypatch, tmp_path):
    library = load_library("rules: {a: A}")

    def zipped(count):
        def write(paged, edition, built, *rest):
            for number in range(count):
                (built / str(number)).touch()

        monkeypatch.setattr(zipping, "_write_site", write)
        try:
            return zipping.zipped_site(library, Settings(tmp_path, tmp_path, "A"), "player", None, None)[:2]
        except Problems as refused:
            return refused.problems[0].message

    within, beyond = capped(lambda: (zipped(zipping.MOST_FILES), zipped(zipping.MOST_FILES + 1)))
    assert within == b"PK" and "1,001 files" in beyond
