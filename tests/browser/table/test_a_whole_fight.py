"""Four heroes and six monsters fight for three rounds, by touch, with real dice and with the server stopped."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

HEROES = ["Odda", "Fennick", "Brin", "Tam"]
BUNNIES = [f"Dust bunny {number}" for number in range(1, 6)]
PARTY = {
    "rulebinder": "characters",
    "characters": [
        {
            "format": 1,
            "id": name.lower(),
            "game": "thimble",
            "builder": "hero",
            "choices": {
                "name": name,
                "class": "doorward",
                "background": "Thread roper",
                "savings": 40,
                **{f"abilities/{ability}/score": 16 for ability in ("brawn", "grace", "wits", "pluck")},
                "pack/needle~1": {"order": 1, "item": "needle", "name": "Needle"},
            },
            "play": {"hp": 7} if name == "Tam" else {},
        }
        for name in HEROES
    ],
    "parties": [{"format": 1, "id": "band", "name": "The band", "members": [name.lower() for name in HEROES]}],
}


@pytest.mark.thorough
def test_three_rounds_with_a_reload_a_restart_and_an_undo(table_site, serve, chromium, watch, at_a_tablet, tmp_path):
    server, (launcher, options), (master, tablet) = serve(table_site), chromium, at_a_tablet
    options = options | {"args": [*options["args"], "--js-flags=--liftoff-only", "--in-process-gpu", "--disable-gpu"]}

    @contextmanager
    def browser():
        with launcher.launch_persistent_context(tmp_path / "profile", **options, **tablet) as context:
            yield master(watch.follow(context).pages[0], server.url)

    def attack(button, target, chance, *faces):
        gm.tap(button, target)
        expect(gm.page.locator(".rb-chance-rows tr", has_text="miss")).to_contain_text(chance)
        gm.tap("Roll")
        gm.faces(*faces)

    with browser() as gm:
        page = gm.go("tools/characters/").page
        expect(page.locator("html")).to_have_attribute("data-offline", "ready")
        server.stop()
        gm.tap("Import")
        gm.write("Or paste a link or a code", json.dumps(PARTY))
        gm.tap("Read it", "Import")
        gm.tap("The band…")
        gm.tap("Add The band to the encounter")
        gm.tap("Encounter", within=".rb-toast")
        gm.tap("Add fighters", "Add Mouse knight to the encounter")
        gm.write("How many", "5")
        gm.tap("As a group", "Add Dust bunny to the encounter", "Done", "Dice tray")
        page.locator("rb-tray").get_by_text("Real dice").tap()
        gm.tap("Dice tray", "Start")
        gm.faces(15, 12, 3, 2)
        expect(page.locator(".rb-fighters strong")).to_have_text([*HEROES[:2], "Mouse knight", *BUNNIES, *HEROES[2:]])
        last = gm.row("Tam").bounding_box()
        assert page.evaluate("scrollY") == 0
        assert last["y"] + last["height"] < 1180

        attack("Needle: Attack", "Mouse knight", "50%", 11, 5)
        gm.tap("Back to the fight")
        expect(gm.number("Mouse knight")).to_have_text("2/9")
        gm.turn("Fennick")
        gm.harm("Dust bunny 1", "Take off 4")
        gm.turn("Mouse knight")
        attack("Attack", "Tam", "40%", 18)
        # The hit is in, and its damage die is not.
        page.reload()
        expect(gm.number("Tam")).to_have_text("7/12")
        gm.tap("Carry on")
        gm.faces(6)
        gm.tap("Back to the fight")
        expect(gm.number("Tam")).to_have_text("1/12")
        for name in ["Dust bunny 1", "Brin", "Tam", "Odda"]:
            gm.turn(name)
        gm.harm("Brin", "Take off 3")

    with browser() as gm:
        page = gm.go("tools/encounter/").page
        expect(page.locator(".rb-fight-bar")).to_contain_text("Round 2")
        expect(gm.number("Brin")).to_have_text("9/12")
        gm.turn("Fennick")
        gm.turn("Mouse knight")
        attack("Attack", "Odda", "40%", 19, 8)
        gm.tap("Back to the fight")
        expect(gm.number("Odda")).to_have_text("4/12")
        gm.tap("Undo")
        expect(gm.number("Odda")).to_have_text("12/12")
        gm.harm("Dust bunny 2", "Take off 25", among="21–40")
        for name in ["Dust bunny 1", "Brin", "Tam", "Odda"]:
            gm.turn(name)
        gm.harm("Mouse knight", "Take off 2")
        gm.harm("Fennick", "Take off 12")
        gm.turn("Fennick")
        expect(page.locator(".rb-fight-notice")).to_contain_text("Fennick is down")
        gm.tap("Take out of the fight")
        expect(gm.row("Fennick")).to_contain_text("Out of the fight")
        expect(gm.row("Dust bunny 3")).to_have_attribute("aria-current", "step")
        gm.turn("Brin")
        gm.turn("Tam")
        gm.tap("More about this encounter", "End the fight…", "Write it in the journal")
        gm.tap("Journal", within=".rb-toast")
        expect(page.locator("article[data-kind=fight]")).to_contain_text("ended after 3 rounds")
        for name, left in zip(HEROES, (12, 0, 9, 1), strict=True):
            gm.tap(name)
            expect(page.locator("rb-characters input[aria-label='Hit points']")).to_have_value(str(left))
            page.go_back()
