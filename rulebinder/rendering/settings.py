"""What a site's owner chooses in mkdocs.yml, and the theme settings that follow from it."""

import colorsys
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from rulebinder.problems import Problem, Problems, suggest
from rulebinder.rendering.assets import PUBLISHED_AT

_OPTIONS = ("colour", "logo", "templates", "id", "studio", "house-rules", "help")
_LIGHT_PAPER, _DARK_PAPER = "#f0ebe1", "#332b26"
_READABLE_CONTRAST = 5.0


@dataclass(frozen=True)
class Settings:
    folder: Path
    docs: Path
    name: str
    description: str = ""
    url: str = ""
    guest: bool = False  # the site has a Material theme of its own, which stays as it is
    directory_urls: bool = True
    colour: str | None = None
    logo: str | None = None
    templates: Path | None = None
    id: str = ""  # names where one file or a zip keeps its players' characters, in place of the site's name
    studio: bool = False
    house_rules: bool | tuple[str, ...] = False  # the games from which a reader may start house rules: all, or these
    help: str = ""  # the address of the owner's page for players

    def theme(self) -> dict[str, object]:
        """Material's settings for our own look."""
        palette = [{"scheme": "auto"}]
        theme = {"font": False, "features": ["navigation.instant", "content.code.copy"], "palette": palette}
        return theme | {"logo": self.logo, "favicon": self.logo or f"{PUBLISHED_AT}/icons/icon.svg"}

    def offers_house_rules(self, game: str) -> bool:
        return self.studio and (game in self.house_rules if isinstance(self.house_rules, tuple) else self.house_rules)

    def accents(self) -> tuple[str, str] | None:
        """The owner's colour for light and for dark pages, each moved only as far as it takes to be readable."""
        if self.colour is None:
            return None
        return _readable(self.colour, _LIGHT_PAPER, -0.01), _readable(self.colour, _DARK_PAPER, 0.01)


def read_settings(
    config_file: Path, config: Mapping[str, object], options: Mapping[str, object], theme: str
) -> Settings:
    """`config` holds mkdocs.yml's own keys, `options` those under the plugin, and `theme` is the theme's name."""
    folder = config_file.parent
    docs = folder / str(config.get("docs_dir") or "docs")
    given = {"colour" if key == "color" else key: value for key, value in options.items()}
    faults = [
        (key, f"the plugin has no option `{key}`", suggest(str(key), _OPTIONS)) for key in given.keys() - _OPTIONS
    ]
    if theme not in ("mkdocs", "material"):
        faults.append(("theme", f"Rulebinder cannot use the theme `{theme}`", "use `material`, or leave `theme` out"))
    colour, logo, templates, id = (None if given.get(key) is None else str(given[key]) for key in _OPTIONS[:4])
    studio, house_rules = given.get("studio") or False, given.get("house-rules") or False
    if not isinstance(studio, bool):
        faults.append(("studio", "`studio` is either on or off", "write `studio: true`"))
    if not isinstance(house_rules, bool | list):
        faults.append(("house-rules", "`house-rules` cannot be read", "write `true`, or games' ids in brackets"))
    elif house_rules and not studio:
        faults.append(("house-rules", "house rules are made in the studio, which is off", "add `studio: true`"))
    if "colour" in given and not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", colour or ""):
        faults.append(("colou?r", "the colour cannot be read", 'write it in quotes, such as `colour: "#1d5c63"`'))
    if logo is not None:
        logo = logo.removeprefix(f"{docs.name}/")
        if not _is_inside(docs, logo):
            faults.append(("logo", f"there is no picture `{logo}`", f"put it in the folder `{docs.name}`"))
    help = str(given.get("help") or "").removeprefix(f"{docs.name}/")
    if help and not (help.endswith(".md") and _is_inside(docs, help)):
        faults.append(("help", f"there is no page `{help}`", f"name a `.md` file in the folder `{docs.name}`"))
    if templates is not None and not (folder / templates).is_dir():
        faults.append(("templates", f"there is no folder `{templates}`", "make it beside mkdocs.yml"))
    if faults:
        raise Problems(Problem(config_file.name, _line_of(key, config_file), fault, fix) for key, fault, fix in faults)
    directory_urls = bool(config.get("use_directory_urls", True))
    return Settings(
        folder=folder,
        docs=docs,
        name=str(config["site_name"]),
        description=str(config.get("site_description") or ""),
        url=str(config.get("site_url") or ""),
        guest=theme == "material",
        directory_urls=directory_urls,
        colour=colour,
        logo=logo,
        templates=folder / templates if templates else None,
        id=id or "",
        studio=bool(studio),
        house_rules=tuple(map(str, house_rules)) if isinstance(house_rules, list) else bool(house_rules),
        help=help and _address_of(help, directory_urls),
    )


def _is_inside(folder: Path, file: str) -> bool:
    return (folder / file).is_file() and (folder / file).resolve().is_relative_to(folder.resolve())


def _address_of(page: str, directory_urls: bool) -> str:
    stem = quote(re.sub(r"(^|/)README$", r"\1index", page.removesuffix(".md")))
    return re.sub(r"(^|/)index/$", r"\1", f"{stem}/") if directory_urls else f"{stem}.html"


def named(listed: object) -> dict[str, Any]:
    """Plugins or extensions with their options, from any of the ways in which MkDocs lets them be listed."""
    members = listed if isinstance(listed, list) else [listed] if listed else []
    mappings = [member if isinstance(member, dict) else {str(member): {}} for member in members]
    return {name: options or {} for member in mappings for name, options in member.items()}


def _line_of(key: str, config_file: Path) -> int:
    pattern = re.compile(rf"\b{key if key == 'colou?r' else re.escape(str(key))}\s*:")
    lines = config_file.read_text(encoding="utf-8-sig").splitlines()
    return next((number for number, line in enumerate(lines, 1) if pattern.search(line)), 1)


def _channels(colour: str) -> list[float]:
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    return [byte / 255 for byte in bytes.fromhex(digits)]


def contrast(one: str, other: str) -> float:
    """The ratio by which the web's accessibility guidelines judge text against its background."""

    def brightness(colour: str) -> float:
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour)]
        return 0.05 + sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted((brightness(one), brightness(other)))
    return lighter / darker


def _readable(colour: str, paper: str, step: float) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    while contrast(colour, paper) < _READABLE_CONTRAST or (step > 0) != (
        contrast(colour, "#000") > contrast(paper, "#000")
    ):
        lightness = min(1, max(0, lightness + step))
        colour = "#" + bytes(round(c * 255) for c in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()
    return colour
