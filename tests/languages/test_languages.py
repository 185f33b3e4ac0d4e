"""Games that are not in English, read and rolled."""

import json

import pytest

import rulebinder
from rulebinder.loading.shapes import ids
from rulebinder.loading.shapes.row_keys import read_key
from rulebinder.rendering.sorting import index_letter, sort_key
from rulebinder_core import api
from rulebinder_core.language import find_dice
from rulebinder_core.language.locales import locale_of, written_in

GERMAN = """
name: Nebel
language: de
tables:
  wetter:
    roll: W6
    rows: {1-3: W4, 4-6: "Sturm für [[roll: 1W6]] Stunden"}
catalogues:
  waren:
    items:
      pferd: {preis: 1.200 Taler}
      brot:
        preis: 0,5 Taler
"""


@pytest.fixture
def load(tmp_path):
    def load(**games):
        for game, text in games.items():
            (tmp_path / "rules_data" / game).mkdir(parents=True)
            (tmp_path / "rules_data" / game / "game.yaml").write_text(text, encoding="utf-8")
        return rulebinder.load(tmp_path)

    return load


@pytest.mark.parametrize(
    ("tag", "text", "expected"),
    [
        ("de", "Wirf 2W6+1 oder W20, 3w6×10, d8 und W%.", ["2W6+1", "W20", "3w6×10", "d8", "W%"]),
        ("de", "Der BMW3 fährt W6–W12", ["W6", "W12"]),
        ("pl", "Rzuć 4k6k3 albo k100", ["4k6k3", "k100"]),
        ("ru", "урон 2к6 + 1д4, блок6", ["2к6 + 1д4"]),
        ("", "Roll 5k3 in room W6", []),
        ("", "命中したら2D6のダメージ。回復は１Ｄ６＋１点、（3d6）", ["2D6", "１Ｄ６＋１", "3d6"]),
        ("", "피해 2d6을", ["2d6"]),
    ],
)
def test_dice_in_text(tag, text, expected):
    with written_in(locale_of(tag)):
        assert [text[start:end] for start, end in find_dice(text)] == expected


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("1～3", (1, 3)),
        ("４〜６", (4, 6)),
        ("10～", (10, None)),
        ("～6", (None, 6)),
        ("6以下", (None, 6)),
        ("１２", (12, 12)),
    ],
)
def test_japanese_keys(key, expected):
    assert read_key(key) == (expected,)


def test_dice_are_rolled_and_shown_as_typed(load):
    books = load(nebel=GERMAN)
    rolled = books.roll("nebel", "/r 2W6 + W4 Feuer", dice=[3, 4, 2])
    assert (rolled["result"], [each["notation"] for each in rolled["trace"]]) == (9, ["2W6", "W4 Feuer"])
    assert books.roll("nebel", "wetter", dice=[5, 2])["result"] == "Sturm für 2 Stunden"
    assert books.odds("nebel", "2W6 >= 7")["outcomes"]["1"] == "7/12"
    assert rulebinder.roll("１Ｄ６＋１", dice=[4])["result"] == 5


def test_the_letter_stays_in_its_game(load):
    books = load(nebel=GERMAN, plain="name: Plain")
    assert books.roll("nebel", "w6", dice=[2])["result"] == 2
    assert books.roll("plain", "w6", {"w6": 40})["result"] == 40
    with pytest.raises(rulebinder.RuleError):
        books.roll("plain", "2W6")


def test_another_game_rolls_on_it_in_the_browser_too(load):
    books = load(nebel=GERMAN, plain='name: Plain\ntables: {sky: {rows: ["[[roll: nebel/wetter]]", Fog]}}')
    assert books.roll("plain", "sky", dice=[1, 1, 3])["result"] == "3"
    for game in books.games:
        api.call(json.dumps({"do": "load", "bundle": books.bundle(game)}))
    for request in ({"game": "nebel", "what": "W6"}, {"what": "nebel/wetter"}, {"game": "plain", "what": "sky"}):
        assert "ok" in json.loads(api.call(json.dumps({"do": "roll", **request})))


def test_numbers_are_read_in_the_language_that_wrote_them(load):
    heir = "name: Fog\nlanguage: en\nextends: nebel\ncatalogues: {goods: {items: {ox: {price: '1,200'}}}}"
    books = load(nebel=GERMAN, fog=heir)
    assert books.warnings == []
    assert books.roll("nebel", "(waren.pferd.preis + waren.brot.preis) * 2")["result"] == 2401
    assert books.roll("fog", "waren.pferd.preis + goods.ox.price + W6", dice=[1])["result"] == 2401
    assert books.roll("nebel", "n * 2", {"n": "1.000,5"})["result"] == 2001


@pytest.mark.parametrize(
    ("line", "fix"), [("language: German", "`de`"), ("language: jp", "`ja`"), ("dice-letter: W6", "one letter")]
)
def test_a_wrong_setting_is_named(load, line, fix):
    with pytest.raises(rulebinder.Problems) as raised:
        load(game=f"name: Game\n{line}")
    [problem] = raised.value.problems
    assert problem.line == 2 and fix in problem.fix


@pytest.mark.parametrize(
    ("language", "names", "letters"),
    [
        ("de", "Adler Ähre Axt Öl Zelt", "aaaoz"),
        ("sv", "Axel Zon Åska Älv Öl", "azåäö"),
        ("pl", "Las Lwy Łuk Zamek Żaba", "llłzż"),
        ("ru", "Ёж Ель Игла Ирис Йод", "ееиий"),
        ("ja", "あり オーク ゴブリン ヤリ", "ああかや"),
    ],
)
def test_the_index_follows_the_alphabet(language, names, letters):
    backwards = names.split()[::-1]
    ordered = sorted(backwards, key=lambda name: sort_key(name, language))
    assert (ordered, "".join(index_letter(name, language) for name in ordered)) == (names.split(), letters)


def test_names_in_other_scripts_give_distinct_ids():
    assert [ids.readable(name) for name in ("Бой", "Меч 2", "ゴブリン", "Würfel")] == [
        "boy",
        "mech-2",
        "goburin",
        "wurfel",
    ]
    made = [ids.readable(name) for name in ("戦闘", "魔法", "ゴブリンの王", "ゴブリンの群れ")]
    assert len(set(made)) == 4 and not any(map(ids.id_fault, made))


def test_a_look_up_key_has_the_games_thousands(load):
    books = load(game="name: G\nlanguage: de\ntables: {stufe: {heading: EP, rows: {0-999: eins, 1.000-2.500: zwei}}}")
    assert books.roll("game", "stufe[1200]")["result"] == "zwei"


def test_a_modified_roll_in_another_letter_reads_its_keys_as_the_same_dice_would(load):
    pairs = ", ".join(f"{tens}1-{tens}6: a" for tens in range(1, 7))
    text = f"""
name: Nebel
language: de
tables:
  fund: {{inputs: {{mod: 0}}, roll: W100 + mod, rows: {{01-99: Staub, 00: Gold}}}}
  weg: {{inputs: {{mod: 0}}, roll: W66 + mod, rows: {{{pairs}}}}}
  ort: {{inputs: {{mod: 0}}, roll: W2, across: W100 + mod, columns: [01-99, "00"], rows: {{1-2: [Moor, Burg]}}}}
"""
    books = load(nebel=text)
    assert books.roll("nebel", "fund", dice=[100])["result"] == "Gold"
    [ort] = (entry for entry in books.bundle("nebel")["entries"] if entry["id"] == "ort")
    assert ort["across"]["ranges"] == [[[1, 99]], [[100, 100]]]
