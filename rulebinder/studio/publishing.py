"""Makes what an author publishes, with the same code as `rulebinder build`."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from rulebinder.exchange.exporting.to_yaml import Sources
from rulebinder.loading import load_site
from rulebinder.rendering.assets import PUBLISHED_AT, STUDIO_AT, THEME, Assets
from rulebinder.rendering.paged.zipping import zipped_site
from rulebinder.rendering.single_file.contents import Contents
from rulebinder.rendering.single_file.packing import pack
from rulebinder.studio.preview import project_settings
from rulebinder.studio.requests import PublishRequest

OWN_CODE = f"{STUDIO_AT}/wheel.zip"
"""Rulebinder's wheel, without the browser assets that the studio has anyway."""


def publish(request: PublishRequest, studio: Path) -> dict[str, bytes]:
    """`studio` is a copy of the studio's own folder. Gives one file or, for a project, those to lay over its own."""
    browser = studio / PUBLISHED_AT
    if request["what"] == "project":
        return _wheel(studio / OWN_CODE, browser) | (_without_secrets() if request["edition"] == "player" else {})
    assets = Assets(browser, (browser / "licences.txt").read_text(encoding="utf-8"))
    edition, game = request["edition"], request["game"]
    library, settings, stem = load_site(Path(), edition), project_settings(), game + "-gm" * (edition == "gm")
    if request["what"] == "file":
        return {f"{stem}.html": pack(Contents(library, settings, edition, game), assets, studio / THEME).encode()}
    return {f"{stem}-site.zip": zipped_site(library, settings, edition, assets, studio / THEME)}


def _without_secrets() -> dict[str, bytes]:
    """Nothing if there are none: the author's own files will then do, comments and all."""
    if not (sources := Sources(Path(), library := load_site(Path(), "player"), "player")).has_secrets:
        return {}
    return {path: content for game in library.games for path, content in sources.files(game).items()}


def _wheel(code: Path, browser: Path) -> dict[str, bytes]:
    """For a project's Pages workflow, since Rulebinder is not on PyPI."""
    with ZipFile(code) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for file in sorted(path for path in browser.rglob("*") if path.is_file()):
        files[f"rulebinder/_assets/browser/{file.relative_to(browser).as_posix()}"] = file.read_bytes()
    (about,) = {name.partition("/")[0] for name in files if ".dist-info/" in name}
    hashes = {
        name: urlsafe_b64encode(sha256(content).digest()).rstrip(b"=").decode() for name, content in files.items()
    }
    record = "".join(f"{name},sha256={hashes[name]},{len(content)}\n" for name, content in files.items())
    files[f"{about}/RECORD"] = f"{record}{about}/RECORD,,\n".encode()
    with ZipFile(made := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return {f"vendor/{about.removesuffix('.dist-info')}-py3-none-any.whl": made.getvalue()}
