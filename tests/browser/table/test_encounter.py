"""The tracker with no rules, and what it keeps through an update, two tabs and a full disk."""

import re

import pytest
from playwright.sync_api import expect

FILL_DISK = """() => {
  const [{ put }, { setItem }] = [IDBObjectStore.prototype, Storage.prototype];
  window.makeRoom = () => Object.assign(IDBObjectStore.prototype, { put }) && (Storage.prototype.setItem = setItem);
  const refuse = () => { throw new DOMException("", "QuotaExceededError"); };
  IDBObjectStore.prototype.put = Storage.prototype.setItem = refuse;
}"""
HOLD_PYTHON = """{
  const ask = window.askTheCore, started = new Promise((resolve) => { window.startPython = resolve; });
  window.askTheCore = (...request) => started.then(() => ask(...request));
}"""


def test_with_no_yaml_and_what_the_players_see(table_site, serve, gm_at, axe):
    gm = gm_at(serve(table_site), "plain/beasts/")
    page, names = gm.page, gm.page.locator(".rb-fighters strong")
    gm.tap("Add Stoat to the encounter", "Roll Road")
    gm.tap("Add 2d4 × Wolf to the encounter")
    expect(page.locator("rb-tray")).to_contain_text("Wolf: rolled")
    count = sum(map(int, page.locator("rb-tray .rb-hidden-label").last.inner_text().split("rolled")[1].split(",")))
    gm.tap("Encounter", within=".rb-toast")
    gm.tap("Add fighters")
    gm.write("Name of a fighter to type in", "Ana")
    gm.tap("Add")
    gm.tap("Done")
    wolves = [f"Wolf {number}" for number in range(1, count + 1)]
    expect(names).to_have_text(["Stoat", *wolves, "Ana"])
    gm.row("Ana").locator(".rb-grip").drag_to(gm.row("Stoat"), target_position={"x": 20, "y": 4})
    expect(names).to_have_text(["Ana", "Stoat", *wolves])
    gm.tap("Start")
    gm.turn("Stoat")
    gm.turn("Wolf 1")
    gm.harm("Wolf 1", "Add 7")
    gm.tap("Condition")
    gm.write("A condition of your own", "Muzzled")
    gm.tap("Add")
    gm.write("Note on Wolf 1", "Is the miller")
    page.locator(".rb-fighter .rb-traits .rb-dice").tap()
    expect(page.locator("rb-tray .rb-logged")).to_contain_text("2d4 + 2")
    expect(gm.row("Wolf 1")).to_contain_text("Muzzled · “Is the miller")
    assert axe(page) == []

    gm.tap("Show Ana to the players", "Players’ view")
    with page.context.expect_page() as opened:
        gm.tap("In a second window…")
    players = opened.value
    expect(players.locator(".rb-players li")).to_have_text(["Ana"])
    gm.tap("Show Wolf 1 to the players")
    expect(players.locator(".rb-players li")).to_have_text(["Ana", "Wolf 1"])
    hidden = ["Stoat", "Wolf 2", "wolves", "miller", "Muzzled", "Counter", "2d4", "Encounter 1"]
    assert [word for word in hidden if word in players.content()] == []
    assert axe(players) == []
    gm.tap("Players’ view", "Reveal everyone first…")
    expect(players.locator(".rb-players li")).to_have_text(["Ana", "Stoat", *wolves])


