"""The frozen and the hostile games leave no key out, and none of the files made from the latter can do harm."""

import csv
from html.parser import HTMLParser
from pathlib import Path

from rulebinder.loading.builders.effects import EffectShape, LevelsShape, NamesShape
from rulebinder.loading.builders.shapes import MemberShape
from rulebinder.loading.entries.catalogues import CatalogueShape, ItemShape
from rulebinder.loading.games.game_file import GameShape
from rulebinder.loading.kinds import KINDS
from rulebinder.loading.report import Report
from rulebinder.loading.shapes.base import Reading, Shape, read_shape
from rulebinder.loading.yaml_files.composing import compose

# The loader allows only ids or numbers in these.
NOT_PROSE = {"formerly", "for", "entries", "show", "glance", "group", "fields", "chance", "mean", "lowest", "highest"}
NOT_PROSE |= {"foes"}


def shapes_in(value):
    if isinstance(value, Shape):
        yield value
        if isinstance(value, CatalogueShape):
            yield from (read(ItemShape, item) for item in value.items.values())
            yield from shapes_in([read(EffectShape, effect) for effect in value.effects or ()])
        if isinstance(value, EffectShape):
            gifts = (*value.grants.values(), *value.allows.values())
            yield from (read(LevelsShape if isinstance(gift, dict) else NamesShape, gift) for gift in gifts)
        if isinstance(getattr(value, "each", None), dict):
            yield from (read(MemberShape, member) for member in value.each.values())
        value = [part for name, part in value if name != "at"]
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from shapes_in(part)


def read(shape, node):
    return read_shape(shape, node, Reading(Report()))


def keys_used(files):
    """For each key, whether it has hostile text. A key counts for the shape that has it and those that it is from."""
    used = {}
    for name, text in files.items():
        tree = compose(text.decode(), name, Report()) if name.endswith(".yaml") else {}
        tops = [read(kind.shape, node) for kind in KINDS for node in tree.get(kind.key, {}).values()]
        for shape in shapes_in([*tops, read(GameShape, tree) if "name" in tree else None]):
            for field in shape.model_fields_set - {"at"}:
                hostile = "data-harm" in repr(getattr(shape, field))
                for owner in type(shape).__mro__:
                    used[owner, field] = used.get((owner, field)) or hostile
    return used


def every_shape(base=Shape):
    for shape in base.__subclasses__():
        yield shape
        yield from every_shape(shape)


def test_every_key_is_used_and_every_text_is_hostile(hostile_files):
    used, entries = keys_used(hostile_files), [kind.shape for kind in KINDS]
    missing = []
    for shape in every_shape():
        properties = shape.model_json_schema()
        properties = (properties.get("$defs", {}).get(shape.__name__) or properties).get("properties", {})
        for field in shape.__annotations__.keys() & shape.model_fields.keys():
            key = shape.model_fields[field].alias
            called = {each.get("called") for each in [properties[key], *properties[key].get("anyOf", ())]}
            is_prose = called & {"text", "Markdown", "list", "list, or name: number", "rows"} and key not in NOT_PROSE
            if not (used.get((shape, field)) if is_prose else (shape, field) in used):
                missing.append(f"{shape.__name__}: {key}")
    common = ("name", "text", "aliases", "tags", "origin", "note")
    missing += [f"{shape.__name__}: {key}" for shape in entries for key in common if not used.get((shape, key))]
    assert missing == []


def test_every_key_is_in_a_frozen_game():
    files = (Path(__file__).parents[2] / "frozen").rglob("rules_data/*/*.yaml")
    used = keys_used({file.as_posix(): file.read_bytes() for file in files})
    own = {
        (shape, field) for shape in every_shape() for field in shape.__annotations__.keys() & shape.model_fields.keys()
    }
    assert {(shape.__name__, field) for shape, field in own - used.keys() if field != "at"} == set()


class Elements(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.attributes = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.attributes += attributes


def test_no_built_file_has_acted_on_the_text(hostile_site):
    files = [file for file in hostile_site.rglob("*") if file.is_file()]
    pages = {file: file.read_text(encoding="utf-8") for file in files if file.suffix == ".html"}
    assert sum("data-harm" in text for text in pages.values()) > 30
    for file, text in pages.items():
        for name, value in Elements(text).attributes:
            assert "harm" not in name, file
            assert not (value or "").strip().lower().startswith("javascript:"), file
    for file in files:
        assert b"KEPT-PRIVATE" not in file.read_bytes(), file
        assert b"zqxj" not in file.read_bytes(), file
        assert file.suffix != ".svg" or b"harm" not in file.read_bytes(), file
    assert sorted(file.name for file in hostile_site.parent.iterdir()) == ["docs", "mkdocs.yml", "rules_data", "site"]


def test_no_exported_cell_is_a_spreadsheet_formula(hostile_site, run_cli, tmp_path):
    done = run_cli("export", "fen", "--to", "csv", "--site", hostile_site.parent, "--out", tmp_path / "out")
    assert done.code == 0, done.err
    texts = [file.read_text(encoding="utf-8-sig") for file in (tmp_path / "out").rglob("*.csv")]
    cells = [cell for text in texts for row in csv.reader(text.splitlines()) for cell in row]
    assert sum("SUM(A1)" in cell for cell in cells) > 10
    assert [cell for cell in cells if cell.startswith(("=", "@", "+"))] == []
