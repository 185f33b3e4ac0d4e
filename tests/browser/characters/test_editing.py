"""The builder and the sheet, by touch and by keyboard."""

import re

from playwright.sync_api import expect

TWICE_BEFORE_THE_CORE_ANSWERS = "(button) => { button.click(); button.click(); }"


def budget(player):
    return player.find("group", "Budgets").locator("[data-budget=points] strong")


def test_a_broken_rule_is_explained_and_linked_and_the_gm_can_allow_it(player):
    player.start(name="Greedy").step("Skills")
    expect(budget(player)).to_have_text("3 left")
    player.pick("Add to Skills", "Tracking")
    player.pick("Add to Skills", "Eel charming", own=True)
    player.tap("Raise Eel charming", times=2)
    expect(budget(player)).to_have_text("1 over")
    expect(player.number("Eel charming")).to_have_value("3")
    player.expect_status("1 problem")
    problem = player.screen.locator(".rb-char-problem")
    expect(problem.get_by_role("link")).to_have_attribute("href", f"{player.root}go/marsh/training/")
    player.step("Basics")
    expect(budget(player)).to_have_text("1 over")
    player.tap(re.compile("^Roll"))

    player.step("Review")
    player.tap("GM allows it")
    player.write("Why the GM allows it", "Raised by eels")
    player.expect_status("Legal by GM’s leave")
    assert list(player.saved()["exceptions"].values()) == ["Raised by eels"]
    player.tap("Withdraw")
    player.expect_status("1 problem")


def test_a_message_that_arrives_under_a_finger_does_not_take_its_tap(player, press_during):
    player.start()
    press_during(lambda: player.number("Grit").fill("12"), player.find("button", re.compile("^Roll")))
    expect(player.screen).to_contain_text("Rolled")
    player.expect_status("1 problem")
    assert player.saved()["exceptions"] == {}


def test_undo_that_undoes_what_it_said_when_the_finger_landed(player, press_during):
    player.start().step("Skills")
    for skill in ("Tracking", "Swimming"):
        player.pick("Add to Skills", skill)
    player.tap("Remove Tracking")
    undo = player.page.get_by_role("button", name="Undo that")
    expect(undo).to_be_visible()
    press_during(lambda: player.find("button", "Remove Swimming").press("Enter"), undo)
    expect(player.number("Tracking")).to_be_visible()
    expect(player.number("Swimming")).to_have_count(0)


def test_a_press_that_ends_in_no_tap_holds_nothing_back(player):
    player.start().number("Grit").fill("5")
    raise_grit = player.find("button", "Raise Grit")
    expect(raise_grit).to_be_disabled()
    raise_grit.click(force=True)
    player.go(f"sheet/{player.id}")
    expect(player.stat("grit")).to_have_text("5")


def test_typing_never_loses_focus_or_a_letter(player):
    player.start()
    name = player.find("combobox", "Name")
    name.focus()
    player.page.keyboard.type("Ida of the Marsh", delay=4)
    player.page.keyboard.press("Home")
    player.page.keyboard.type("Old ", delay=25)
    expect(player.screen.locator(".rb-char-heading h2")).to_have_text("Old Ida of the Marsh")
    expect(name).to_be_focused()

    player.page.keyboard.press("Tab")
    player.page.keyboard.type("12", delay=25)
    player.expect_status("1 problem")
    expect(player.number("Grit")).to_be_focused()
    expect(player.number("Grit")).to_have_value("12")
    assert player.saved()["choices"] == {"name": "Old Ida of the Marsh", "grit": 12}


def test_a_character_is_built_with_the_keyboard_alone(player):
    keyboard = player.start().page.keyboard

    def tab_to(target):
        for _ in range(20):
            keyboard.press("Tab")
            if target.evaluate("(element) => element === document.activeElement"):
                return
        raise AssertionError("Tab never reached it")

    tab_to(player.number("Grit"))
    keyboard.press("ArrowUp")
    tab_to(player.find("button", re.compile("^Roll")))
    keyboard.press("Enter")
    tab_to(player.find("link", "Next: Skills"))
    keyboard.press("Enter")
    tab_to(player.find("button", "Add to Skills"))
    keyboard.press("Enter")
    expect(player.dialog).to_contain_text("Swimming")
    tab_to(player.dialog.get_by_role("searchbox"))
    keyboard.type("swim")
    keyboard.press("Enter")
    expect(player.number("Swimming")).to_be_visible()
    keyboard.press("Shift+Tab")
    keyboard.press("Shift+Tab")
    keyboard.type("3")
    player.expect_status("Legal")
    keyboard.press("Control+z")
    expect(budget(player)).to_have_text("2 left")


