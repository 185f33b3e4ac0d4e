import csv

import pytest
from playwright.sync_api import expect


@pytest.fixture
def study(shared_player):
    def open_study(query=""):
        shared_player.go("marsh/")
        shared_player.forget()
        shared_player.go(f"tools/odds/{query}")
        return shared_player.page.locator("rb-odds-page")

    return open_study


def row(page, table, name):
    header = page.page.get_by_role("rowheader", name=name, exact=True)
    return page.get_by_role("region", name=table).get_by_role("row").filter(has=header).get_by_role("cell")


def downloaded(page):
    with page.page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_two_rolls_are_compared_three_ways(study, axe):
    page = study("?of=2d6&of=")
    page.get_by_role("textbox", name="Formula 2").fill("d8")
    expect(row(page, "each result", "7")).to_have_text(["16.67%", "12.5%"])
    expect(row(page, "Average and spread", "2d6")).to_have_text(["7", "2.42", "2", "7", "12"])
    page.get_by_role("radio", name="At least").click()
    expect(row(page, "each result", "1")).to_have_text(["100%", "100%"])
    expect(row(page, "each result", "10")).to_have_text(["16.67%", "0%"])
    page.get_by_role("radio", name="At most").click()
    expect(row(page, "each result", "1")).to_have_text(["0%", "12.5%"])
    expect(row(page, "each result", "10")).to_have_text(["91.67%", "100%"])
    page.locator("rb-chart svg").press("ArrowRight")
    expect(page.locator(".rb-chart-legend li")).to_have_text(["2d6 0%", "d8 12.5%"])
    assert axe(page.page) == []
    assert page.page.evaluate("document.documentElement.scrollWidth") == 360


def test_two_names_in_a_formula_are_swept_and_the_link_brings_it_all_back(study):
    page = study("?of=(n)d6%2Bbonus&of=d6")
    expect(page.get_by_role("spinbutton", name="bonus")).to_be_visible()
    page.get_by_role("button", name="Remove roll 2").click()
    page.get_by_role("button", name="Vary n").click()
    page.get_by_role("button", name="Vary bonus").click()
    page.get_by_role("textbox", name="Values of bonus").fill("−2, 0..10 by 10")
    expect(row(page, "Average result", "3")).to_have_text(["8.5", "10.5", "20.5"])
    page.get_by_role("radio", name="One result").click()
    page.get_by_role("radio", name="At least").click()
    page.get_by_role("combobox", name="Result").select_option("4")
    expect(row(page, "at least 4", "1")).to_have_text(["16.67%", "50%", "100%"])
    page.get_by_role("button", name="Copy link").click()
    link = page.page.evaluate("navigator.clipboard.readText()")
    assert link == page.page.url
    expect(row(study(link[link.index("?") :]), "at least 4", "1")).to_have_text(["16.67%", "50%", "100%"])


def test_a_roller_links_to_its_odds_with_its_inputs_and_follow_ups(player):
    player.tool("check").get_by_role("spinbutton", name="Modifier").fill("1")
    player.tool("check").get_by_role("link", name="Compare odds").click()
    page = player.page.locator("rb-odds-page")
    expect(row(page, "each result", "success")).to_have_text(["58.33%"])
    page.get_by_role("button", name="Add a roll").click()
    page.get_by_role("group", name="Roll 2").get_by_role("switch", name="Push your luck").click()
    expect(row(page, "each result", "success")).to_have_text(["58.33%", "82.64%"])


def test_mistakes_are_named_beside_their_roll_and_the_rest_is_still_shown(study):
    page = study("?of=2d6%2B)&of=d4%2Bn&with=%7Bbroken&sweep=n%3D1..9999&sweep=m%3D1")
    expect(page.get_by_role("group", name="Roll 1").locator("mark")).to_have_text(")")
    expect(page.locator(".rb-sweep")).to_contain_text(["more than 500", "No roll uses “m”"])
    expect(row(page, "each result", "5")).to_have_text(["25%"])


def test_the_csv_file_keeps_text_as_text(study):
    page = study(
        "?of=-d2%2B3&of=%221-2%22+if+d2+%3D%3D+1+else+%22%3DSUM(1,2)%22&of=%22Mar+5%22+if+d3+<+3+else+%22Épée%22"
    )
    expect(row(page, "each result", "Épée")).to_have_count(3)
    rows = downloaded(page)
    assert [each["Result"] for each in rows[:2]] == ["1", "2"]
    assert {each["Result"] for each in rows[2:]} == {"'1-2", "'=SUM(1,2)", "'Mar 5", "Épée"}
    assert [rows[0][key] for key in ("Roll", "Exactly", "Fraction", "Average")] == ["'-d2+3", "0.5", "1 in 2", "1.5"]


def test_what_is_too_large_is_refused_and_can_be_simulated(study):
    page = study("?of=3d1000000kh2>1000000")
    page.get_by_role("button", name="Simulate").click()
    expect(page.locator(".rb-caveat")).to_contain_text("Simulated with 20,000 rolls")
    assert all("Simulated" in each["Note"] and not each["Fraction"] for each in downloaded(page))


def test_long_work_leaves_the_dice_free_and_can_be_cancelled(study, shared_player):
    page = study("?of=(n)d20kh20&sweep=n%3D30..60")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(shared_player.type_roll("40 + 2").locator(".rb-rolled-result")).to_have_text("42")
    page.page.keyboard.press("Escape")
    expect(row(page, "Average result", "30")).to_be_visible(timeout=30_000)
    page.get_by_role("button", name="Cancel").click()
    expect(page).to_contain_text("of 31 worked out.")
    assert all(each["Note"].startswith("Partial") for each in downloaded(page))
    page.get_by_role("textbox", name="Formula 1").fill("d4 + n")
    expect(row(page, "Average result", "60")).to_have_text(["62.5"])


def test_a_comparison_is_yes_or_no_and_offers_the_other_reading(study):
    page = study("?of=2d6>%3D5")
    expect(row(page, "each result", "yes")).to_have_text(["83.33%"])
    page.get_by_role("button", name="Use 2d6cs>=5").click()
    expect(row(page, "each result", "2")).to_have_text(["11.11%"])
