"""Builds sites, serves them and opens them in Chromium. A page error or a request that leaves the site fails a test."""

import os
import shutil
import subprocess
import threading
import time
from contextlib import ExitStack, suppress
from functools import cache
from html import escape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from textwrap import dedent
from urllib.parse import urlsplit

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from rulebinder.cli import main

PROJECT = Path(__file__).parents[2]
PATIENCE_MS = 30_000
# The headless shell is the same engine without the browser's own windows, and runs the tests a tenth sooner.
CHROMIUM_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"]
# No name resolves but one, which stands for a laptop's plain-HTTP address on the local network.
LAUNCH_FLAGS = ["--host-resolver-rules=MAP laptop.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
# Optimising Python's WebAssembly is a third of a short test's work. test_no_network.py runs with the optimiser on.
QUICK_FLAGS = ["--js-flags=--liftoff-only", "--in-process-gpu", "--disable-gpu"]
# DejaVu is wider than any device's own font, so what fits here fits there. test_narrow_font.py tries the other end.
FONTS = PROJECT / "node_modules/dejavu-fonts-ttf/ttf"
FONT_SETTINGS = """<fontconfig>
  <dir>{}</dir><cachedir>{}</cachedir>
  <alias><family>serif</family><prefer><family>DejaVu Serif</family></prefer></alias>
  <alias><family>monospace</family><prefer><family>DejaVu Sans Mono</family></prefer></alias>
  <match><edit name="family" mode="append_last"><string>DejaVu Sans</string></edit></match>
</fontconfig>"""
HOLD_REQUESTS_UNTIL_A_PRESS = """() => {
  const post = Worker.prototype.postMessage, held = [];
  Worker.prototype.postMessage = function (...message) { held.push(() => post.apply(this, message)); };
  const release = () => { Worker.prototype.postMessage = post; for (const send of held) send(); };
  addEventListener("pointerdown", release, {capture: true, once: true});
}"""
NO_PYTHON = r"""{
  window.Worker = class { postMessage() {} terminate() {} };
  const { fetch } = window;
  window.fetch = (url, how) => (!how && /\.(wasm|zip)\?/.test(url) ? new Promise(() => {}) : fetch(url, how));
}"""
CORE_BESIDE_THE_TEST = Path(__file__).with_name("core-beside-the-test.js")
# Each rule has one impact, so the milder rules need not run. Only the findings are sent back, since the rest is large.
GRAVE_VIOLATIONS = """async () => {
  const mild = axe._audit.rules.filter(({impact}) => impact === "minor" || impact === "moderate");
  const rules = Object.fromEntries(mild.map(({id}) => [id, {enabled: false}]));
  const {violations} = await axe.run({resultTypes: ["violations"], rules});
  return violations.flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`));
}"""
# A test taps faster than any hand, so the page's clock gains a second at each press that is not part of a double tap.
UNHURRIED_TAPS = """{
  const clock = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get, stamps = new WeakMap();
  let gained = 0;
  // Listeners would not do: the 404 page rewrites its document, which removes them.
  Object.defineProperty(Event.prototype, "timeStamp", {get() {
    if (!stamps.has(this)) {
      if (this.type === "pointerdown" && !window.tappingTwice) gained += 1000;
      stamps.set(this, clock.call(this) + gained);
    }
    return stamps.get(this);
  }});
}"""

expect.set_options(timeout=PATIENCE_MS)


class Server:
    """A static host. `folders` maps each path, such as "/" or "/rules/", to the built site that is served there."""

    def __init__(self, folder, at):
        self.folders = {at: folder}
        self.requests = []
        self.broken = set()  # paths that end in one of these are not found
        self.down = False  # every connection is dropped
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.origin = f"http://127.0.0.1:{self._http.server_port}"
        self.url = self.origin + at
        threading.Thread(target=self._http.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self._http.shutdown()
        self._http.server_close()

    def _handler(server):
        class Handler(SimpleHTTPRequestHandler):
            def send_head(self):
                path = urlsplit(self.path).path
                server.requests.append(path)
                self.at = max((at for at in server.folders if f"{path}/".startswith(at)), key=len, default=None)
                if self.at is None or any(path.endswith(name) for name in server.broken):
                    return self.send_error(404)
                # Dates have a one-second grain, too coarse for a test that swaps one build for another.
                del self.headers["If-Modified-Since"]
                self.directory = str(server.folders[self.at])
                return super().send_head()

            def translate_path(self, path):
                return super().translate_path(path[len(self.at) - 1 :])

            def handle(self):
                with suppress(ConnectionError):
                    if not server.down:
                        super().handle()

            def log_message(self, *_):
                pass

        return Handler


class Watch:
    """Collects what went wrong in any page."""

    def __init__(self):
        self.servers = []
        self.faults = []

    def follow(self, context):
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(UNHURRIED_TAPS)
        context.on("weberror", lambda event: self.faults.append(f"page error: {event.error.stack or event.error}"))
        context.on("request", self._check)
        return context

    def _check(self, request):
        url = request.url.replace("//laptop.test:", "//127.0.0.1:")
        homes = [server.origin + at for server in self.servers for at in server.folders]
        if not url.startswith(("blob:", "data:", "file:", *homes)):
            self.faults.append(f"request left the site: {request.url}")


@pytest.fixture(scope="session")
def watch():
    return Watch()


@pytest.fixture(autouse=True)
def no_faults(watch):
    yield
    faults, watch.faults = watch.faults, []
    assert not faults


@pytest.fixture(scope="session")
def fonts(tmp_path_factory):
    """Settings under which Linux offers only the pinned fonts, so that text is as wide on every machine."""
    folder = tmp_path_factory.mktemp("fonts")
    (folder / "fonts.conf").write_text(FONT_SETTINGS.format(escape(str(FONTS)), escape(str(folder))), encoding="utf-8")
    assert FONTS.is_dir(), "the tests' fonts are missing; run `npm ci --include=dev`"
    return {"FONTCONFIG_FILE": str(folder / "fonts.conf")}


@pytest.fixture(scope="session")
def chromium(fonts):
    """Playwright's launcher, and the options to launch with."""
    with sync_playwright() as playwright:
        names = [os.environ.get("CHROMIUM", ""), *CHROMIUM_NAMES, playwright.chromium.executable_path]
        found = next(filter(None, map(shutil.which, names)), None)
        if not found:
            pytest.fail("no Chromium was found; run `make test`, which installs one, or set CHROMIUM to its path")
        yield playwright.chromium, {"executable_path": found, "args": LAUNCH_FLAGS, "env": os.environ | fonts}


@pytest.fixture(scope="session")
def browser(chromium):
    launcher, options = chromium
    with launcher.launch(**options | {"args": [*LAUNCH_FLAGS, *QUICK_FLAGS]}) as launched:
        yield launched


@pytest.fixture
def display():
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1200x24"], stdout=subprocess.PIPE
    ) as screen:
        yield f":{int(screen.stdout.readline())}"
        screen.terminate()


@pytest.fixture
def webkit(display, monkeypatch):
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    driver, browser = shutil.which("WebKitWebDriver"), next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    assert driver and browser, "WebKitGTK was not found; `make test-webkit` installs it"
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    options = WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with WebKitGTK(options, WebKitGTKService(driver, env={**os.environ, "DISPLAY": display})) as session:
        session.set_window_size(820, 1100)
        yield session


@pytest.fixture
def firefox(monkeypatch):
    from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService

    driver, browser = shutil.which("geckodriver"), shutil.which("firefox-esr") or shutil.which("firefox")
    assert driver and browser, "put Firefox and geckodriver on the PATH"
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    options = FirefoxOptions()
    options.binary_location = browser
    options.add_argument("--headless")
    with Firefox(options, FirefoxService(driver)) as session:
        yield session


@pytest.fixture(scope="session")
def run_build():
    """`run_build(site, "--engine", "zensical")` runs the command in this process, which spares a second of imports."""

    def run(site, *options):
        with pytest.raises(SystemExit) as stop:
            main(["build", "--site", str(site), *map(str, options)])
        assert stop.value.code == 0

    return run


@pytest.fixture(scope="session")
def build_site(tmp_path_factory, run_build):
    """`build_site({"marsh/rules.yaml": "..."})` gives a built folder, which is shared: copy it before changing it.

    Paths are under rules_data/, but for mkdocs.yml and docs/. Text is dedented, and missing files are supplied.
    """

    @cache
    def build(files):
        site = tmp_path_factory.mktemp("site")
        given = {name if name.startswith(("mkdocs.yml", "docs/")) else f"rules_data/{name}": x for name, x in files}
        games = {name.split("/")[1] for name in given if name.startswith("rules_data/")}
        supplied = {f"rules_data/{game}/game.yaml": f"name: {game.title()}" for game in games}
        supplied |= {"mkdocs.yml": "site_name: Test Rules\nplugins: [rulebinder]\n", "docs/index.md": "# Test Rules\n"}
        for name, content in (supplied | given).items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        run_build(site, "--out", site / "site")
        return site / "site"

    return lambda files: build(tuple(files.items()))


@pytest.fixture(scope="session")
def bundled_site(tmp_path_factory, run_build):
    """The project's own site, built."""
    own = tmp_path_factory.getbasetemp()
    # Parallel test processes have their folders side by side, and the first to ask builds it for all.
    shared = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "bundled-site"
    with FileLock(shared.with_suffix(".lock")):
        if not shared.exists():
            run_build(PROJECT, "--out", own / "bundled-build")
            (own / "bundled-build").rename(shared)
    return shared


@pytest.fixture(scope="session")
def serve(watch):
    """`serve(folder, at="/rules/")` gives a running `Server`."""

    def start(folder, at="/"):
        watch.servers.append(Server(folder, at))
        return watch.servers[-1]

    yield start
    for server in watch.servers:
        server.stop()


def use_native_core(context):
    """Each of the device's workers gets its own copy of the core's `api`, and so loads its own games."""

    @cache
    def api_of(worker):
        api = module_from_spec(spec := find_spec("rulebinder_core.api"))
        spec.loader.exec_module(api)
        return api

    context.expose_function("askTheCore", lambda worker, request: api_of(worker).call(request))
    context.add_init_script(path=CORE_BESIDE_THE_TEST)


def _open_pages(browser, watch):
    with ExitStack() as contexts:

        def open_page(url, ready=True, python="native", **options):
            """Open a page on a device of its own, and wait for the engine. Options are those of a browser context.

            Pyodide costs a second at each load, so only a test of the engine, its hosts or a whole journey asks for
            `python="pyodide"`. With `python=False` the engine never finishes loading.
            """
            context = browser.new_context(**{"service_workers": "block", **options})
            if python == "native":
                use_native_core(context)
            elif not python:
                context.add_init_script(NO_PYTHON)
            page = watch.follow(contexts.enter_context(context)).new_page()
            page.goto(url)
            if ready and python:
                page.wait_for_selector("html[data-engine=ready], html[data-engine=failed]", state="attached")
                assert page.get_attribute("html", "data-engine") == "ready", page.inner_text(".rb-notice")
            return page

        yield open_page


@pytest.fixture
def open_page(browser, watch):
    yield from _open_pages(browser, watch)


@pytest.fixture(scope="module")
def open_shared_page(browser, watch):
    """As `open_page`, for a fixture that a whole file's tests share."""
    yield from _open_pages(browser, watch)


@pytest.fixture(scope="session")
def wait_until():
    """For what is in IndexedDB: `page.wait_for_function` would take the promise of an answer as a yes."""

    def wait(page, holds, failure):
        for _ in range(PATIENCE_MS // 100):
            if holds():
                return
            page.wait_for_timeout(100)
        pytest.fail(failure)

    return wait


@pytest.fixture(scope="session")
def press_during():
    """`press_during(act, control)` keeps the control pressed while the core's answer to `act` arrives."""

    def press(act, control):
        control.page.evaluate(HOLD_REQUESTS_UNTIL_A_PRESS)
        act()
        control.evaluate("(control) => control.scrollIntoView({block: 'center'})")
        control.click(delay=500)

    return press


@pytest.fixture(scope="session")
def double_tap():
    """`double_tap(control)` taps one spot twice with a finger. `between` runs after the first tap."""

    def tap(control, between=lambda: None):
        page = control.page
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        screen, start = page.context.new_cdp_session(page), time.time()

        def touch(kind, points, after):
            # The taps carry their own times, so that a busy machine cannot slow them down.
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + after})

        touch("touchStart", [spot], 0)
        touch("touchEnd", [], 0.05)
        between()
        page.evaluate("window.tappingTwice = true")
        touch("touchStart", [spot], 0.2)
        touch("touchEnd", [], 0.25)
        page.evaluate("new Promise(requestAnimationFrame).then(() => { window.tappingTwice = false; })")
        screen.detach()

    return tap


@pytest.fixture(scope="session")
def axe():
    """`axe(page)` lists the serious and critical accessibility violations."""

    def violations(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate((PROJECT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
        return page.evaluate(GRAVE_VIOLATIONS)

    return violations
