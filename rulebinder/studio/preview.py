"""A project's pages, made as the preview asks for them."""

import json
from pathlib import Path

from rulebinder.exchange.drafts import keys_of
from rulebinder.exchange.writing.editing import said_by
from rulebinder.loading import Library
from rulebinder.rendering.files.on_demand import OnDemand
from rulebinder.rendering.paged.pages import PagedSite
from rulebinder.rendering.pages.keeping import Renderings
from rulebinder.rendering.settings import Settings, named, read_settings
from rulebinder.studio.draft import Draft


def project_settings() -> Settings:
    """Of the project in the working folder. Templates are never used: they are programs, and may be a stranger's."""
    config = said_by(Draft().text("mkdocs.yml"))
    options = keys_of(named(config.get("plugins")).get("rulebinder"))
    own = {key: value for key, value in options.items() if key in ("colour", "color", "logo", "id")}
    about = {key: config.get(key) for key in ("site_description", "docs_dir")}
    return read_settings(
        Path("mkdocs.yml").resolve(), {"site_name": config.get("site_name") or "Rules", **about}, own, "mkdocs"
    )


class Preview:
    def __init__(self, library: Library, edition: str, kept: Renderings) -> None:
        self.library, self.edition = library, edition
        self.paged = PagedSite(library, project_settings(), edition, kept)
        self._files = OnDemand(self.paged.site)

    def file(self, path: str) -> bytes | None:
        if path.startswith("assets/"):
            return self._files.read(path)
        if path.startswith("find/"):
            return json.dumps(self.paged.find(path.removeprefix("find/"))).encode()
        return self.paged.html(path).encode() if path in self.paged.pages else None
