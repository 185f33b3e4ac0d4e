"""For a preview: the files under `assets` that come from the games, each made only when it is asked for."""

from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from rulebinder.rendering.files.bundles import bundle_files
from rulebinder.rendering.pages.site import Site
from rulebinder.rendering.search import write_search_index


class OnDemand:
    def __init__(self, site: Site, framed: Path | None = None) -> None:
        """`framed` is a folder with the site's ordinary pages, for search."""
        self._site, self._framed = site, framed
        self._bundles = bundle_files(site.library.games, site.entries.prose)

    def read(self, path: str) -> bytes | None:
        if path in self._bundles:
            return self._bundles[path]().encode()
        if path.startswith("assets/search/"):
            return self._search.get(path.rpartition("/")[2])
        picture = self._site.entries.pictures.files().get(path)
        return picture.read_bytes() if picture and picture.is_file() else None

    @cached_property
    def _search(self) -> dict[str, bytes]:
        with TemporaryDirectory() as name:
            folder = Path(name)
            write_search_index(self._site.library.games, self._site.entries.addresses, folder, self._framed)
            return {file.name: file.read_bytes() for file in folder.rglob("*.json")}
