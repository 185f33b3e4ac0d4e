"""Writes one game as one HTML file, or a site as one zip."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from rulebinder.assets import browser_folder
from rulebinder.loading import load_site
from rulebinder.problems import Problems, refusal, suggest, warn
from rulebinder.rendering.assets import Assets
from rulebinder.rendering.paged import zipping
from rulebinder.rendering.settings import Settings
from rulebinder.rendering.single_file.contents import Contents
from rulebinder.rendering.single_file.packing import MARK, pack
from rulebinder.site.licences import MATERIAL, all_licences

_SUFFIXES = (".html", ".htm")


def build_single_file(settings: Settings, game: str, edition: str, out: Path) -> Path:
    """`out` is the file, or a folder to put it in. Gives the file."""
    library = load_site(settings.folder, edition)
    if game not in library.games:
        fix = suggest(game, library.games, "give the name of its folder in rules_data")
        raise refusal(f"this site has no game `{game}`", fix)
    warn(library.warnings)
    is_file = out.suffix.lower() in _SUFFIXES and not out.is_dir()
    file = out if is_file else out / f"{game}{'-gm' if edition == 'gm' else ''}.html"
    return _write(file, lambda: pack(Contents(library, settings, edition, game), _assets(), material_styles()).encode())


def build_zip(settings: Settings, edition: str, out: Path) -> Path:
    """`out` is the file, or a folder to put it in. Gives the file."""
    library = load_site(settings.folder, edition)
    warn(library.warnings)
    is_file = out.suffix.lower() == ".zip" and not out.is_dir()
    file = out if is_file else out / f"site{'-gm' if edition == 'gm' else ''}.zip"
    return _write(file, lambda: zipping.zipped_site(library, settings, edition, _assets(), material_styles()))


def material_styles() -> Path:
    (sheet,) = Path(str(files("material")), "templates", "assets", "stylesheets").glob("main.*.min.css")
    return sheet


def _assets() -> Assets:
    return Assets(browser_folder(), all_licences(MATERIAL))


def _write(file: Path, content: Callable[[], bytes]) -> Path:
    try:
        _refuse_another_file(file)
        _replace(file.resolve(), content())
    except OSError as error:
        raise _refusal(file, f"cannot be written ({error.strerror})") from error
    return file


def _refuse_another_file(file: Path) -> None:
    if file.exists() and not (
        (present := file.read_bytes()).startswith(MARK.encode()) or present.endswith(zipping.MARK)
    ):
        raise _refusal(file, "is there already, and Rulebinder did not make it")


def _replace(file: Path, content: bytes) -> None:
    """The last good file stays until the new one is whole."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.rulebinder")
    try:
        draft.write_bytes(content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _refusal(file: Path, fault: str) -> Problems:
    return refusal(f"the file `{file}` {fault}", "choose another with --out")
