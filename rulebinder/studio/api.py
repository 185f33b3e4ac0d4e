"""All that the studio's page calls. The reply to a request is `{"ok": ...}` or `{"problems": [...]}`."""

import json
import shutil
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

from rulebinder.loading import check_site, load_site
from rulebinder.loading.stopping import Unwanted, stopping_unless
from rulebinder.loading.yaml_files.remembering import Trees, remembering
from rulebinder.loading.yaml_files.tree import Keyed
from rulebinder.problems import Problem, Problems
from rulebinder.rendering.pages.keeping import Renderings
from rulebinder.studio.draft import Draft
from rulebinder.studio.faults import described
from rulebinder.studio.outline import Games
from rulebinder.studio.preview import Preview
from rulebinder.studio.requests import (
    AddRequest,
    Changed,
    ChapterRequest,
    Checked,
    CheckRequest,
    EntryRequest,
    FormOddsRequest,
    ImportRequest,
    ImportTrial,
    MoveRequest,
    OpenRequest,
    Outline,
    PasteRequest,
    PreviewRequest,
    PublishRequest,
    Read,
    ReadRequest,
    RenameRequest,
    SetRequest,
    StudioRequest,
)
from rulebinder.studio.values import for_a_form, from_a_form, node_at


class Studio:
    """The page owns the files. Before a request it brings the folders under `root` up to date, and then empties `out`.

    `project` is the site folder, `incoming` holds what is to be imported or opened, and `studio` its own files.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.trees, self.renderings = Trees(), Renderings()
        self.shown: Preview | None = None
        self.trial: Preview | None = None
        self.outlines: list[Outline] | None = None

    def call(self, request: str, is_wanted: Callable[[], bool] = lambda: True) -> str:
        """A request that is no longer wanted may be left unfinished, and its reply is then `{"stopped": true}`."""
        for name in ("project", "out"):
            (self.root / name).mkdir(parents=True, exist_ok=True)
        try:
            with chdir(self.root / "project"), remembering(self.trees), stopping_unless(is_wanted):
                reply = {"ok": _answer(self, json.loads(request))}
        except Problems as refused:
            reply = {"problems": [*map(str, refused.problems)]}
        except Unwanted:
            reply = {"stopped": True}
        return json.dumps(reply, separators=(",", ":"))

    def hand_over(self, files: dict[str, bytes]) -> None:
        for name, content in files.items():
            (self.root / "out" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / "out" / name).write_bytes(content)

    def changed(self, draft: Draft, shown: str = "") -> Changed:
        self.hand_over(draft.files())
        return {"removed": [*draft.moved], "id": shown, "remarks": draft.remarks}


def _answer(studio: Studio, request: StudioRequest) -> object:
    match request["do"]:
        case "check":
            return _check(studio, request)
        case "preview":
            return _preview(studio, request)
        case "read":
            return _read(request)
        case "odds":
            return _odds(studio, request)
        case "set":
            return _set(studio, request)
        case "paste":
            return _paste(studio, request)
        case "add":
            return _add(studio, request)
        case "delete" | "adopt":
            return _change_entry(studio, request)
        case "move":
            return _move(studio, request)
        case "rename":
            return _rename(studio, request)
        case "chapter":
            return _chapter(studio, request)
        case "import":
            return _import(studio, request)
        case "open":
            return _open(studio, request)
        case "publish":
            return _publish(studio, request)


def _check(studio: Studio, request: CheckRequest) -> Checked:
    before, games = studio.shown, None if request["thorough"] else Games()
    problems: list[Problem]
    try:
        if request["thorough"]:
            problems = check_site(Path()).warnings
        else:
            library = load_site(Path(), request["edition"], examples="inherited")
            studio.shown, problems = Preview(library, request["edition"], studio.renderings), library.warnings
    except Problems as found:
        problems = found.problems
    if studio.shown and request["thorough"] and not any(not problem.warning for problem in problems):
        problems = [*problems, *studio.shown.paged.site.entries.figures.problems]
    reply = Checked(faults=described(problems), has_preview=bool(studio.shown), is_redrawn=studio.shown is not before)
    # A file that YAML cannot read would take its entries out of the outline in mid-word.
    if games and (games.is_whole or studio.outlines is None):
        outlines = [games.outline(key) for key in games.lineages]
        if outlines != studio.outlines:
            studio.outlines = reply["games"] = outlines
    return reply


def _preview(studio: Studio, request: PreviewRequest) -> bool:
    preview = studio.trial if request["of_import"] else studio.shown
    content = preview.file(request["path"]) if preview else None
    studio.hand_over({} if content is None else {"file": content})
    return content is not None


def _read(request: ReadRequest) -> Read:
    tree, path = Draft().tree(request["file"]), request["path"]
    node, parent = node_at(tree, path), node_at(tree, path[:-1])
    line = parent.key(str(path[-1])).line if path and node is not None and isinstance(parent, Keyed) else 1
    return {"value": None if node is None else for_a_form(node), "line": line, "is_editable": tree is not None}


def _odds(studio: Studio, request: FormOddsRequest) -> list[tuple[str, float]]:
    """At its inputs' defaults, in the last version that had no fault."""
    entries = studio.shown and studio.shown.paged.site.entries
    target = entries and entries.addresses.find(request["game"], request["id"])
    odds = entries and target and entries.figures.at_defaults(request["game"], target.entry)
    return [(str(outcome["name"]), outcome["p"]) for outcome in odds["outcomes"]] if odds else []


