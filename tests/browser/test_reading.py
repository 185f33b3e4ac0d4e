"""Previews, the GM screen and old addresses, across two editions of one game."""

import json
import re

import pytest
from playwright.sync_api import expect

FIRST = {
    "marsh/travel.yaml": """
        rules:
          marching: {text: "Mind the [[weather]], bring a [[gear.rope]] and avoid [[falling]]."}
          wading: {text: It is slow.}
    """,
    "marsh/perils.yaml": """
        rules:
          falling: {text: "Take 5d1 damage, then see [[wading]]."}
          leeches: {text: They bite.}
        tables:
          weather: {roll: d6, rows: {1-6: Endless drizzle}}
        mechanics:
          leap: {inputs: {modifier: 0}, result: 40d1 + 2 + modifier}
        catalogues:
          gear:
            items:
              rope: {price: 20 gp, text: Fifty feet of hemp.}
              lamp: {price: 5 gp}
    """,
    "marsh/prey.yaml": """
        tables:
          prey:
            roll: d2
            columns: [Animal, Whereabouts, Temperament, Provisions]
            rows: {1-2: [Hare, Heath, Timid, Few]}
    """,
    "marsh/finds.yaml": "tables:\n  finds:\n    roll: d1 + 24\n    rows:\n"
    + "".join(f"      {number}: Find {number}\n" for number in range(1, 31)),
}
SECOND = {
    "marsh/travel.yaml": "rules:\n  marching: {text: Keep going.}",
    "marsh/hazards.yaml": """
        rules:
          wading: {text: It is slower now.}
          long-falls: {formerly: [falling], text: Take more damage.}
        catalogues:
          kit: {formerly: [gear], items: {cord: {formerly: [rope], price: 25 gp}}}
    """,
}
KEY = "rulebinder:/sub/:screen"


@pytest.fixture(scope="module")
def server(build_site, serve):
    return serve(build_site(FIRST), at="/sub/")


@pytest.fixture(scope="module")
def later(build_site, serve):
    server = serve(build_site(SECOND), at="/sub/")
    server.broken = {".wasm"}
    return server


@pytest.fixture(scope="module")
def shared(server, open_shared_page):
    return open_shared_page(server.url)


@pytest.fixture
def visit(shared, server):
    def visit(address, saved=None, site=server):
        shared.goto(site.url + "sitemap.xml")
        shared.evaluate("localStorage.clear()")
        if saved:
            shared.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, saved])
        shared.goto(site.url + address)
        return shared

    return visit


def screen_of(*ids):
    return json.dumps({"format": 1, "pins": [{"entry": f"marsh/{id}", "name": id.capitalize()} for id in ids]})


def saved_pins(page):
    return [pin["entry"] for pin in json.loads(page.evaluate("key => localStorage.getItem(key)", KEY))["pins"]]


def cards(page):
    return expect(page.locator(".rb-pinned-head h2"))


def test_a_preview_is_live_and_leaves_the_page_where_it_was(visit, server, axe):
    page = visit("marsh/travel/")
    link = page.locator("#marching").get_by_role("link", name="Weather")
    link.click()
    preview = page.get_by_role("dialog", name="Preview of Weather")
    preview.get_by_role("button", name=re.compile("^Roll")).click()
    expect(preview.locator("rb-roll")).to_contain_text("Endless drizzle")
    assert axe(page) == []
    page.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    expect(link).to_be_focused()
    assert page.url == server.url + "marsh/travel/"


def test_previews_lead_on_and_back_and_to_the_full_page(visit, server):
    page = visit("marsh/travel/")
    page.locator("#marching").get_by_role("link", name="Falling").click()
    preview = page.locator(".rb-preview")
    preview.get_by_role("link", name="Wading").click()
    expect(preview).to_contain_text("It is slow.")
    assert page.locator("[id=wading]").count() == 1
    preview.get_by_role("button", name="Back").click()
    preview.get_by_role("button", name="5d1").click()
    expect(page.locator("rb-tray")).to_contain_text("5d1")
    preview.get_by_role("link", name="Open the full page").click()
    expect(page).to_have_url(server.url + "marsh/perils/#falling")
    expect(preview).to_be_hidden()


def test_an_item_is_previewed_alone_and_can_be_pinned(visit):
    page = visit("marsh/travel/")
    page.locator("#marching").get_by_role("link", name="Rope").click()
    expect(page.locator(".rb-preview-body")).to_have_text(re.compile(r"^\s*Price\s*20 gp\s*Fifty feet of hemp.\s*$"))
    page.get_by_role("button", name="Pin Rope").click()
    assert saved_pins(page) == ["marsh/gear.rope"]
    page.locator("h1").click(force=True)
    expect(page.locator(".rb-preview")).to_be_hidden()


def test_pins_are_live_and_keep_their_order_across_reloads(visit, axe):
    page = visit("marsh/perils/")
    for name in ("Weather", "Leap", "Falling"):
        page.get_by_role("button", name=f"Pin {name}").click()
    page.locator(".rb-toast").get_by_role("link", name="GM screen").click()
    cards(page).to_have_text(["Weather", "Leap", "Falling"])
    page.get_by_role("button", name="Arrange").click()
    page.get_by_role("button", name="Move Leap earlier").click()
    expect(page.get_by_role("button", name="Move Leap earlier")).to_be_focused()
    page.get_by_role("button", name="Unpin Weather").click()
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Arrange").click()
    leap = page.locator("[data-pinned='marsh/leap']")
    leap.get_by_role("button", name=re.compile("^Roll")).click()
    expect(leap.locator("rb-roll")).to_contain_text("42")
    page.get_by_role("button", name="Show Falling").click()
    assert axe(page) == []
    page.reload()
    cards(page).to_have_text(["Leap", "Weather", "Falling"])
    expect(page.get_by_role("button", name="Show Falling")).to_have_attribute("aria-expanded", "false")


