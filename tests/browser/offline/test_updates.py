"""Saving a site to the device, and replacing it with a newer version."""

import shutil

import pytest
from playwright.sync_api import expect

from rulebinder.rendering.files.offline import make_offline

RULES = """
    rules:
      falling:
        text: Take {dice} per storey, then roll on [[weather]].
    tables:
      weather:
        roll: d6
        rows:
          1-6: {weather}
"""
STEADY = {"marsh/camp.yaml": "rules:\n  resting:\n    text: Heal 2d4.\n"}
STORED = """async () => {
    const stored = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return stored.flat().map(({ url }) => new URL(url).pathname);
}"""


@pytest.fixture(scope="module")
def old(build_site):
    return build_site({"marsh/travel.yaml": RULES.format(dice="1d6", weather="Drizzle"), **STEADY})


@pytest.fixture(scope="module")
def new(build_site):
    return build_site({"marsh/travel.yaml": RULES.format(dice="3d8", weather="Hail"), **STEADY})


@pytest.fixture
def visit(open_page):
    def open_until(url, offline="ready", python="pyodide", **options):
        page = open_page(url, ready=False, python=python, service_workers="allow", **options)
        expect_offline(page, offline)
        return page

    return open_until


def expect_offline(page, state):
    expect(page.locator("html")).to_have_attribute("data-offline", state)


def open_panel(page):
    page.get_by_role("button", name="Offline status").click()
    return page.get_by_role("dialog", name="Offline status")


def expect_version(page, dice, weather):
    """Both the page's text and the data that the engine rolls on."""
    expect(page.locator("#falling")).to_contain_text(f"Take {dice} per storey")
    page.get_by_role("button", name="Dice tray").click()
    page.get_by_role("textbox", name="Dice").fill("weather")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log").locator("article").last).to_contain_text(weather)
    page.keyboard.press("Escape")


def test_an_update_fetches_only_what_changed_and_waits_for_a_tap(old, new, serve, visit):
    server = serve(old, "/rules/")
    page = visit(server.url + "marsh/travel/")
    server.folders["/rules/"], server.requests[:] = new, []
    panel = open_panel(page)
    panel.get_by_role("button", name="Check for an update").click()
    expect(panel).to_contain_text("An update is ready")
    fetched = {path.removeprefix("/rules/") for path in server.requests}
    assert {"marsh/travel/", "assets/games/marsh.json"} <= fetched
    assert not [path for path in fetched if path.startswith(("marsh/camp/", "assets/rulebinder/", "go/"))]

    # Closing every tab is not a tap.
    server.stop()
    page.close()
    page, other = page.context.new_page(), page.context.new_page()
    for tab in (other, page):
        tab.goto(server.url + "marsh/travel/")
    expect_version(page, "1d6", "Drizzle")

    with page.expect_navigation():
        open_panel(page).get_by_role("button", name="Update now").click()
    expect_version(page, "3d8", "Hail")
    expect(other.locator("#falling")).to_contain_text("3d8")
    expect_offline(page, "ready")


@pytest.mark.thorough
def test_an_interrupted_update_leaves_the_old_version_whole(old, new, serve, visit):
    server = serve(old)
    page = visit(server.url + "marsh/travel/")
    server.folders["/"], server.broken = new, {"games/marsh.json"}
    page.reload()
    expect(open_panel(page)).to_contain_text("An update did not finish. The host has no assets/games/marsh.json.")
    expect(page.get_by_role("button", name="Update now")).to_have_count(0)

    server.down = True
    page.reload()
    expect_offline(page, "ready")
    expect_version(page, "1d6", "Drizzle")

    server.broken, server.down = set(), False
    page.reload()
    with page.expect_navigation():
        open_panel(page).get_by_role("button", name="Update now").click()
    expect_version(page, "3d8", "Hail")
    expect(open_panel(page)).to_contain_text("This is the latest version")
    assert page.evaluate(STORED).count("/assets/games/marsh.json") == 1


def test_it_is_ready_only_while_every_file_is_right(old, serve, visit, tmp_path):
    site = shutil.copytree(old, tmp_path / "site")
    (site / "marsh/camp/index.html").write_text("Rewritten by the host")
    server = serve(site)
    page = visit(server.url, "incomplete", "native")
    panel = open_panel(page)
    expect(panel).to_contain_text("The host has changed marsh/camp/index.html")

    server.folders["/"] = old
    panel.get_by_role("button", name="Try again").click()
    expect(panel).to_contain_text("Ready offline")

    page.evaluate("""caches.keys().then(([name]) => caches.open(name)).then(
        (cache) => cache.delete("/marsh/camp/index.html", { ignoreSearch: true }))""")
    server.down = True
    page.reload()
    expect_offline(page, "incomplete")
    server.down = False
    page.reload()
    expect_offline(page, "ready")


@pytest.mark.thorough
def test_two_sites_on_one_origin_keep_their_own_copies(old, new, serve, visit):
    server = serve(old)
    server.folders["/other/"] = new
    page = visit(server.url)
    page.goto(server.url + "other/")
    expect_offline(page, "ready")
    server.stop()
    for path, dice, weather in [("", "1d6", "Drizzle"), ("other/", "3d8", "Hail")]:
        page.goto(f"{server.url}{path}marsh/travel/")
        expect_offline(page, "ready")
        expect_version(page, dice, weather)


def test_a_preview_at_the_same_address_is_never_hidden_by_a_copy(old, new, serve, visit, tmp_path):
    preview = shutil.copytree(new, tmp_path / "preview")
    make_offline(preview, name="Marsh", preview=True)
    server = serve(old)
    page = visit(server.url, python="native")
    server.folders["/"] = preview
    assert "3d8" in page.goto(server.url + "marsh/travel/").text()
    expect_offline(page, "preview")
    assert page.evaluate(STORED) == []


def test_plain_http_rolls_and_says_what_it_cannot_do(old, serve, visit):
    page = visit(serve(old).url.replace("127.0.0.1", "laptop.test") + "marsh/travel/", "insecure")
    expect_version(page, "1d6", "Drizzle")
    expect(open_panel(page)).to_contain_text("ask for an https:// address")


def test_an_ipad_is_told_to_install_first(old, serve, visit, axe):
    ipad = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.0 Safari/605.1.15"
    page = visit(serve(old).url + "tools/characters/", python="native", user_agent=ipad, has_touch=True)
    expect(page.get_by_role("main")).to_contain_text("Install before you build a character")
    panel = open_panel(page)
    expect(panel).to_contain_text("Add to Home Screen")
    expect(panel).to_contain_text("Not persistent")
    expect(panel).to_contain_text("Never. Back up")
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    assert axe(page) == []
