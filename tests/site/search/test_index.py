"""The index as it is written. How it answers queries is tested in tests/scripts/ranking.test.ts."""

import json
from itertools import accumulate

import pytest

from rulebinder.loading import load_site
from rulebinder.rendering.addresses import Addresses
from rulebinder.rendering.search import write_search_index
from rulebinder.rendering.search.entries import game_records
from rulebinder.rendering.search.files import write_files
from rulebinder.rendering.search.pages import page_records
from rulebinder.rendering.search.record import Place, SearchRecord, words

FILES = {
    "marsh/rules.yaml": """
        rules:
          falling: {text: It hurts.}
          wading: {text: It is slow.}
        catalogues:
          gear:
            formerly: [kit]
            fields: {price: {type: number, unit: gp}, rule: link}
            items: {rope: {price: 20, rule: falling, formerly: [cord]}, lamp: {price: 5}}
    """,
    "house/game.yaml": "name: House\nextends: marsh",
    "house/changes.yaml": """
        rules:
          wading: {amend: yes, text: It is quick.}
        catalogues:
          gear: {amend: yes, items: {lamp: {price: 6}}}
    """,
    "attic/game.yaml": "name: Attic\nextends: house",
}


@pytest.fixture
def games(write_site):
    return load_site(write_site(FILES)).games


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("STR/DEX (heavy)", ["str", "dex", "heavy"]),
        ("Thief’s thief's", ["thiefs", "thiefs"]),
        ("Épée, STRAẞE, Łódź, ﬁre", ["epee", "strasse", "lodz", "fire"]),
        ("hit_points—2d6", ["hit", "points", "2d6"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


def test_only_what_a_game_changes_is_listed_again(games):
    records = game_records(games, Addresses(games))

    def homes(name):
        return [[place.game for place in record.places] for record in records if record.name == name]

    assert homes("Falling") == homes("Rope") == [["marsh", "house", "attic"]]
    assert homes("Wading") == homes("Lamp") == [["marsh"], ["house", "attic"]]


def test_an_item_has_its_values_and_every_earlier_address(games):
    rope = next(record for record in game_records(games, Addresses(games)) if record.name == "Rope")
    assert rope.facts == [("Price", "20 gp"), ("Rule", "Falling")]
    assert rope.formerly == ["gear.cord", "kit.rope", "kit.cord"]


def test_ordinary_pages_are_cut_at_their_headings(tmp_path):
    page = """<nav><h1>Menu</h1></nav><main><h1 id="t">Guide<a class="headerlink">¶</a></h1><p>Hello <b>you</b></p>
        <section class="rb-entry"><section><h2 id="x">Embedded</h2></section><p>Skipped</p></section>
        <h2 id="snacks">Snacks</h2><script>let a</script><table><tr><td>a</td><td>b &amp; c</td></tr></table>
        </main><footer>Foot</footer>"""
    for path in ("my guide/index.html", "marsh/index.html", "404.html"):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(page, encoding="utf-8")
    assert list(page_records(tmp_path, {"marsh"})) == [
        SearchRecord("page", "Guide", "", [Place("", "my%20guide/", "")], ["Hello you"], 0.7),
        SearchRecord("page", "Snacks", "snacks", [Place("", "my%20guide/", "Guide")], ["a · b & c"], 0.7),
    ]


def test_the_order_of_games_changes_no_byte(games, tmp_path):
    def written(name, games):
        (tmp_path / name).mkdir()
        write_search_index(games, Addresses(games), tmp_path / name)
        return {file.name: file.read_bytes() for file in (tmp_path / name).rglob("*.json")}

    assert written("a", games) == written("b", dict(reversed(games.items())))


def test_a_large_index_is_cut_into_files_that_lead_back_to_every_record(tmp_path):
    lines = [" ".join(f"w{(number * step) % 5003}" for step in range(1, 12)) for number in range(3000)]
    write_files([SearchRecord("rule", "Name", "id", [Place("g", "g/c/", "C")], [line]) for line in lines], {}, tmp_path)

    def read(name):
        return json.loads((tmp_path / name).read_text(encoding="utf-8"))

    def joined(runs):
        parts = [read(name) for _, name in runs]
        assert len(parts) > 1
        assert [first for first, _ in runs] == [0, *accumulate(map(len, parts))][:-1]
        return [member for part in parts for member in part]

    index = read("index.json")
    assert [text[0][0] for text in joined(index["textFiles"])] == lines
    uses = dict(zip(read(index["wordsFile"]), joined(index["usesFiles"]), strict=True))
    for word in ("w0", "w12", "w999"):
        holders = [number for number, line in enumerate(lines) if word in line.split()]
        assert list(accumulate(use // 4 for use in uses[word])) == holders


def test_a_deck_and_a_table_each_keep_their_label(load_library, tmp_path):
    games = load_library("tables: {rain: {rows: [a, b]}}\ndecks: {omens: {cards: [a, b]}}").games
    write_search_index(games, Addresses(games), tmp_path)
    index = json.loads((tmp_path / "assets/search/index.json").read_bytes())
    labels = {name: index["kindLabels"][kind] for name, kind in zip(index["name"], index["kind"], strict=True)}
    assert (labels["Rain"], labels["Omens"]) == ("table", "deck")