def test_a_rolled_field_takes_real_dice_and_a_stat_rolls_with_its_penalties(player):
    player.start().real_dice(True)
    player.tap(re.compile("^Roll"))
    player.faces(6, 3)
    expect(player.screen).to_contain_text("Rolled 6, 3")
    assert player.saved()["rolls"]["luck"]["faces"] == [6, 3]
    player.tap("Raise Grit", times=3)

    player.tab("Play")
    expect(player.stat("luck")).to_have_text("9")
    player.screen.locator("[data-path=harm] .rb-char-track i").nth(2).tap()
    player.tap("Roll Grit, 4")
    player.faces(5)
    expect(player.last_roll().locator(".rb-rolled-result")).to_have_text("6")
    player.find("button", "Adjust Grit").evaluate(TWICE_BEFORE_THE_CORE_ANSWERS)
    player.tap("Raise Modifier", times=2)
    player.tap("Roll")
    player.faces(5)
    expect(player.last_roll().locator(".rb-rolled-result")).to_have_text("8")
    expect(player.dialog).to_have_count(0)
    player.real_dice(False)


def test_a_procedure_changes_the_sheet_and_every_change_can_be_undone(player):
    player.start().tab("Play")
    harm = player.dialog.locator(".rb-char-glance dd")
    player.find("button", "Fall").evaluate(TWICE_BEFORE_THE_CORE_ANSWERS)
    player.tap("Yes")
    expect(harm).to_contain_text("3")
    expect(player.dialog).to_have_count(1)
    player.tap("Step back")
    expect(harm).to_contain_text("1")
    player.page.reload()
    player.tap("Fall")
    player.tap("Yes")
    player.tap("Back to the sheet")
    expect(player.number("Harm")).to_have_value("3")
    player.tap("New day")
    expect(player.number("Harm")).to_have_value("0")
    player.write("Notes", "Slept badly")
    player.page.get_by_role("button", name="Undo that").dispatch_event("click")
    expect(player.number("Harm")).to_have_value("3")
    expect(player.find("textbox", "Notes")).to_have_value("Slept badly")
    for button, left in (("Undo", "3"), ("Undo", "1"), ("Redo", "3")):
        player.tap(button)
        expect(player.number("Harm")).to_have_value(left)


def test_a_random_character_is_legal_and_undo_brings_back_the_old_one(player):
    before = player.start(name="Plain").saved()
    player.tap("Random character")
    player.expect_status("Legal")
    player.tap("Undo")
    player.expect_status("Unfinished")
    assert player.saved() == before
    player.tap("Raise Grit", times=4)
    player.step("Review")
    player.tap("Finish it for me")
    expect(player.find("group", "What was filled in")).to_contain_text("Luck")
    player.tap("Done")
    player.expect_status("Legal")
    assert player.saved()["choices"]["grit"] == 5


def test_a_rules_page_leads_into_a_character_and_back_without_restarting_python(player):
    reader = player.other_tab(f"{player.root}go/marsh/old-hand/")
    take = reader.page.get_by_role("button", name=re.compile("Play a copy of Old hand", re.IGNORECASE))
    expect(take).to_be_visible()
    reader.page.wait_for_selector("html[data-engine=ready]", state="attached")
    reader.page.evaluate("window.sameVisit = true")
    take.tap()
    expect(reader.stat("grit")).to_have_text("3")
    reader.tab("Build")
    reader.step("Skills")
    reader.page.go_back()
    expect(reader.number("Grit")).to_have_value("3")
    reader.page.go_back()
    expect(reader.stat("grit")).to_have_text("3")
    reader.page.go_back()
    reader.page.get_by_role("button", name="Build a character").tap()
    reader.expect_status("Unfinished")
    assert reader.page.evaluate("window.sameVisit")


def test_a_party_shows_its_members_at_a_glance(player):
    player.start(name="Limping").tab("Play")
    player.tap("Raise Harm", times=2)
    sheet = player.other_tab()
    player.go()
    player.tap("New party")
    player.write("Name", "Patrol")
    player.tap("Create")
    player.tap("Limping (Marsh)", role="switch")
    player.tap("Done")
    harm = player.find("list", "Members").locator("dd")
    expect(harm).to_contain_text("2")
    sheet.tap("Raise Harm")
    expect(harm).to_contain_text("3")
