"""The site that `rulebinder serve` shows. An edit only loads the game again: a page is made when it is asked for."""

import shutil
import threading
from collections.abc import Callable
from pathlib import Path

from rulebinder.loading import load_site
from rulebinder.loading.yaml_files.remembering import Trees, remembering
from rulebinder.problems import Problem, Problems, warn
from rulebinder.rendering.assets import STUDIO, Assets
from rulebinder.rendering.files.finish import Frames, add_fixed_files, completed, read_frames
from rulebinder.rendering.files.forwards import write_forwards
from rulebinder.rendering.files.offline import make_offline
from rulebinder.rendering.files.on_demand import OnDemand
from rulebinder.rendering.pages.keeping import Renderings
from rulebinder.rendering.pages.site import Site
from rulebinder.rendering.progress import Progress
from rulebinder.site.studio import write_house_rules


class LiveSite:
    def __init__(self, out: Path, edition: str) -> None:
        self.out, self.edition = out, edition
        self.trees, self.renderings = Trees(), Renderings()
        self.lock = threading.RLock()
        """Held while the games are loaded, and while anything is rendered."""
        self._site: Site | None = None
        self._frames: Frames = {}

    def take(self, site: Site, framed: Path, assets: Assets) -> None:
        """`framed` is what the site engine has just built."""
        frames = read_frames(framed)
        add_fixed_files(site, framed, assets, [*frames])
        make_offline(framed, name=site.settings.name, preview=True)
        self._show(site, frames, framed)

    def reload(self) -> bool:
        """False if the site engine must run, because the pages are no longer the same ones."""
        if (old := self._site) is None:
            return False
        with remembering(self.trees):
            library = load_site(old.settings.folder, self.edition)
        site = Site(library, old.settings, self.edition, all(page.url for page in old.pages), kept=self.renderings)
        if site.stand_ins() != old.stand_ins():
            return False
        warn(library.warnings)
        self._show(site, self._frames, self.out)
        return True

    def _show(self, site: Site, frames: Frames, folder: Path) -> None:
        """The site's own pages are finished at once, since their links to the games may be at fault."""
        pages, problems = {page.url: page for page in site.pages}, list[Problem]()
        own = {
            frames[url].file: completed(frames[url].html, url, None, site, problems) for url in frames.keys() - pages
        }
        if problems:
            raise Problems(problems)
        for file, html in own.items():
            (folder / file).write_text(html, encoding="utf-8", errors="surrogateescape", newline="")
        self._site, self._frames, self._pages = site, frames, pages
        self._files, self._made = OnDemand(site, self.out), set[str]()

    def prepare(self, path: str) -> list[Problem]:
        """Writes what is at this address, unless it is up to date. Gives the faults that only rendering finds."""
        with self.lock:
            if (site := self._site) is None:
                return []
            url, files = f"{path.removesuffix('index.html').rstrip('/')}/".lstrip("/"), self._files
            if url in self._pages and url in self._frames:
                frame, page = self._frames[url], self._pages[url]
                self._write(frame.file, completed(frame.html, url, page, site, []).encode(errors="surrogateescape"))
            elif path.startswith("go/"):
                self._once("go", lambda: write_forwards(site, self.out, Progress()))
            elif path.startswith(f"{STUDIO}/games/"):
                self._once(f"{STUDIO}/games", lambda: write_house_rules(site, self.out, self.edition))
            elif not path.startswith("assets/search/"):
                self._write(path, files.read(path))
        # The index takes longest, and renders nothing, so the next edit need not wait for it.
        if path.startswith("assets/search/"):
            content = files.read(path)
            with self.lock:
                self._write(path, content)
        return site.entries.figures.problems

    def _once(self, folder: str, write: Callable[[], None]) -> None:
        if folder not in self._made:
            shutil.rmtree(self.out / folder, ignore_errors=True)
            write()
            self._made.add(folder)

    def _write(self, path: str, content: bytes | None) -> None:
        """Another request may be reading the file."""
        if content is not None:
            (self.out / path).parent.mkdir(parents=True, exist_ok=True)
            (self.out / ".new").write_bytes(content)
            (self.out / ".new").replace(self.out / path)
