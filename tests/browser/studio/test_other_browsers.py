"""The studio in Firefox and in WebKit, by keyboard."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

# Selenium warns about its own use of one of its own options.
pytestmark = [pytest.mark.thorough, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

FIND = """const within = arguments[2] ? document.querySelector(".rb-st-preview iframe")?.contentDocument : document;
return [...(within?.querySelectorAll(arguments[0]) ?? [])].some((each) => each.textContent.includes(arguments[1]))"""
SLOW_THE_NEXT_CHECK = r"""const post = Worker.prototype.postMessage, { dataset } = document.documentElement;
Worker.prototype.postMessage = function (message) {
  if (message.wanted && !dataset.check) {
    const rules = Array.from({ length: 5000 }, (_, at) => `\n  r${at}: Words.`);
    message.write.push(["project/rules_data/my-game/long.yaml", `rules:${rules.join("")}`]);
    setTimeout(() => (dataset.check = "begun"), 200);
    this.addEventListener("message", ({ data }) => (dataset.check = Object.keys(JSON.parse(data.reply))), { once: true });
  }
  post.call(this, message);
}"""
FOCUSED = "const at = document.activeElement; return (at.getAttribute('aria-label') ?? at.textContent).trim()"


@pytest.mark.parametrize(("engine", "size"), [("firefox", (1366, 900)), ("webkit", (820, 1100))])
def test_a_game_is_written_rolled_and_published_with_the_server_stopped(request, engine, size, bundled_site, serve):
    browser = request.getfixturevalue(engine)
    browser.set_window_size(*size)

    def see(selector, text="", in_preview=False):
        WebDriverWait(browser, 60, 0.1).until(lambda _: browser.execute_script(FIND, selector, text, in_preview))

    def press(*keys):
        ActionChains(browser).send_keys(*keys).perform()

    def choose(name):
        for _ in range(80):
            if browser.execute_script(FOCUSED) == name:
                return press(Keys.ENTER)
            press(Keys.TAB)
        pytest.fail(f"the keyboard does not reach {name}")

    def reopen():
        """Firefox's driver goes past the service worker when it reloads."""
        address = browser.current_url
        browser.get("about:blank")
        browser.get(address)

    server = serve(bundled_site / "tools/studio", "/studio/")
    browser.get(server.url)
    see("html[data-studio=ready][data-offline=ready]")
    server.stop()
    reopen()
    see("html[data-studio=ready] button", "The Night Post")
    choose("Blank game")
    see("h1", "My game", in_preview=True)
    choose("New")
    choose("Rule")
    see("dialog input:focus")
    press("Camp", Keys.ENTER)
    see(".cm-content:focus")
    press("Sleep for 1d4+100 hours.")
    see(".rb-dice", "1d4+100", in_preview=True)

    reopen()
    see(".rb-dice", "1d4+100", in_preview=True)
    browser.execute_script("document.querySelector('iframe').contentDocument.querySelector('.rb-dice').click()")
    see(".rb-rolled-result", "10", in_preview=True)
    choose("Publish")
    # What the browser then does with a download is its own affair.
    browser.execute_script("HTMLAnchorElement.prototype.click = () => {}")
    choose("One file")
    see("[role=status]", "Downloaded my-game.html")

    press(Keys.ESCAPE)
    browser.execute_script(f"document.querySelector('.cm-content').focus(); {SLOW_THE_NEXT_CHECK}")
    press("a")
    see("html[data-check=begun]")
    press("b")
    see("html[data-check=stopped]")
