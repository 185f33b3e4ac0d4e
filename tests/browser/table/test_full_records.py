"""A GM whose encounter and journal are full is told so, and loses nothing."""

import json

import pytest
from playwright.sync_api import expect


def full_backup():
    head = {"format": 1, "id": "full", "name": "Full", "game": ""}
    encounter = head | {"round": 0, "turn": "", "fighters": {f"f{at:02}": {"name": f"Rat {at}"} for at in range(100)}}
    encounter["conditions"] = {f"f00/State {at}": {} for at in range(30)}
    journal = head | {"clocks": {at: {"name": "Doom", "size": 24} for at in range(100)}}
    journal["kept"] = {at: {"name": f"Inn {at}", "kind": "place", "text": ""} for at in range(500)}
    lines = [{"id": str(at), "at": "2020-04-09T12:00:00Z", "kind": "note", "text": "Rain."} for at in range(50)]
    pages = [{"format": 1, "id": str(at), "journal": "full", "lines": lines} for at in range(400)]
    return {"rulebinder": "characters", "encounters": [encounter], "journals": [journal], "journal-pages": pages}


@pytest.mark.thorough
def test_one_more_of_anything_is_refused(table_site, serve, gm_at):
    gm = gm_at(serve(table_site), "tools/characters/")
    page, toast = gm.page, gm.page.locator(".rb-toast")
    gm.tap("Import")
    file = {"name": "full.json", "mimeType": "application/json", "buffer": json.dumps(full_backup()).encode()}
    page.set_input_files("input[type=file]", file)
    gm.tap("Import")

    gm.follow("tools/encounter/")
    gm.tap("Condition")
    gm.write("A condition of your own", "Bored")
    gm.tap("Add")
    expect(toast).to_contain_text("at most 30 conditions")
    expect(page.locator(".rb-condition")).to_have_count(30)
    gm.write("Note on Rat 0", "x" * 2001)
    expect(page.get_by_label("Note on Rat 0")).to_have_value("x" * 2000)
    gm.tap("Add fighters")
    gm.write("Name of a fighter to type in", "Cat")
    gm.tap("Add", "Done")
    expect(toast).to_contain_text("at most 100 fighters")
    expect(page.locator(".rb-fighters > li")).to_have_count(100)

    gm.follow("tools/journal/")
    gm.write("New note", "More rain.")
    for button, said in (("Write", "20,000 lines"), ("New clock", "100 clocks"), ("New person or place", "500 people")):
        gm.tap(button)
        expect(toast).to_contain_text(said)
    expect(page.get_by_label("New note")).to_have_value("More rain.")
