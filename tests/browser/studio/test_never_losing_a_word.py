"""Two tabs, a closed tab, a full disk, a dead worker and a folder on disk."""

import json
import zipfile
from pathlib import Path

from playwright.sync_api import expect

FROZEN = Path(__file__).parents[2] / "frozen"
RESTORE = """async ({database, storage}) => {
  const name = (ending) => `rulebinder:${location.pathname}:${ending}`;
  for (const [key, value] of Object.entries(storage)) localStorage.setItem(name(key), value);
  await new Promise((done) => { indexedDB.open(name("projects"), 1).onsuccess = ({target}) => {
    const transaction = target.result.transaction(Object.keys(database), "readwrite");
    for (const [store, records] of Object.entries(database)) {
      for (const [key, value] of records) transaction.objectStore(store).put(value, key);
    }
    transaction.oncomplete = done;
  }; });
}"""
RULES = "rules_data/my-game/rules.yaml"
FILL_THE_DISK = """() => {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...what) {
    if (window.isFull) throw new DOMException("full", "QuotaExceededError");
    return put.apply(this, what);
  };
  window.isFull = true;
}"""
# The browser's private file system gives the same handles as a folder that is picked.
PICK_A_FOLDER = """window.showDirectoryPicker = async () =>
  (await navigator.storage.getDirectory()).getDirectoryHandle('marsh', {create: true})"""
IN_THE_FOLDER = """async (text) => {
  let folder = await showDirectoryPicker();
  for (const name of ["rules_data", "my-game"]) folder = await folder.getDirectoryHandle(name, {create: true});
  const file = await folder.getFileHandle("rules.yaml").catch(() => undefined);
  if (text) await new Blob([text]).stream().pipeTo(await file.createWritable());
  return file ? (await file.getFile()).text() : "";
}"""


def with_a_rule(author):
    author.tap("Blank game")
    author.new("Rule", "Camp")
    author.page.keyboard.insert_text("First.")
    expect(author.preview.locator("#camp")).to_contain_text("First.")
    return author


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name.partition("/")[2]: archive.read(name).decode() for name in archive.namelist()}


def test_a_tab_that_is_closed_in_mid_word_and_a_second_tab(open_studio):
    first = with_a_rule(open_studio())
    url = first.page.url
    second = open_studio(url, beside=first)
    first.page.keyboard.insert_text(" Second.")
    expect(second.page.get_by_role("textbox", name="Text")).to_have_text("First. Second.")
    second.page.close()

    # Neither Python nor the database is given the chance to take these.
    first.page.evaluate("() => { window.setTimeout = () => 0; }")
    first.page.keyboard.insert_text(" Third.")
    first.page.close()
    third = open_studio(url, beside=first)
    expect(third.preview.locator("#camp")).to_contain_text("First. Second. Third.")
    third.page.get_by_role("radio", name="Text").click()
    third.page.get_by_label(f"The text of {RULES}").press("Control+End")
    third.page.evaluate("() => { window.setTimeout = () => 0; }")
    third.page.keyboard.insert_text("  tents: Fourth.")
    third.page.close()
    expect(open_studio(url, beside=first).preview.locator("#tents")).to_contain_text("Fourth.")


def test_a_full_disk_and_a_dead_worker_leave_a_whole_copy_to_download(open_studio):
    author = with_a_rule(open_studio())
    page = author.page
    page.evaluate(FILL_THE_DISK)
    page.keyboard.insert_text(" Second.")
    expect(page.get_by_role("alert")).to_contain_text("This device is full")
    page.evaluate("window.pythonIsDead = true")
    page.keyboard.insert_text(" Third.")
    page.wait_for_selector("html[data-studio=failed]", state="attached")
    copy = unzipped(author.download("Download a copy"))
    assert "First. Second." in copy[RULES]
    assert "First. Second. Third." in copy["recovered.txt"]

    page.on("dialog", lambda leaving: leaving.accept())
    page.reload()
    expect(author.preview.locator("#camp")).to_contain_text("First. Second. Third.")


def test_earlier_versions_and_a_folder_on_disk(open_studio, wait_until):
    author = with_a_rule(open_studio(script=PICK_A_FOLDER))
    page = author.page
    author.tap("Copies, versions and more")
    author.tap("Keep in a folder")
    wait_until(page, lambda: "First." in page.evaluate(IN_THE_FOLDER), "the folder was not written")
    page.evaluate(IN_THE_FOLDER, "rules:\n  camp: From outside.\n")
    expect(page.get_by_role("textbox", name="Text")).to_have_text("From outside.")

    author.tap("Copies, versions and more")
    author.tap("Earlier versions")
    author.tap("Changed in the folder")
    expect(author.preview.locator("#camp")).to_contain_text("First.")
    wait_until(page, lambda: "First." in page.evaluate(IN_THE_FOLDER), "the folder was not brought back")


def test_a_project_that_format_1_stored_opens_whole(open_studio):
    author = open_studio()
    author.page.evaluate(RESTORE, json.loads((FROZEN / "studio-1/browser.json").read_bytes()))
    author.page.reload()
    author.page.get_by_role("link", name="My game").click()
    author.show("Camp")
    expect(author.preview.locator("#camp")).to_contain_text("First. Unsent.")
    author.tap("Copies, versions and more")
    author.tap("Earlier versions")
    author.tap("Added Camp")
    expect(author.page.get_by_text("has nothing in it yet")).to_be_visible()