def test_a_slow_start_two_tabs_a_full_disk_and_an_update_lose_nothing(
    table_site, site_without_wolves, serve, gm_at, double_tap
):
    server = serve(table_site)
    gm = gm_at(server, "wilds/beasts/")
    page = gm.page
    gm.tap("Add Wolf to the encounter")
    gm.tap("Encounter", within=".rb-toast")
    gm.tap("Add fighters", "Add Wolf to the encounter", "Done", "Start")
    assert 3 <= int(gm.row("Wolf 1").locator(".rb-fighter-score").inner_text()) <= 22

    other = type(gm)(page.context.new_page(), gm.root)
    # This tab hears nothing of the first, as if it were frozen in the background.
    other.page.add_init_script("window.BroadcastChannel = class { postMessage() {} }")
    other.page.add_init_script(HOLD_PYTHON)
    expect(other.go("tools/encounter/").number("Wolf 1")).to_have_text("11/11")
    expect(other.row("Wolf 1")).to_contain_text("Loading…")
    other.tap("Next turn")
    double_tap(other.page.get_by_role("button", name="Next turn"))
    expect(other.page.locator(".rb-fight-notice")).to_have_text("Queued: 2 turns will pass in a moment.")
    other.page.evaluate("startPython()")
    expect(other.page.locator(".rb-fighter-actions")).to_contain_text("Rally")
    expect(other.page.locator(".rb-fight-bar")).to_contain_text("Round 2")
    expect(other.page.locator(".rb-fighters > li").first).to_have_attribute("aria-current", "step")
    expect(other.page.locator("rb-encounter")).not_to_contain_text(re.compile("Loading|Queued"))
    gm.harm("Wolf 1", "Take off 3")
    gm.saved()
    other.harm("Wolf 1", "Take off 2")
    expect(other.number("Wolf 1")).to_have_text("6/11")
    other.page.close()

    page.evaluate(FILL_DISK)
    gm.harm("Wolf 2", "Take off 4")
    expect(page.locator(".rb-char-unsaved")).to_contain_text("storage is full")
    page.evaluate("makeRoom(), 0")
    gm.tap("Try again")
    expect(page.locator(".rb-char-unsaved")).to_have_count(0)

    server.folders["/"] = site_without_wolves
    page.route("**/*", lambda route: route.continue_())  # Which turns the browser's cache off.
    page.reload()
    expect(page.locator(".rb-fighter")).to_contain_text("no longer in the rules")
    expect(page.locator(".rb-fighter")).to_contain_text("13 (thick fur)")
    expect(page.locator(".rb-fighter .rb-traits .rb-dice")).to_have_text("2d4 + 2")
    expect(gm.number("Wolf 1")).to_have_text("6/11")
    expect(gm.number("Wolf 2")).to_have_text("7/11")
    gm.tap("More about this encounter", "Run again…")
    expect(page.locator(".rb-gauge span")).to_have_text(["11/11", "11/11"])


@pytest.mark.thorough
def test_two_tabs_a_full_disk_and_the_players_view_with_the_server_stopped(
    table_site, serve, chromium, watch, at_a_tablet, tmp_path
):
    server, (launcher, options), (master, tablet) = serve(table_site), chromium, at_a_tablet
    with launcher.launch_persistent_context(tmp_path, **options, **tablet) as context:
        gm = master(watch.follow(context).pages[0], server.url)
        gm.page.goto(server.url + "wilds/beasts/")
        gm.page.wait_for_selector("html[data-engine=ready][data-offline=ready]")
        server.stop()
        gm.tap("Add Wolf to the encounter")
        gm.tap("Encounter", within=".rb-toast")
        gm.tap("Add fighters", "Add Wolf to the encounter", "Done", "Start")
        expect(gm.page.locator(".rb-fight-bar")).to_contain_text("Round 1")

        other = master(context.new_page(), server.url)
        other.page.goto(server.url + "tools/encounter/")
        gm.harm("Wolf 1", "Take off 3")
        other.harm("Wolf 1", "Take off 2")
        expect(gm.number("Wolf 1")).to_have_text("6/11")

        gm.page.evaluate(FILL_DISK)
        gm.harm("Wolf 2", "Take off 4")
        expect(gm.page.locator(".rb-char-unsaved")).to_contain_text("storage is full")
        gm.page.evaluate("makeRoom(), 0")
        gm.tap("Try again", "Show Wolf 1 to the players")
        other.page.reload()
        expect(other.number("Wolf 2")).to_have_text("7/11")

        players = context.new_page()
        players.goto(server.url + "tools/encounter/#players")
        expect(players.locator(".rb-players li")).to_have_text(["Wolf 1"])
        assert "Wolf 2" not in players.content()
