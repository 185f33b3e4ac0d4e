"""The studio's Python, driven as its page drives it."""

import json
import shutil
from pathlib import Path

import pytest

from rulebinder.studio.api import Studio

PROJECT = Path(__file__).parents[2]


class Page:
    """Keeps the project's files, and takes in those that Python hands over."""

    def __init__(self, root):
        self.root, self.project, self.studio = root, root / "project", Studio(root)
        self.out = {}

    def ask(self, do, **keys):
        reply = json.loads(self.studio.call(json.dumps({"do": do, **keys})))
        out = self.root / "out"
        self.out = {file.relative_to(out).as_posix(): file.read_bytes() for file in out.rglob("*") if file.is_file()}
        shutil.rmtree(out)
        return reply.get("ok", reply)

    def edit(self, do, **keys):
        reply = self.ask(do, **keys)
        assert "problems" not in reply, reply
        for path in reply.get("removed", ()):
            (self.project / path).unlink()
        self.write(self.out)
        return reply

    def write(self, files, folder="project"):
        for path, content in files.items():
            (self.root / folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())

    def text(self, name):
        return (self.project / "rules_data" / name).read_bytes().decode()

    def faults(self):
        return self.ask("check", edition="gm", thorough=True)["faults"]

    def outline(self, game="game"):
        self.ask("check", edition="gm", thorough=False)
        (found,) = (each for each in self.studio.outlines if each["id"] == game)
        return {chapter["name"]: [entry["id"] for entry in chapter["entries"]] for chapter in found["chapters"]}

    def shown(self, path, edition="gm"):
        self.ask("check", edition=edition, thorough=False)
        return self.out["file"].decode() if self.ask("preview", path=path, of_import=False) else None


@pytest.fixture
def open_studio(write_site, tmp_path):
    """On some files, or on one text as game/rules.yaml, or on a folder of games."""

    def start(files):
        page = Page(tmp_path / f"studio-{len(list(tmp_path.iterdir()))}")
        if isinstance(files, Path):
            shutil.copytree(files, page.project / "rules_data")
        else:
            shutil.copytree(write_site({"game/rules.yaml": files} if isinstance(files, str) else files), page.project)
        return page

    return start
