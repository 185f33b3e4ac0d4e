"""Books that are laid out in other ways: web pages, vaults of cards, and folders with a contents page."""

import pytest
from bs4 import Tag

from rulebinder.loading import check_site, load_site

MENU = '<nav><a href="tides.html">Tides</a> <a href="boats.html">Boats</a> <a href="eels.html">Eels</a></nav>'


def take_folder(shop, files, *options):
    for name, content in files.items():
        shop.save(f"book/{name}", content)
    done = shop.run_cli("import", shop.inbox / "book", "--game", "game", "--site", shop.site, *options)
    assert done.code == 0, done.err
    shop.said = done.out + done.err
    assert "found no place" not in shop.said
    return shop.entries()


def page(body):
    return f"<!doctype html><title>Fen</title><body>{MENU}<main><div>{body}</div></main><script>run()</script>"


def chapters(shop):
    return [chapter["name"] for chapter in check_site(shop.site).games["game"]["chapters"]]


def test_web_pages_are_a_book_in_the_order_of_their_menu(shop):
    rows = "".join(f"<tr><th>{key}</th><td>{word}</td></tr>" for key, word in [("1-3", "Neap"), ("4-6", "Spring")])
    table = f"<table><caption>Table: Tide</caption><tr><th>d6</th><th colspan=x>Water</th></tr>{rows}</table>"
    files = {
        "index.html": page("<h1>Fen</h1>Loose <b>words</b>."),
        "boats.html": page('<h1>Boats</h1><p>Mind the\n\t<a href="tides.html#ebb">ebb</a>.</p>'),
        "eels.html": page("<h1>Eels</h1><dl><dt>Elver</dt><dd>A young one.</dd></dl>"),
        "tides.html": page(f'<h1>Tides</h1>{table}<h2 id="ebb">Low water</h2><p>Mud.</p>'),
    }
    entries = take_folder(shop, files)
    assert chapters(shop) == ["Fen", "Tides", "Boats", "Eels"]
    assert entries["fen"]["text"].strip() == "Loose **words**."
    assert "low-water" in entries["boats"]["text"]
    assert entries["eels"]["text"].strip() == "**Elver:** A young one."
    assert shop.rows("tide") == {"1–3": "Neap", "4–6": "Spring"}


def test_what_a_web_page_hides_is_secret(shop):
    shop.take(
        "fen.html",
        page("""<h1>Fen</h1><p>Reeds <span style="display:none">LEAK</span> grow.</p>
        <div class="note secret"><h2>LEAK</h2><p>LEAK</p>LEAK</div><ul><li>Mud</li><li hidden>LEAK</li></ul>
        <table><tr><th>A</th><th>B</th></tr><tr><td>x</td><td>y</td></tr>
        <tr hidden><td>LEAK</td><td>LEAK</td></tr></table>
        <details><summary>Spoilers</summary>LEAK</details><!-- LEAK --><p class="gm">LEAK</p>
        <dl><dt hidden>LEAK</dt><dd hidden>LEAK</dd></dl><h2 hidden>LEAK</h2>"""),
    )
    exported = shop.run_cli("export", "game", "--to", "json", "--site", shop.site).out
    assert "Reeds" in exported
    assert "leak" not in exported.casefold()
    assert shop.text("fen.yaml").count("LEAK") == 12


def test_a_web_page_beside_its_markdown_is_passed_over(shop):
    assert list(take_folder(shop, {"fen.md": "# Fen\n\nReeds.", "fen.html": page("<h1>Fen</h1>Reeds.")})) == ["fen"]


def test_a_readme_orders_the_notes_that_it_lists(shop):
    notes = {f"rules/{name}.md": f"# {name.upper()}\n\nAbout it." for name in ("Boats", "Eels", "Low Tides")}
    readme = "# Fen\n\n- [a](rules/Low%20Tides.md)\n- [[Eels]]\n- [c](rules/Boats.md)"
    take_folder(shop, notes | {"README.md": readme, "gear/Net.md": "Holes."})
    [_, rules, _] = check_site(shop.site).games["game"]["chapters"]
    assert [shop.entries()[key]["name"] for key in rules["entries"]] == ["Low Tides", "Eels", "Boats"]


def test_notes_with_a_bold_rank_and_lines_of_their_own_are_a_catalogue(shop):
    note = "# Beast {0}\n\n***Rank {1} Wader***\n\n> **Grit:** {1} | **Pace:** 3  \n> **Jaw{0}:** d6\n\nIt waits."
    notes = {f"beasts/{c}.md": note.format(c, n % 2 + 1) for n, c in enumerate("abcdefghijklmn")}
    card = "# Card {0}\n\n> **Level {1} Mud Charm**  \n> **Cost:** 1\n\nIt sticks."
    entries = take_folder(shop, notes | {f"cards/c{c}.md": card.format(c, n) for n, c in enumerate("abc", 1)})
    assert list(entries["beasts"]["items"][0]["values"]) == ["rank", "type", "grit", "pace"]
    assert "**Jawa:** d6" in entries["beasts"]["items"][0]["text"].replace("[[roll:d6]]", "d6")
    assert list(shop.values("cards", "level").values()) == [1, 2, 3]


def test_a_quote_keeps_its_line_breaks(shop):
    assert "one\\\n> two" in shop.take("a.md", "# A\n\n> one  \n> two")["a"]["text"]


@pytest.mark.parametrize(
    "table",
    [
        "| Need | Hide |\n|-|-|\n| 5 | Behind a wall |\n| 10 | In reeds |",
        "| Poison | DM |\n|-|-|\n| Newt | –2 |\n| Toad | –1D6 in reeds |\n"
        "| Eel | Dose +1 |\n| Asp | Dose +2 |\n| Ant | Age +1 |",
    ],
)
def test_a_skill_or_a_modifier_is_no_secret(shop, table):
    shop.take("a.md", f"# A\n\n{table}")
    assert "in reeds" in shop.run_cli("export", "game", "--to", "json", "--site", shop.site).out.casefold()


