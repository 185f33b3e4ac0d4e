"""Puts the studio into a built site."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

import rulebinder_core
from rulebinder.assets import browser_folder, studio_folder
from rulebinder.assets.bytecode import write_zip
from rulebinder.exchange.exporting.to_yaml import Sources
from rulebinder.rendering.assets import PUBLISHED_AT, STUDIO, STUDIO_AT, TEMPLATES, THEME, theme_styles
from rulebinder.rendering.files.offline import make_offline
from rulebinder.rendering.json_text import write_json
from rulebinder.rendering.pages.site import Site
from rulebinder.site.licences import MATERIAL, all_licences
from rulebinder.site.single_file import material_styles
from rulebinder.starters.for_the_studio import studio_starts

_WHEEL = "Wheel-Version: 1.0\nGenerator: rulebinder\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_ONLY_FOR_BUILDING = ("recipes.json", "*licences.txt")


def write_studio(site: Site, built: Path, edition: str, preview: bool) -> None:
    folder, own = built / STUDIO, studio_folder()
    shutil.copytree(browser_folder(), folder / PUBLISHED_AT)
    shutil.copytree(own, folder / STUDIO_AT, ignore=shutil.ignore_patterns(*_ONLY_FOR_BUILDING))
    texts = {
        f"{PUBLISHED_AT}/licences.txt": all_licences(MATERIAL),
        f"{STUDIO_AT}/licences.txt": "\n".join(file.read_text("utf-8") for file in sorted(own.glob("*licences.txt"))),
        THEME: theme_styles(material_styles()),
        "index.html": site.templates.render("studio/index.html"),
        "preview.html": site.templates.render("studio/preview.html", name="Preview", home=""),
    }
    for path, text in texts.items():
        (folder / path).write_text(text, encoding="utf-8", newline="")
    write_json(folder / STUDIO_AT / "starts.json", studio_starts(own / "recipes.json"))
    write_zip(folder / STUDIO_AT / "wheel.zip", _own_code())
    players = [file.relative_to(folder).as_posix() for file in sorted((folder / PUBLISHED_AT).rglob("*.*"))]
    # An offline copy has no service worker's script in it, yet publishing needs one.
    worker, copy = f"{PUBLISHED_AT}/service-worker.js", f"{STUDIO_AT}/to-publish.js"
    shutil.copyfile(folder / worker, folder / copy)
    fetched = {path: path for path in (*players, THEME, f"{STUDIO_AT}/wheel.zip")} | {worker: copy}
    write_json(folder / STUDIO_AT / "published.json", fetched)
    make_offline(folder, name="Rulebinder studio", preview=preview)
    # After that, so that they are fetched only by someone who starts house rules.
    write_house_rules(site, built, edition)


def write_house_rules(site: Site, built: Path, edition: str) -> None:
    folder = built / STUDIO
    if offered := [game for game in site.library.games if site.settings.offers_house_rules(game)]:
        sources = Sources(site.settings.folder, site.library, edition)
        (folder / "games").mkdir()
        for game in offered:
            write_zip(folder / "games" / f"{game}.zip", sources.files(game))


def _own_code() -> dict[str, bytes]:
    """This Rulebinder as a wheel, but for the browser assets, which the studio adds."""
    files = {
        f"rulebinder/_assets/templates/{file.relative_to(TEMPLATES).as_posix()}": file
        for file in TEMPLATES.rglob("*.*")
    }
    for package in (Path(__file__).parents[1], Path(rulebinder_core.__file__).parent):
        inside = (file.relative_to(package.parent) for file in package.rglob("*") if file.is_file())
        files |= {
            path.as_posix(): package.parent / path
            for path in inside
            if {"_assets", "__pycache__"}.isdisjoint(path.parts)
        }
    installed = distribution("rulebinder")
    about = {name: installed.read_text(name) or "" for name in ("METADATA", "entry_points.txt")} | {"WHEEL": _WHEEL}
    return {
        **{name: file.read_bytes() for name, file in files.items()},
        **{f"rulebinder-{installed.version}.dist-info/{name}": text.encode() for name, text in about.items()},
    }
