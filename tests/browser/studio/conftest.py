"""Opens the studio, and works it as an author would."""

import shutil
from base64 import b64decode, b64encode
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rulebinder.studio.api import Studio

ASK = "([request]) => import('./assets/studio/studio.js').then(({python}) => python.ask(request))"
FILES = """() => import('./assets/studio/studio.js').then(({python}) =>
  Object.fromEntries([...python.project.files].filter(([, content]) => typeof content === 'string')))"""


class Author:
    def __init__(self, page):
        self.page, self.preview = page, page.frame_locator(".rb-st-preview iframe")

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def new(self, kind, name):
        self.tap("New")
        self.tap(kind)
        self.page.get_by_label("Name", exact=True).fill(name)
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".rb-st-subject h2")).to_contain_text(name)
        expect(self.page.get_by_role("textbox", name="Text", exact=True)).to_be_focused()

    def show(self, name):
        self.page.get_by_role("navigation", name="Outline").get_by_role("link", name=name).first.click()

    def paste(self, box, text):
        box.evaluate(
            """(box, text) => {
              const clipboardData = new DataTransfer();
              clipboardData.setData("text/plain", text);
              box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
            }""",
            text,
        )

    def give(self, label, name, content):
        self.page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def download(self, name):
        with self.page.expect_download() as download:
            self.tap(name)
        return Path(download.value.path())

    def files(self):
        return self.page.evaluate(FILES)

    def ask(self, **request):
        return self.page.evaluate(
            f"{ASK}.then(({{reply, files}}) => [reply, new TextDecoder().decode(files.get('file'))])", [request]
        )


@pytest.fixture(scope="session")
def studio_url(bundled_site, serve):
    return f"{serve(bundled_site, '/rules/').url}tools/studio/"


@pytest.fixture
def open_studio(open_page, studio_url, tmp_path):
    """With the test's own Python, unless `python="pyodide"`. `beside` is an author whose device it is opened on too."""
    studios = {}

    def answer(worker, request, clear, write):
        root = tmp_path / f"worker-{worker}"
        for folder in clear:
            shutil.rmtree(root / folder, ignore_errors=True)
        studios[worker] = Studio(root) if "project" in clear else studios[worker]
        for path, content in write:
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).unlink() if content is None else (root / path).write_bytes(b64decode(content))
        reply, out = studios[worker].call(request), root / "out"
        made = [
            (file.relative_to(out).as_posix(), b64encode(file.read_bytes()).decode())
            for file in out.rglob("*")
            if file.is_file()
        ]
        with suppress(FileNotFoundError):
            shutil.rmtree(out)
        return reply, made

    def start(url=studio_url, python="native", beside=None, script="", **options):
        if beside:
            page = beside.page.context.new_page()
        else:
            page = open_page("about:blank", False, python, **{"viewport": {"width": 1366, "height": 800}} | options)
            page.context.add_init_script(script or ";")
            if python == "native":
                page.context.expose_function("askTheStudio", answer)
                page.context.add_init_script(path=Path(__file__).with_name("python-beside-the-test.js"))
        page.goto(url)
        page.wait_for_selector("html[data-studio=ready], html[data-studio=failed]", state="attached")
        return Author(page)

    return start
