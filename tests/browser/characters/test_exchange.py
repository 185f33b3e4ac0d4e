"""Files, links and codes: what goes out comes back whole, and what is wrong changes nothing."""

import base64
import json
import re
import zlib

import pytest
from playwright.sync_api import expect


def scout(id, name="Ida", **more):
    empty = {"rolls": {}, "play": {}, "exceptions": {}, "ledger": []}
    given = {"format": 1, "kind": "character", "id": id, "game": "marsh", "builder": "scout", "choices": {"name": name}}
    return given | empty | more


def file_of(*characters, **more):
    return json.dumps({"rulebinder": "characters", "format": 1, "characters": characters, **more}).encode()


def code_of(data):
    return f"rb1.{base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip('=')}.z"


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (file_of(scout("good"), scout("next", format=3)), "newer Rulebinder, in format 3"),
        (file_of(scout("odd", rolls={"luck": "seven"})), "“luck” in its rolls cannot be read"),
        (code_of(file_of(scout("good")))[:-30], "cut short or damaged"),
        (code_of(b" " * 60_000_000), "unpacks to over 2 MB"),
    ],
    ids=["a file that the page refuses", "a file that the core refuses", "a cut link", "a link that is a bomb"],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(player, given, reason):
    """tests/scripts/files.test.ts has every kind of bad file and code."""
    before = player.records()
    player.go(f"take/{given}") if isinstance(given, str) else player.offer(given)
    expect(player.dialog.get_by_role("alert")).to_contain_text(re.compile(f"{reason}.*Nothing was changed"))
    assert player.records() == before


def test_markup_in_a_character_stays_text(player):
    markup = '<img src=x onerror="window.harmed=1"><b>{{7*7}}</b>'
    choices = {"name": markup, "skills/odd": {"order": 1, "name": markup}, "__proto__": "x", markup.replace("/", ""): 1}
    forged = {"view": {"sheet": [{"html": markup}]}}
    player.take(scout("markup", choices=choices, play={"notes": markup}, **forged))
    expect(player.screen.locator(".rb-char-heading h2")).to_have_text(markup)
    expect(player.find("region", "Skills")).to_contain_text(markup)
    for act in (lambda: player.tab("Build"), lambda: player.step("Skills"), player.go):
        act()
        expect(player.screen).to_contain_text(markup)
        assert player.screen.locator("img, b").count() == 0
    assert player.page.evaluate("window.harmed") is None
    assert json.loads(player.page.evaluate("JSON.stringify(Object.keys(Object.prototype))")) == []


def test_an_import_never_silently_overwrites(player):
    player.take(scout("contested", "Mine"))
    expect(player.screen.locator(".rb-char-heading h2")).to_have_text("Mine")
    player.offer(file_of(player.saved()))
    expect(player.dialog).to_contain_text("already here")
    expect(player.find("button", "Import")).to_be_disabled()
    player.tap("Cancel")

    player.offer(file_of(scout("contested", "Theirs")))
    expect(player.dialog).to_contain_text("differs from the one on this device")
    expect(player.find("group", "What changes in Theirs")).to_contain_text("Mine → Theirs")
    player.choose("Theirs", "Keep both")
    player.tap("Import")
    expect(player.screen.locator(".rb-char-heading h2")).to_have_text("Theirs (copy)")
    assert player.records()["contested"]["data"]["choices"]["name"] == "Mine"

    player.offer(file_of(scout("contested", "Theirs")))
    player.choose("Theirs", "Replace mine")
    player.tap("Import")
    assert player.records()["contested"]["data"]["choices"]["name"] == "Theirs"
    player.page.reload()
    player.tap("Undo")
    expect(player.screen.locator(".rb-char-heading h2")).to_have_text("Mine")