def test_search_pins_straight_to_the_screen(visit):
    page = visit("tools/screen/")
    page.get_by_role("button", name="Find something to pin").click()
    page.keyboard.type("leech")
    page.get_by_role("button", name="Pin Leeches").click()
    page.keyboard.press("Escape")
    expect(page.locator(".rb-pinned")).to_contain_text("They bite.")


def test_a_long_table_shows_its_length_and_the_rolled_row_and_a_wide_one_all_its_columns(visit):
    page = visit("tools/screen/", screen_of("finds", "weather", "prey"))
    rows = page.locator("[data-pinned='marsh/finds'] tbody tr")
    expect(page.locator(".rb-pinned-rows button")).to_have_text(["Show all 30 rows"])
    expect(rows.nth(24)).not_to_be_in_viewport()
    page.get_by_role("button", name="Roll Finds").click()
    expect(rows.nth(24)).to_be_in_viewport(ratio=0.9)
    page.get_by_role("button", name="Show all 30 rows").click()
    page.reload()
    expect(page.get_by_role("button", name="Show fewer rows")).to_be_visible()
    assert page.locator(".rb-scroll").first.evaluate("frame => frame.scrollHeight <= frame.clientHeight + 1")
    expect(page.locator(".rb-screen-cards > [data-wide] h2")).to_have_text(["Prey"])
    assert page.locator(".rb-scroll").last.evaluate("frame => frame.scrollWidth <= frame.clientWidth")


def test_two_tabs_keep_each_others_pins(visit, server):
    page = visit("marsh/perils/")
    with page.context.new_page() as other:
        other.goto(server.url + "marsh/perils/")
        page.get_by_role("button", name="Pin Weather").click()
        expect(other.get_by_role("button", name="Pin Weather")).to_have_attribute("aria-pressed", "true")
        other.get_by_role("button", name="Pin Leeches").click()
        expect(page.get_by_role("button", name="Pin Leeches")).to_have_attribute("aria-pressed", "true")
    assert saved_pins(page) == ["marsh/weather", "marsh/leeches"]


def test_pins_follow_new_ids_and_flag_what_is_gone(visit, later):
    page = visit("tools/screen/", screen_of("falling", "leeches", "gear.rope", "long-falls"), later)
    cards(page).to_have_text(["Long falls", "Leeches", "Cord"], ignore_case=True)
    expect(page.locator("[data-gone]")).to_contain_text("no longer in the rules")
    expect(page.locator(".rb-pinned").last).to_contain_text("25 gp")
    assert saved_pins(page) == ["marsh/long-falls", "marsh/leeches", "marsh/kit.cord"]


def test_a_pin_that_cannot_be_loaded_is_not_called_gone(visit, later):
    later.broken.add("travel/")
    page = visit("tools/screen/", screen_of("marching"), later)
    expect(page.locator(".rb-pinned")).to_contain_text("could not be loaded")
    later.broken.remove("travel/")
    page.locator(".rb-pinned").get_by_role("button", name="Try again").click()
    expect(page.locator(".rb-pinned")).to_contain_text("Keep going.")


def test_a_saved_screen_that_cannot_be_read_is_never_erased(visit):
    page = visit("marsh/perils/", '{"format": 2, "cards": []}')
    page.get_by_role("button", name="Pin Weather").click()
    expect(page.locator(".rb-toast")).to_contain_text("A newer version")
    assert page.evaluate("key => localStorage.getItem(key)", KEY) == '{"format": 2, "cards": []}'
    page = visit("marsh/perils/", '{"format": 1, "pi')
    page.get_by_role("button", name="Pin Weather").click()
    assert saved_pins(page) == ["marsh/weather"]
    assert page.evaluate("key => localStorage.getItem(key)", KEY + "-damaged") == '{"format": 1, "pi'


def test_the_display_is_kept_awake_only_on_the_screen(visit):
    page = visit("tools/screen/", screen_of("wading"))
    page.evaluate("""() => {
        window.held = 0;
        navigator.wakeLock.request = async () => (held++, { released: false, release: async () => held-- });
    }""")
    page.get_by_label("Keep the display awake").check()
    page.wait_for_function("held === 1")
    page.get_by_role("link", name="Wading").click()
    page.wait_for_function("held === 0")
    page.go_back()
    page.wait_for_function("held === 1")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("travel/#wading", "hazards/#wading"),
        ("hazards/#falling", "hazards/#long-falls"),
        ("travel/#gear.rope", "hazards/#kit.cord"),
    ],
)
def test_an_old_address_finds_the_entry(visit, later, old, new):
    expect(visit(f"marsh/{old}", site=later)).to_have_url(f"{later.url}marsh/{new}")


def test_the_address_of_a_chapter_that_is_gone_finds_the_entry(build_site, serve, open_page):
    site = build_site(SECOND)
    server = serve(site)
    page = open_page(server.url, ready=False)
    page.route("**/perils/", lambda route: route.fulfill(status=404, path=site / "404.html"))
    page.goto(server.url + "marsh/perils/#falling")
    expect(page).to_have_url(server.url + "marsh/hazards/#long-falls")
