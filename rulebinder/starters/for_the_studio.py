"""What the studio starts from. It is one JSON file, so that a project can be begun before Python has started."""

import json
from pathlib import Path
from typing import NotRequired, TypedDict

import yaml

from rulebinder.loading.editor_help.forms import FormShape, form_shapes
from rulebinder.starters import publishing, template_files, template_names


class GameTemplate(TypedDict):
    name: str
    about: str
    files: dict[str, str]


class EntryStart(TypedDict):
    name: str
    about: str
    yaml: str
    needs: NotRequired[str]
    """A kind of entry that the game must have already."""


class StudioStarts(TypedDict):
    shared: dict[str, str]
    """The files that every project has, beside its mkdocs.yml."""
    templates: list[GameTemplate]
    kinds: list[EntryStart]
    recipes: list[EntryStart]
    shapes: dict[str, FormShape]


def studio_starts(recipes: Path) -> StudioStarts:
    texts = [
        {path.as_posix(): file.read_text("utf-8") for path, file in template_files(name).items()}
        for name in template_names()
    ]
    shared = {
        path: text.replace("__INSTALL__", publishing.FROM_VENDOR) for path, text in texts[0].items() if path[0] == "."
    }
    return {
        "shared": shared,
        "templates": [
            _template({path: text for path, text in each.items() if path.startswith("rules_data/")}) for each in texts
        ],
        "kinds": yaml.safe_load(Path(__file__).with_name("entries.yaml").read_bytes()),
        "recipes": json.loads(recipes.read_bytes()),
        "shapes": form_shapes(),
    }


def _template(files: dict[str, str]) -> GameTemplate:
    (game,) = (yaml.load(text, yaml.BaseLoader) for path, text in files.items() if path.endswith("/game.yaml"))
    return {"name": game["name"], "about": game["summary"], "files": files}