def test_what_this_version_does_not_know_is_kept_through_an_edit(player):
    player.take(scout("portrait", portrait={"ink": ["blue"]}, choices={"name": "Ida", "omen": "crow"}))
    player.tap("Fall")
    player.tap("No")
    player.tap("Back to the sheet")
    (exported,) = player.download(lambda: player.menu("Export"))["characters"]
    assert (exported["portrait"], exported["choices"]["omen"], exported["play"]) == (
        {"ink": ["blue"]},
        "crow",
        {"harm": 1},
    )


def test_a_character_of_a_game_that_the_site_lacks_is_kept_and_shown(player):
    player.take(scout("stranger", "Wanderer", game="elsewhere"))
    expect(player.screen).to_contain_text("This site does not have its game")
    expect(player.find("region", "Saved choices")).to_contain_text("Wanderer")


def test_a_link_a_code_and_a_backup_each_carry_characters_to_another_device(
    new_player, marsh, run_cli, marsh_site, tmp_path
):
    giver = new_player(marsh.url, permissions=["clipboard-read", "clipboard-write"])
    giver.start(button=re.compile("^Old hand", re.IGNORECASE)).write("Notes", "Épée, 剣 and 🗡")
    giver.menu("Player")
    giver.tap("New player")
    giver.write("Name", "Sam")
    giver.tap("Add player")
    giver.tap("Raise XP")
    giver.tab("Advance")
    expect(giver.find("region", "Ledger")).to_contain_text("+1 XP")
    character = giver.saved()
    giver.menu("Hand over")
    expect(giver.find("img", "QR code of the link")).to_be_visible()
    link = giver.find("textbox", "Link").input_value()
    giver.tap("Copy code")
    expect(giver.dialog).to_contain_text("Copied the code")
    code = giver.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{marsh.url}tools/characters/#/take/{code}"
    unpacked = json.loads(zlib.decompress(base64.urlsafe_b64decode(code.split(".")[1] + "==")))
    assert unpacked["characters"] == [character]

    # A tablet that opens a laptop's plain-HTTP address has none of the secure-context APIs.
    root = marsh.url.replace("127.0.0.1", "laptop.test")
    taker = new_player(root, route=f"#/take/{code}")
    expect(taker.dialog).to_contain_text("Sam")
    taker.page.reload()
    expect(taker.dialog).to_contain_text("Sam")
    assert taker.records() == {}
    steps = taker.page.evaluate("history.length")
    taker.tap("Import")
    expect(taker.number("XP")).to_have_value("1")
    assert taker.saved() == character
    assert taker.page.evaluate("history.length") == steps, "Back would offer the link again"

    taker.go()
    taker.tap("Import")
    taker.write("Or paste a link or a code", f"Here she is:\n> {code[:60]}\r\n> {code[60:]}. Have fun!")
    taker.tap("Read it")
    expect(taker.dialog.get_by_text("already here")).to_have_count(2)
    taker.tap("Cancel")

    giver.tap("Close")
    giver.start(name="Second").go()
    giver.tap("New party")
    giver.write("Name", "Night watch")
    giver.tap("Create")
    giver.tap("Second (Marsh)", role="switch")
    giver.tap("Done")
    giver.go()
    backup = giver.download(lambda: giver.tap("Back up everything"))
    expect(giver.screen).to_contain_text("0 characters changed since")
    taker.offer(backup)
    expect(taker.dialog).to_contain_text("Night watch")
    taker.tap("Import")
    assert {id: kept["data"] for id, kept in taker.records().items()} == {
        id: kept["data"] for id, kept in giver.records().items()
    }
    taker.offer({**backup, "parties": [{**backup["parties"][0], "id": id} for id in ("dawn", "dusk")]})
    taker.tap("Import")
    expect(taker.page.locator(".rb-toast")).to_contain_text("Imported 2 parties.")

    (tmp_path / "one.json").write_text(json.dumps(unpacked), encoding="utf-8")
    checked = run_cli("character", "check", str(tmp_path / "one.json"), "--site", str(marsh_site.parent))
    assert checked.code == 0, checked.err