def _set(studio: Studio, request: SetRequest) -> Changed:
    draft, value = Draft(), request["value"]
    draft.put(request["file"], request["path"], None if value is None else from_a_form(value))
    return studio.changed(draft)


# The rest import what they need when they are first asked, so that the studio starts sooner.


def _paste(studio: Studio, request: PasteRequest) -> Changed:
    from rulebinder.studio.pasting import paste

    paste(draft := Draft(), request["file"], request["path"], request["rows"])
    return studio.changed(draft)


def _add(studio: Studio, request: AddRequest) -> Changed:
    from rulebinder.studio.organising import Book

    book = Book(request["game"])
    return studio.changed(book.draft, book.add(request["chapter"], request["start"], request["name"]))


def _change_entry(studio: Studio, request: EntryRequest) -> Changed:
    from rulebinder.studio.organising import Book

    book = Book(request["game"])
    (book.delete if request["do"] == "delete" else book.adopt)(request["id"])
    return studio.changed(book.draft, request["id"])


def _move(studio: Studio, request: MoveRequest) -> Changed:
    from rulebinder.studio.organising import Book

    (book := Book(request["game"])).move(request["id"], request["to"])
    return studio.changed(book.draft, request["id"])


def _rename(studio: Studio, request: RenameRequest) -> Changed:
    from rulebinder.studio.organising import Book
    from rulebinder.studio.renaming import rename, rename_game

    book, name = Book(request["game"]), request["name"]
    return studio.changed(book.draft, rename(book, request["id"], name) if request["id"] else rename_game(book, name))


def _chapter(studio: Studio, request: ChapterRequest) -> Changed:
    from rulebinder.studio.organising import Book

    book = Book(request["game"])
    if "to" in request:
        book.change_chapter(request["name"], request["to"])
    else:
        book.add_chapter(request["name"])
    return studio.changed(book.draft)


def _import(studio: Studio, request: ImportRequest) -> ImportTrial:
    from rulebinder.studio.importing import try_import

    studio.trial, copy = None, studio.root / "trial"
    trial, files = try_import(request, studio.root / "incoming", copy)
    studio.hand_over(files)
    if files:
        try:
            with chdir(copy):
                library = load_site(copy, request["edition"], examples=False)
                studio.trial, trial["has_preview"] = Preview(library, request["edition"], studio.renderings), True
        except Problems:
            shutil.rmtree(copy)  # The game had a fault before the import, which the report says.
    return trial


def _open(studio: Studio, request: OpenRequest) -> bool:
    from rulebinder.studio.opening import unpacked

    studio.hand_over(unpacked(studio.root / "incoming", studio.root / "unpacked"))
    return True


def _publish(studio: Studio, request: PublishRequest) -> bool:
    from rulebinder.studio.publishing import publish

    studio.hand_over(publish(request, studio.root / "studio"))
    return True
