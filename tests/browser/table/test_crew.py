"""A member of a crew, on its sheet and in a fight."""

from playwright.sync_api import expect

ROOM_AFTER_EACH_SIZE = """() => {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  return [
    box("[data-path=kit] .rb-char-label").left - box("[data-path=hp] .rb-char-unit").right,
    box("[data-slots] > .rb-char-row").right - box("[data-slots] .rb-char-unit").right,
  ];
}"""


def test_its_trackers_have_room_and_its_new_group_has_a_name(table_site, serve, gm_at):
    gm = gm_at(serve(table_site), "tools/characters/#/new/barge")
    page, heading = gm.page, gm.page.locator(".rb-char-heading")
    gm.tap("Build a group")
    expect(heading.get_by_role("heading")).to_have_text("Barge")
    page.evaluate("location.hash = '#/new/barge'")
    gm.tap("Build a character")
    gm.write("Name", "Ida")
    gm.tap("Play")
    expect(page.locator("[data-slots] .rb-char-unit")).to_have_count(2)
    assert min(page.evaluate(ROOM_AFTER_EACH_SIZE)) >= 16
    gm.tap("Add Ida to the encounter", "Join: Barge", "Make a new one…")
    expect(heading.get_by_role("heading")).to_have_text("Ida’s barge")
    gm.follow("tools/encounter/")
    # The first two numbers are on her sheet, and the third has a place only here.
    expect(page.locator(".rb-fighter .rb-gauge")).to_have_text(["Soaking 0"])
