"""Packs the Python that the studio runs: libraries.zip, with the whole standard library, and code.zip, with our own."""

import json
import re
import sys
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from . import bytecode, licences
from .tools import PROJECT, run

PACKAGES = Path(__file__).with_name("studio-packages.txt")
COOKBOOK = PROJECT / "docs" / "manual" / "cookbook.md"
# PyYAML and MarkupSafe have no wheel for Pyodide, and work without the compiled part of their wheels for Linux.
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
_UNUSED = re.compile(r"_yaml/|pydantic/v1/|.*\.(?:dist-info/.*|pyi|c|typed)$|.*-linux-gnu\.so$")
_UNUSED_STANDARD = re.compile(r"(?:_pyrepl|asyncio|concurrent|multiprocessing|sqlite3|unittest|wsgiref|xmlrpc)/")
# What every start imports goes as bytecode. The rest is smaller as source, and is compiled if an import needs it.
_AT_START = ("annotated_types", "jinja2", "markdown_it", "markupsafe", "mdurl", "pydantic", "typing_", "yaml")
_STANDARD_AT_START = ("importlib.metadata", "importlib.resources", "inspect", "ipaddress", "logging", "pprint", "uuid")
_ALSO_AT_START = ("colorsys", "contextvars", "difflib", "html.parser", "statistics", "tempfile", "zipfile", "zoneinfo")
_ON_THE_COMMAND_LINE = ("assets", "cli", "site", "starters", "_assets", "plugin.py", "git_history.py")


def own_sources() -> dict[str, Path]:
    """By their paths in code.zip."""
    package, templates = PROJECT / "rulebinder", PROJECT / "overrides" / "templates"
    ours = (path for path in package.rglob("*.py") if path.relative_to(package).parts[0] not in _ON_THE_COMMAND_LINE)
    return {
        **{path.relative_to(PROJECT).as_posix(): path for path in ours},
        **{path.relative_to(bytecode.CORE.parent).as_posix(): path for path in bytecode.CORE.rglob("*.py")},
        **{
            f"rulebinder/_assets/templates/{path.relative_to(templates).as_posix()}": path
            for path in templates.rglob("*.*")
        },
    }


def write_libraries(out: Path, library: Path) -> None:
    """`library` is the players', which is enough to compile with."""
    wheels = _download()
    others = {name: content for name, content in wheels.items() if not _UNUSED.match(name)}
    others |= bytecode.sources_of(Path(str(distribution("icepool").locate_file("icepool"))))
    standard = bytecode.read_zip(bytecode.STOCK_LIBRARY)
    standard = {name: content for name, content in standard.items() if not _UNUSED_STANDARD.match(name)}
    files = standard | bytecode.STAND_INS | others
    # The players' library has found which standard modules the core needs, and they are compiled there already.
    compiled = bytecode.read_zip(library)
    early = bytecode.imported_with(files, [*_STANDARD_AT_START, *_ALSO_AT_START], library)
    early |= {name for name in others if name.startswith(_AT_START) and name.endswith(".py")}
    compiled |= bytecode.in_pyodide(
        "compile", {name: files[name] for name in early if f"{name}c" not in compiled}, library
    )
    bytecode.write_zip(
        out / "libraries.zip", {name: files[name] for name in files if f"{name}c" not in compiled} | compiled
    )
    (out / "python-licences.txt").write_text("\n".join(_licences(wheels)), encoding="utf-8")


def write_code(out: Path, library: Path) -> None:
    files = {name: path.read_bytes() for name, path in own_sources().items()}
    modules = {name: files.pop(name) for name in [*files] if name.endswith(".py")}
    bytecode.write_zip(out / "code.zip", files | bytecode.in_pyodide("compile", modules, library))


def write_recipes(out: Path) -> None:
    """Each section of the cookbook that has YAML: its title, its first sentence and that YAML."""
    sections = re.findall(
        r"^## (.*)\n\n((?:.+\n)+)\n```yaml\n((?:.*\n)+?)```", COOKBOOK.read_text("utf-8"), re.MULTILINE
    )
    recipes = [
        {
            "name": name,
            "about": re.sub(r"`|\[|\]\(.*?\)", "", " ".join(about.split()).partition(". ")[0]).rstrip(".") + ".",
            "yaml": text,
        }
        for name, about, text in sections
    ]
    (out / "recipes.json").write_text(json.dumps(recipes), encoding="utf-8")


def _download() -> dict[str, bytes]:
    with TemporaryDirectory() as folder:
        platforms = [f"--platform={platform}" for platform in _PLATFORMS]
        options = ["--quiet", "--no-deps", "--only-binary=:all:", "--python-version=3.14", *platforms]
        run(sys.executable, "-m", "pip", "download", *options, "--requirement", PACKAGES, "--dest", folder)
        return {
            name: content
            for wheel in sorted(Path(folder).iterdir())
            for name, content in bytecode.read_zip(wheel).items()
        }


def _licences(wheels: dict[str, bytes]) -> Iterator[str]:
    for name, content in wheels.items():
        package = name.partition(".dist-info/")[0]
        if re.search(r"(?i)\.dist-info/.*(?:licen[cs]e|copying)[^/]*$", name):
            yield licences.section(package, content.decode())
        elif name.endswith(".cyclonedx.json"):
            parts = json.loads(content)["components"]
            terms = (f"{part['name']} {part['version']}: {part['licenses'][0]['expression']}" for part in parts)
            yield licences.section(f"Compiled into {package}", "\n".join(terms))
