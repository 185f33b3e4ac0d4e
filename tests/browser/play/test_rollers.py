import pytest
from playwright.sync_api import expect


def test_chances_follow_the_inputs_and_typing_keeps_the_caret(player):
    check = player.tool("check")
    success = check.get_by_role("row", name="success")
    expect(success).to_contain_text("41.7%")
    check.get_by_role("button", name="Raise Modifier").click()
    expect(success).to_contain_text("58.3%")
    box = check.get_by_role("spinbutton", name="Modifier")
    box.click()
    box.select_text()
    player.page.keyboard.type("-2")
    expect(success).to_contain_text("16.7%")
    expect(box).to_be_focused()
    expect(box).to_have_value("-2")
    check.get_by_role("button", name="Defaults").click()
    expect(success).to_contain_text("41.7%")


def test_a_number_that_is_not_one_is_refused_and_not_rolled_as_the_last_one(player):
    check = player.tool("check")
    check.get_by_role("spinbutton", name="Modifier").fill("two")
    player.roll(check)
    expect(check.locator("rb-roll .rb-fault")).to_contain_text("two")


def test_a_roll_shows_its_arithmetic_and_rule_and_offers_a_follow_up(player):
    check = player.tool("check")
    check.get_by_role("spinbutton", name="Modifier").fill("1")
    player.roll(check, 2, 3)
    expect(check.locator(".rb-rolled-result")).to_have_text("failure")
    expect(check.locator("rb-roll")).to_contain_text("You sink to the waist.")
    expect(check.locator("[data-value=total]")).to_contain_text("5 (natural) + 1 (modifier) = 6")
    check.get_by_role("button", name="Push your luck").click()
    player.show(check, 6, 4)
    expect(check.locator(".rb-rolled-result")).to_have_text("success")
    expect(check.get_by_role("img", name="rerolled")).to_have_count(2)
    expect(check.get_by_role("button", name="Push your luck")).to_have_count(0)
    expect(player.log).to_contain_text("Check, Push your luck: success")


def test_a_result_that_arrives_above_a_finger_does_not_move_its_button(player, press_during):
    check, strike = player.tool("check"), player.tool("strike")
    expect(check.get_by_role("row", name="success")).to_contain_text("41.7%")
    press_during(lambda: check.locator(".rb-go").press("Enter"), strike.locator(".rb-go"))
    expect(check.locator(".rb-rolled-result")).to_be_visible()
    expect(strike.locator(".rb-rolled-result")).to_be_visible()


def test_an_item_is_picked_by_its_name(player):
    strike = player.tool("strike")
    strike.get_by_role("combobox", name="Weapon").select_option(label="Eel spear")
    expect(strike).to_contain_text("Average 4.5 wounds")
    player.roll(strike, 1)
    expect(strike.locator(".rb-headline")).to_have_text("1 wound")


def test_a_list_of_records_is_edited_and_remembered(player):
    muster = player.tool("muster")
    muster.get_by_text("Change").click()
    muster.get_by_role("button", name="Add to Party").click()
    second = muster.get_by_role("group", name="Party 2")
    second.get_by_role("textbox", name="Name").press_sequentially("Bo Lind")
    expect(muster).to_contain_text("Average 5.5")
    muster.get_by_role("button", name="Remove Party 1").click()
    player.page.reload()
    expect(muster.locator("summary").first).to_contain_text("Party Bo Lind 1")
    expect(muster).to_contain_text("Average 3.5")


def test_a_games_options_reach_its_rolls_and_odds(player):
    player.go("marsh/")
    player.page.get_by_role("radio", name="winter").click()
    player.page.go_back()
    chill = player.tool("chill")
    expect(chill).to_contain_text("Average 4.5")
    player.roll(chill, 1)
    expect(chill.locator(".rb-rolled-result")).to_have_text("3")


def test_a_procedure_asks_keeps_its_place_and_steps_back(player):
    crossing = player.tool("crossing")
    expect(crossing.get_by_role("row", name="across")).to_contain_text("41.7%")
    crossing.get_by_role("button", name="Start").click()
    expect(crossing).to_contain_text("The causeway ends in reeds.")
    crossing.get_by_role("button", name="Wade").click()
    expect(crossing.get_by_text("The water is cold.")).to_be_visible()
    expect(crossing.get_by_text("The causeway ends in reeds.")).to_be_hidden()

    crossing.get_by_role("button", name="Start over").click()
    crossing.get_by_role("button", name="Back to where you were").click()
    player.page.reload()
    crossing.get_by_role("switch", name="Real dice").check()
    crossing.get_by_role("spinbutton", name="How many supplies").fill("2")
    crossing.get_by_role("button", name="Continue").click()
    player.show(crossing, 1, 2)
    expect(crossing.locator(".rb-shown")).to_have_text("Supplies 1")
    crossing.get_by_role("button", name="Push your luck").click()
    player.show(crossing, 3, 3)
    expect(crossing.locator(".rb-ending")).to_have_text("across")
    expect(player.log).to_contain_text("Crossing: across")

    # The push and its dice, the first dice and the answer that led to them, and the way that was chosen.
    for _ in range(5):
        crossing.get_by_role("button", name="Step back").click()
    expect(crossing.locator(".rb-shown")).to_have_text("Supplies 3")
    crossing.get_by_role("button", name="Turn back").click()
    expect(crossing.locator(".rb-ending")).to_have_text("home")


@pytest.mark.parametrize("scheme", ["default", "slate"])
@pytest.mark.thorough
def test_the_tools_in_use_suit_a_phone_and_a_screen_reader(player, axe, scheme):
    player.page.evaluate("scheme => document.body.dataset.mdColorScheme = scheme", scheme)
    player.tool("crossing").get_by_role("button", name="Start").click()
    player.roll(player.tool("weather"), 5, 6, 3, 2)
    player.roll(player.tool("check"), 2, 3)
    player.type_roll("2d8")
    expect(player.log.locator(".rb-face-keys")).to_be_visible()
    assert axe(player.page) == []
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    small = """all => all.filter(control => {
        const {width, height} = control.getBoundingClientRect();
        return width > 0 && Math.min(width, height) < 43.5;
    }).map(control => control.outerHTML)"""
    controls = player.page.locator(":is(.rb-tool, rb-tray) :is(button:not(.rb-dice), input, select, summary)")
    assert controls.evaluate_all(small) == []


def test_an_outcome_that_cannot_happen_keeps_its_row(player):
    check = player.tool("check")
    check.get_by_role("spinbutton", name="Modifier").fill("9")
    expect(check.locator(".rb-chance-rows td:last-child")).to_have_text(["100%", "0%"])