@pytest.mark.parametrize(("heading", "is_public"), [("DM", True), ("DM hints", False)])
def test_notes_that_mention_bonuses_are_never_published_without_a_word(shop, heading, is_public):
    table = f"| Name | Cost | {heading} |\n|-|-|-|\n| Ring | 5 | Hex -2 |\n| Axe | 9 | +1 LEAK |\n| Net | 1 | Torn |"
    take_folder(shop, {"a.md": f"# A\n\n{table}"})
    assert ("LEAK" in shop.run_cli("export", "game", "--to", "json", "--site", shop.site).out) == is_public
    assert ("so players will see it" in shop.said) == is_public


def test_unheaded_ranks_are_not_rolled(shop):
    entries = shop.take("a.md", "# Wounds\n\n| []() | |\n|-|-|\n| 3 | Dire |\n| 2 | Sore |\n| 1 | Grazed |")
    assert [entry["kind"] for entry in entries.values()] == ["rule"]
    assert "[]()" not in entries["wounds"]["text"]


def test_the_key_to_a_table_is_no_stat_block(shop):
    body = "| Name | Cost | Bulk |\n|-|-|-|\n| A | 1 | 1 |\n| B | 2 | 1 |\n| C | 3 | 1 |"
    body += "\n\n**Cost:** In eels.\n\n**Bulk:** Slots."
    entries = shop.take(
        "a.md", "# Gear\n\nBuy.\n\n" + "\n\n".join(f"## {c}\n\n{body}" for c in ("Nets", "Oars", "Pots"))
    )
    assert entries["gear"]["kind"] == "rule"


def test_a_stat_block_gives_back_the_list_that_it_broke_into(shop):
    guest = "### Imp\n\n**Armour** 1\n\n**Pace** 2\n\n| A | B | C |\n|-|-|-|\n| 1 | 2 | 3 |\n\n***Sting.*** Ow."
    cards = [f"***{name}.*** Drawn." for name in ("Bell", "Candle", "Door", "Eye", "The Fool")]
    deck = "\n\n".join([*cards[:2], guest, *cards[2:]])
    things = [
        f"## {name}\n\n**Cost:** 1\n\n**Bulk:** 2\n\n{text}"
        for name, text in [("Deck", deck), *zip("XYZ", "xyz", strict=True)]
    ]
    entries = shop.take("a.md", "# Things\n\n" + "\n\n".join(things))
    assert entries["imp"]["items"][0]["text"].strip() == "***Sting.*** Ow."
    assert "The Fool" in entries["things"]["items"][0]["text"]


def test_an_item_links_to_what_is_said_of_its_group(shop):
    beasts = "\n\n".join(
        f"### {name}\n\n**Grit:** 1\n\n**Pace:** 2\n\nIt bites." for name in ("Elver", "Conger", "Moray")
    )
    entries = shop.take(
        "a.md", f"# Beasts\n\n## Eels\n\nAll are slippery.\n\n{beasts}\n\n## Pike\n\n**Grit:** 1\n\n**Pace:** 2"
    )
    assert "See also [[eels" in entries["beasts"]["items"][0]["text"].replace("game/", "")


def test_the_report_says_how_to_link_terms_and_roll_a_phrase(shop):
    terms = ["Bogged", "Chilled", "Dazed", "Lost", "Mired", "Soaked", "Stung", "Tangled"]
    table = "\n\n| Level | Effect |\n|-|-|\n| 1 | Slow |\n| 2 | Still |\n\nOne.\n\nTwo."
    files = {
        "states.md": "# States\n\nBad.\n\n"
        + "\n\n".join(f"## {each}\n\nPoor you.{table * (each == 'Lost')}" for each in terms),
        "foes.md": "# Foes\n\n"
        + " ".join(f"At +{n} to strike, you are {each.lower()}." for n, each in enumerate(terms)),
    }
    assert take_folder(shop, files)["lost"]["name"] == "Lost"
    assert '"+{n} to strike": d20 + n' in shop.said
    assert '--as-catalogue "States"' in shop.said
    take_folder(shop, files, "--as-catalogue", "States")
    assert "link: yes" in shop.text("states.yaml")
    assert "to strike" not in shop.said


def test_a_web_pages_boxes_keep_their_words_and_their_secrets(shop):
    boxes = ("<td>Eels bite.</td>", "<td hidden>LEAK1</td>", "<td><p>Pike.</p><p hidden>LEAK2</p></td>")
    page = "<h1>Fen</h1><pre><div hidden>LEAK3</div></pre>" + "".join(
        f"<table><tr>{cell}</tr></table>" for cell in boxes
    )
    entries = shop.take("a.html", page)
    public = str(load_site(shop.site, "player").games["game"])
    assert all(words in str(entries) for words in ("Eels bite.", "LEAK1", "LEAK2", "LEAK3"))
    assert "Eels bite." in public and "LEAK" not in public


def test_hidden_tags_are_not_each_searched_for_among_their_siblings(shop, monkeypatch):
    index, passed = Tag.index, []
    monkeypatch.setattr(Tag, "index", lambda tag, child: passed.append(index(tag, child)) or passed[-1])
    blocks, words = "<div>a</div><!-- b --><p hidden>c</p>" * 10, "d <b hidden>e</b>" * 10
    shop.take("fen.html", f"<h1>Fen</h1>{blocks}<p>{words}</p><ul>{'<li hidden>f</li>' * 10}</ul>")
    assert max(passed) < 3
    assert shop.text("fen.yaml").count("[!secret]") == 12
