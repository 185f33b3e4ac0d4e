"""Catalogues on the page. The rules of sorting and filtering are tested in tests/scripts/filter.test.ts."""

import pytest
from playwright.sync_api import expect

SITE = {
    "marsh/kit.yaml": """
        rules:
          packing: {text: "Bring a [[gear.rope]]."}
        ladders:
          grade: {rungs: [D, C, B, A]}
        catalogues:
          gear:
            text: LONG_TEXT
            fields:
              price: {type: number, unit: gp}
              kind: {options: [weapon, tool, food]}
              quality: grade
              loud: yes-no
            items:
              sword: {price: "1,000 gp", kind: weapon, quality: A, tags: [metal]}
              rope: {price: 20 gp, kind: tool, quality: D, aliases: [cord], text: Fifty feet of hemp.}
              epee: {name: Épée, price: 90 gp, kind: weapon, quality: B, tags: [metal]}
              stone: {price: —, kind: weapon}
              bread: {price: 1/2, kind: food, quality: C}
              horn: {price: 3 gp, kind: tool, loud: yes}
    """.replace("LONG_TEXT", "Pack with care. " * 70),
    "marsh/stock.yaml": "catalogues:\n  stock:\n    items:\n"
    + "".join(f"      crate-{number}: {{weight: {number}}}\n" for number in range(1, 251)),
    "marsh/zoo.yaml": "rules:\n  hunting: {text: 'See [[beasts.beast-3]].'}\n"
    + "catalogues:\n  beasts:\n    layout: blocks\n    items:\n"
    + "".join(f"      beast-{n}: {{rank: {n % 4}, haunt: weir, text: Eats {n}x snails.}}\n" for n in range(40))
    + '      newt: {text: "| Mood | Hue |\\n|-|-|\\n| calm | green |"}\n',
}
BOOK_ORDER = ["Sword", "Rope", "Épée", "Stone", "Bread", "Horn"]


@pytest.fixture(scope="module")
def server(build_site, serve):
    server = serve(build_site(SITE))
    server.broken = {".wasm"}
    return server


@pytest.fixture(scope="module")
def visit(server, open_shared_page):
    page = open_shared_page(server.url, ready=False)

    def visit(address="marsh/kit/", width=1280):
        page.goto("about:blank")
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(server.url + address)
        return page

    return visit


def shown(page):
    return expect(page.locator("rb-catalogue .rb-item-name:visible"))


def test_prices_are_shown_as_typed_and_sorted_by_value(visit):
    page = visit()
    price = page.get_by_role("button", name="Price")
    price.click()
    shown(page).to_have_text(["Bread", "Horn", "Rope", "Épée", "Sword", "Stone"])
    expect(page.locator("td[data-field=price]").nth(4)).to_have_text("1,000 gp")
    expect(page.locator("th[aria-sort=ascending]")).to_contain_text("Price")
    price.click()
    shown(page).to_have_text(["Sword", "Épée", "Rope", "Horn", "Bread", "Stone"])
    price.click()
    shown(page).to_have_text(BOOK_ORDER)


def test_the_pages_rungs_and_yeses_reach_the_filter(visit):
    shown(visit("marsh/kit/?gear.sort=quality&gear.loud=no")).to_have_text(["Rope", "Bread", "Épée", "Sword", "Stone"])


def test_the_box_filters_by_any_word(visit):
    page = visit()
    box = page.get_by_role("searchbox", name="Filter Gear")
    for typed, left in {"EPEE": ["Épée"], "hemp": ["Rope"], "cord": ["Rope"], "zz": []}.items():
        box.fill(typed)
        shown(page).to_have_text(left)
    expect(page.locator(".rb-filter [role=status]")).to_have_text("None of 6 items")
    page.get_by_role("button", name="Clear filters").click()
    shown(page).to_have_text(BOOK_ORDER)


def test_filters_combine_and_live_in_the_address(visit, server, axe):
    page = visit("marsh/kit/?from=mail")
    page.get_by_role("button", name="Filters").click()
    page.get_by_role("button", name="weapon").click()
    page.get_by_role("button", name="tool", exact=True).click()
    page.get_by_label("Price from").fill("5")
    page.get_by_label("Sort by").select_option("-price")
    shown(page).to_have_text(["Sword", "Épée", "Rope"])
    query = "?from=mail&gear.kind=weapon&gear.kind=tool&gear.price=5..&gear.sort=-price#gear"
    expect(page).to_have_url(f"{server.url}marsh/kit/{query}")
    page.reload()
    shown(page).to_have_text(["Sword", "Épée", "Rope"])
    page.get_by_role("button", name="Filters").first.click()
    page.get_by_role("button", name="metal").click()
    shown(page).to_have_text(["Sword", "Épée"])
    assert axe(page) == []


def test_a_range_that_is_no_number_says_so(visit):
    page = visit()
    page.get_by_role("button", name="Filters").click()
    page.get_by_label("Price to").fill("cheap")
    expect(page.locator(".rb-filter-fault")).to_contain_text("“cheap” is not a number")


def test_a_link_to_a_filtered_out_item_shows_it(visit):
    page = visit("marsh/kit/?gear.kind=food#gear.rope")
    shown(page).to_have_text(["Rope", "Bread"])
    page.get_by_role("searchbox", name="Filter Gear").fill("bread")
    shown(page).to_have_text(["Bread"])
    page.locator("#packing").get_by_role("link", name="Rope").click()
    page.get_by_role("link", name="Open the full page").click()
    expect(page.locator("[id='gear.rope']")).to_be_in_viewport()


