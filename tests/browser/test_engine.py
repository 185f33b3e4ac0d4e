"""Python in the page: starting, surviving navigation, failing visibly, and the second worker."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from rulebinder_core.limits import NESTING

MARSH = {
    "marsh/travel.yaml": """
        rules:
          falling:
            text: Take 1d6 per storey.
    """,
    "marsh/finds.yaml": f"tables: {{finds: {{rows: [{', '.join(f'Épée {face}' for face in range(1, 101))}]}}}}",
    "marsh/camp.yaml": """
        rules:
          resting:
            text: Heal 2d4.
        functions:
          sink:
            inputs: [depth]
            result: sum(max(0, sink(deeper)) for deeper in [depth + 1])
    """,
}
ELSEWHERE = "site_name: Marsh\nsite_url: https://example.org/built/for/here/\nplugins: [rulebinder]\n"
ENGINE = "await import(document.querySelector('script[src$=\"rulebinder.js\"]').src)"
# Safari before 18.2 refuses the module with which Python calls C functions, and has no stack switching.
AS_OLD_SAFARI = """
    delete WebAssembly.Suspending;
    WebAssembly.Module = new Proxy(WebAssembly.Module, {construct(Module, [bytes]) {
        if (new TextDecoder().decode(bytes).includes("trampoline_call")) throw new WebAssembly.CompileError();
        return new Module(bytes);
    }});
"""


@pytest.fixture(scope="module")
def site(build_site):
    return build_site(MARSH)


def run(page, code):
    return page.evaluate(f"async () => {{ const {{ ask, askApart }} = {ENGINE}; {code} }}")


def big_roll(page):
    return run(page, "return JSON.stringify((await ask({do: 'roll', what: '10d1000'})).trace)")


@pytest.mark.parametrize(("config", "at"), [({}, "/"), ({}, "/our%20rules/"), ({"mkdocs.yml": ELSEWHERE}, "/rules/")])
def test_one_worker_lives_across_pages(build_site, serve, open_page, config, at):
    page = open_page(serve(build_site(MARSH | config), at).url, python="pyodide")
    (worker,) = page.workers
    page.locator("main a[href$='marsh/']:visible").first.click()
    page.locator("main a[href$='travel/']:visible").first.click()
    page.get_by_role("button", name="1d6").click()
    expect(page.get_by_role("log").locator(".rb-rolled-result")).to_have_text(re.compile("^[1-6]$"))
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Marsh")
    assert page.workers == [worker]
    # The theme would load them again if it could write their addresses out, or could not tell that it has them.
    (address,) = page.evaluate(
        """[...document.querySelectorAll("link[href$='rulebinder.css']")].map((link) => link.getAttribute("href"))"""
    )
    assert "//" not in address


def test_the_snapshot_alone_rolls_and_differently_at_every_start(site, serve, open_page):
    server = serve(site)
    server.broken = {"library.zip", "core.zip"}
    page = open_page(server.url + "marsh/travel/", python="pyodide", locale="pt-BR")
    first = big_roll(page)
    script = AS_OLD_SAFARI + (site / "assets/rulebinder/worker.js").read_text(encoding="utf-8")
    page.context.route("**/worker.js?*", lambda route: route.fulfill(body=script, content_type="text/javascript"))
    page.reload()
    assert big_roll(page) != first

    odds = "return ask({do: 'odds', what: '4d6kh3'}).then(({ mean }) => mean, ({ message }) => message)"
    assert run(page, odds) == "part of the dice engine could not be loaded"
    server.broken = set()
    assert run(page, odds) == "15869/1296"


def test_it_starts_from_the_beginning_if_the_snapshot_does_not_work(site, serve, open_page, tmp_path):
    snapshot = shutil.copytree(site, tmp_path / "site") / "assets/rulebinder/memory.bin"
    snapshot.write_bytes(snapshot.read_bytes()[:-1000])
    page = open_page(serve(tmp_path / "site").url, python="pyodide")
    assert run(page, "return (await ask({do: 'roll', game: 'marsh', what: '2d6', dice: [3, 4]})).result") == 7


@pytest.mark.parametrize("missing", ["python.wasm", "worker.js"])
def test_a_failed_start_is_shown_and_can_be_tried_again(site, serve, open_page, missing):
    server = serve(site)
    server.broken = {missing}
    page = open_page(server.url + "marsh/travel/", ready=False, python="pyodide")
    expect(page.locator("html")).to_have_attribute("data-engine", "failed")
    expect(page.get_by_role("alert")).to_contain_text("The dice engine could not start")
    expect(page.get_by_text("per storey")).to_be_visible()
    assert run(page, "return ask({do: 'ping'}).catch((error) => error.code)") == "engine"

    server.broken = set()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.fixture(scope="module")
def page(site, serve, open_shared_page):
    return open_shared_page(serve(site).url, python="pyodide")


def test_a_refusal_or_a_missing_game_does_not_hold_up_later_requests(page):
    codes = run(
        page,
        """return Promise.all([{what: '2d6 +'}, {what: '1', game: 'nowhere'}, {what: '1 + 1', game: 'marsh'}].map(
            (request) => ask({do: 'roll', ...request}).then(({ result }) => result, (e) => [e.name, e.code])));""",
    )
    assert [codes[0][0], codes[1], codes[2]] == ["CoreError", ["CoreError", "missing"], 2]


def test_a_long_table_is_read_when_it_is_rolled(page):
    assert run(page, "return (await ask({do: 'roll', game: 'marsh', what: 'finds', dice: [77]})).result") == "Épée 77"


def test_the_deepest_formula_fits_in_the_workers_stack(page):
    deep = "abs(" * (NESTING // 2 - 1) + "d1" + ")" * (NESTING // 2 - 1)
    assert run(page, f"return (await ask({{do: 'roll', what: '{deep}'}})).result") == 1
    endless = "ask({do: 'roll', game: 'marsh', what: 'sink(0)'})"
    assert run(page, f"return {endless}.catch(({{ code }}) => code)") not in ("engine", None)


def test_long_work_runs_apart_and_can_be_cancelled(page):
    seen = run(
        page,
        """const stop = new AbortController();
        let working;
        const started = new Promise((resolve) => (working = resolve));
        const request = {do: 'odds', what: '2000d6', simulate: true};
        const long = askApart(request, {signal: stop.signal, onProgress: working}).catch((error) => error.name);
        await Promise.race([started, long]);
        const meanwhile = await ask({do: 'roll', what: '1d6', dice: [5]});
        stop.abort();
        return [meanwhile.result, await long, (await askApart({do: 'odds', what: '2d6', game: 'marsh'})).mean];""",
    )
    assert seen == [5, "AbortError", "7"]
    # A busy worker takes a moment to go, and this fails if it never does.
    if len(page.workers) > 2:
        with page.workers[1].expect_event("close"):
            pass
    assert len(page.workers) == 2


def test_a_crashed_worker_is_replaced(page):
    page.workers[0].evaluate("() => { self.onmessage = () => postMessage({crash: 'out of memory'}); }")
    assert "out of memory" in run(page, "return ask({do: 'ping'}).catch((error) => error.message)")
    assert run(page, "return (await ask({do: 'roll', what: '1 + 2', game: 'marsh'})).result") == 3
