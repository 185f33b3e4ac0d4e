"""Back and Forward return to what was on screen, whatever turns the pages."""

import pytest
from playwright.sync_api import expect

# A table's controls are drawn after its page is shown, which moves all that is below them.
SITE = {
    "marsh/long.yaml": "tables:\n" + "".join(f"  omen-{n}: {{rows: [Crow, Heron, Owl]}}\n" for n in range(20)),
    "marsh/short.yaml": "rules:\n  wading: {text: It is slow.}",
}
SETTLED_TOP = """async (entry) => {
  for (let frame = 0; frame < 12; frame++) await new Promise(requestAnimationFrame);
  return entry.getBoundingClientRect().top;
}"""


@pytest.fixture(params=["mkdocs", pytest.param("zensical", marks=pytest.mark.thorough), "one file"])
def page(request, write_site, run_build, serve, open_page):
    site = write_site(SITE)
    if request.param == "one file":
        run_build(site, "--single-file", "marsh")
        return open_page(f"{(site / 'marsh.html').as_uri()}?_page=marsh/long/#omen-12", ready=False)
    run_build(site, "--engine", request.param)
    server = serve(site / "site")
    server.broken = {".wasm"}
    return open_page(server.url + "marsh/long/#omen-12", ready=False)


def test_back_from_a_shorter_page_shows_the_same_entry(page):
    entry = page.locator("#omen-14")
    expect(entry.locator(".rb-go")).to_be_attached()
    # As the result of a roll does, this adds height that the page will not have when it comes back.
    page.locator("#omen-2").evaluate("(entry) => { entry.style.paddingBottom = '500px'; }")
    entry.evaluate(SETTLED_TOP)
    entry.evaluate("(entry) => { window.sameDocument = true; entry.scrollIntoView(); scrollBy(0, 40); }")
    top = entry.evaluate(SETTLED_TOP)

    page.get_by_role("button", name="Search", exact=True).focus()
    page.keyboard.press("Enter")
    page.keyboard.type("wading\n")
    for leave in (lambda: None, page.go_forward):
        leave()
        expect(page.locator("#wading")).to_be_in_viewport()
        page.go_back()
        assert entry.evaluate(SETTLED_TOP) == pytest.approx(top, abs=2)
    assert page.evaluate("window.sameDocument")

    link = page.locator(".rb-sidebar").get_by_role("link", name="Omen 12")
    link.click()
    assert 0 < page.locator("#omen-12").evaluate(SETTLED_TOP) < 150