def test_a_long_list_is_shown_in_parts_but_filtered_and_printed_whole(visit):
    page = visit("marsh/stock/#stock.crate-240")
    expect(page.locator("[id='stock.crate-240']")).to_be_in_viewport()
    shown(page).to_have_count(101)
    page.get_by_role("button", name="Weight").dblclick()
    expect(page.locator(".rb-item-name").first).to_have_text("Crate 250")
    page.emulate_media(media="print")
    shown(page).to_have_count(250)
    page.emulate_media(media="screen")
    page.get_by_role("button", name="Show all 250").click()
    shown(page).to_have_count(250)


def test_on_a_phone_every_value_is_in_view(visit):
    page = visit("marsh/kit/?gear.kind=weapon", width=360)
    shown(page).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("rb-catalogue .rb-scroll").evaluate("frame => frame.scrollWidth <= frame.clientWidth")


def test_on_a_phone_a_shared_filter_opens_on_its_items(visit):
    page = visit("marsh/kit/?gear.kind=weapon&gear.price=..100#gear", width=360)
    expect(page.locator("[id='gear.epee']")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Price: up to 100 gp; Kind: weapon")).to_be_in_viewport()
    expect(page.locator(".rb-filter-panel")).to_have_count(0)


def test_a_book_is_printed_whole_and_a_filtered_chapter_says_what_it_leaves_out(visit):
    page = visit("marsh/book/?gear.kind=food")
    names = page.locator("#gear .rb-item-name:visible")
    expect(names).to_have_text(["Bread"])
    page.emulate_media(media="print")
    expect(names).to_have_text(BOOK_ORDER)
    expect(page.locator(".rb-filter-summary:visible")).to_have_count(0)
    visit("marsh/kit/?gear.kind=food")
    expect(names).to_have_text(["Bread"])
    assert page.locator(".rb-filter").inner_text().split() == ["1", "of", "6", "items", "Kind:", "food"]
    page.emulate_media(media="screen")


def test_a_quick_lists_item_opens_at_its_address_and_back_closes_it(visit, server):
    page = visit("marsh/zoo/?beasts.rank=1", width=390)
    pane = page.locator(".rb-pane")
    page.get_by_role("link", name="Beast 5").click()
    expect(pane).to_contain_text("Eats 5x snails.")
    pane.get_by_role("button", name="Next item").click()
    expect(page).to_have_url(f"{server.url}marsh/zoo/?beasts.rank=1..1#beasts.beast-9")
    page.reload()
    expect(pane.get_by_text("Eats 9x snails.")).to_be_in_viewport()
    page.go_back()
    expect(pane).to_be_hidden()
    shown(page).to_have_count(10)

    page.get_by_role("searchbox", name="Filter Beasts").fill("37x")
    shown(page).to_have_text(["Beast 37"])
    page.emulate_media(media="print")
    expect(page.locator(".rb-traits:visible")).to_have_text(["Eats 37x snails."])
    page.emulate_media(media="screen")
    page.locator("#hunting").get_by_role("link", name="Beast 3").click()
    expect(page.locator(".rb-preview .rb-stat-block")).to_contain_text("Eats 3x snails.")


def test_a_quick_list_tells_a_filtered_value_that_has_no_room_and_three_items_fit_a_phone(visit):
    page = visit("marsh/zoo/?beasts.haunt=weir", width=340)
    expect(page.locator("[id='beasts.beast-1'] > th")).to_have_attribute("data-told", "Haunt weir")
    page.get_by_role("button", name="Clear filters").click()
    expect(page.locator("th[data-told]")).to_have_count(0)
    visit("marsh/zoo/?" + "&".join(f"_compare=beasts.beast-{n}" for n in (1, 2, 3)), width=360)
    expect(page.locator(".rb-side-by-side thead th").nth(2)).to_be_in_viewport(ratio=1)


def test_items_are_compared_at_an_address_of_their_own(visit, axe):
    page = visit("marsh/zoo/#beasts.beast-1", width=820)
    page.get_by_role("button", name="Compare with").click()
    page.get_by_role("link", name="Beast 2", exact=True).click()
    page.get_by_role("button", name="Compare 2").click()
    page.reload()
    expect(page.locator(".rb-side-by-side thead th")).to_have_text(["Beast 1", "Beast 2"])
    expect(page.locator(".rb-side-by-side tbody tr").first.locator("> *")).to_have_text(["Rank", "1", "2"])
    expect(page.locator("[data-alike] > *")).to_have_text(["Haunt", "weir", "weir"])
    assert axe(page) == []


def test_an_item_opens_without_javascript(server, open_page):
    page = open_page(f"{server.url}marsh/zoo/", ready=False, java_script_enabled=False)
    page.get_by_role("link", name="Beast 30").click()
    expect(page.locator(".rb-traits:visible")).to_have_text(["Eats 30x snails."])
    page.get_by_role("link", name="Newt").click()
    expect(page.get_by_role("cell", name="green", exact=True)).to_be_visible()


def test_closing_an_item_returns_to_its_row(visit):
    page = visit("marsh/zoo/#beasts", width=390)
    row = page.get_by_role("link", name="Beast 35")
    row.click()
    page.get_by_role("button", name="Close", exact=True).click()
    expect(row).to_be_focused()
    expect(row).to_be_in_viewport()
