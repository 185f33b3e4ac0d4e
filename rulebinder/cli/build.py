"""`rulebinder build`: write the static site."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rulebinder.cli._shared import Edition, EditionOption, SiteOption, require_site
from rulebinder.problems import refusal


class Engine(StrEnum):
    MKDOCS = "mkdocs"
    ZENSICAL = "zensical"


def command(
    site: SiteOption = Path(),
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where to write it, if not site/ or site-gm/. A single file may be named."),
    ] = None,
    edition: EditionOption = Edition.PLAYER,
    engine: Annotated[Engine, typer.Option(help="The site generator that frames the pages.")] = Engine.MKDOCS,
    single_file: Annotated[
        str | None, typer.Option(metavar="GAME", help="Write this game as one HTML file that opens from disk.")
    ] = None,
    as_zip: Annotated[bool, typer.Option("--zip", help="Write the games as a zip for a host such as itch.io.")] = False,
) -> None:
    """Write the site as plain files, ready for any web host."""
    from rulebinder.assets import AssetError

    folder = require_site(site)
    if as_zip and single_file is not None:
        raise typer.BadParameter("choose either --zip or --single-file")
    try:
        if as_zip:
            made = f"The site is in {_build_zip(folder, out, edition)}."
        elif single_file is None:
            made = f"The site is in {_build_site(folder, out, edition, engine)}."
        else:
            made = f"The game is in {_build_file(folder, out, edition, single_file)}."
    except AssetError as error:
        raise refusal(str(error)) from None
    print(made + (" It holds your secrets, so keep it from the players." if edition is Edition.GM else ""))


def _build_site(folder: Path, out: Path | None, edition: Edition, engine: Engine) -> Path:
    from rulebinder.site import engines
    from rulebinder.site.job import Request

    if out is None:
        name = Path(engines.read_config(folder).get("site_dir") or "site")
        out = folder / (f"{name}-gm" if edition is Edition.GM else name)
    build = engines.build_with_zensical if engine is Engine.ZENSICAL else engines.build_with_mkdocs
    build(folder, out, Request(edition.value))
    return out


def _build_zip(folder: Path, out: Path | None, edition: Edition) -> Path:
    from rulebinder.site.engines import written_settings
    from rulebinder.site.single_file import build_zip

    return build_zip(written_settings(folder), edition.value, out or folder)


def _build_file(folder: Path, out: Path | None, edition: Edition, game: str) -> Path:
    from rulebinder.site.engines import written_settings
    from rulebinder.site.single_file import build_single_file

    # A shell completes the id as its folder: rules_data/marsh/.
    return build_single_file(written_settings(folder), Path(game).name, edition.value, out or folder)
