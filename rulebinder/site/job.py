"""One build from start to end, whichever site engine runs in the middle."""

from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from rulebinder.assets import browser_folder
from rulebinder.loading import load_site
from rulebinder.loading.yaml_files.remembering import remembering
from rulebinder.problems import Problem, Problems, warn
from rulebinder.rendering.assets import Assets
from rulebinder.rendering.files.finish import finish
from rulebinder.rendering.pages.site import Site
from rulebinder.rendering.progress import Progress
from rulebinder.rendering.settings import Settings
from rulebinder.site.licences import MATERIAL, all_licences
from rulebinder.site.live import LiveSite
from rulebinder.site.output import Output
from rulebinder.site.studio import write_studio

MARKDOWN_EXTENSION = "rulebinder.site.markdown_extension"
# For a site in our own look. A host site has already chosen its own.
PAGE_EXTENSIONS = ("admonition", "attr_list", "pymdownx.highlight", "pymdownx.superfences")


@dataclass(frozen=True)
class Request:
    """What the command line asks for beyond mkdocs.yml."""

    edition: str = "player"
    preview: bool = False
    live: LiveSite | None = None
    """It finishes the pages, as they are asked for."""


class Job:
    """Loads the games and plans their pages. The engine then builds into `output.draft`, and `complete` follows."""

    def __init__(self, settings: Settings, out: Path, request: Request) -> None:
        self.request = request
        self.progress = Progress()
        self.output = Output(out, (settings.docs, settings.folder / "rules_data"))
        with remembering(request.live.trees) if request.live else nullcontext():
            library = load_site(settings.folder, request.edition)
        warn(library.warnings)
        self.progress.say(f"Read {sum(len(game['entries']) for game in library.games.values()):,} entries")
        has_home = any((settings.docs / name).is_file() for name in ("index.md", "README.md"))
        self.site = Site(
            library, settings, request.edition, has_home, kept=request.live.renderings if request.live else None
        )
        self._refuse_clashes(settings.docs)
        self.output.begin()

    def complete(self, theme: str = MATERIAL) -> None:
        assets = Assets(browser_folder(), all_licences(theme))
        if self.request.live:
            self.request.live.take(self.site, self.output.draft, assets)
        else:
            finish(self.site, self.output.draft, self.progress, assets, self.request.preview)
        if self.site.settings.studio:
            write_studio(self.site, self.output.draft, self.request.edition, self.request.preview)
        self.output.publish()

    def _refuse_clashes(self, docs: Path) -> None:
        clashes = [
            Problem(f"{docs.name}/{name}", 1, f"the page `{page.url}` is made from the games", "rename this file")
            for page in self.site.pages
            for name in (f"{page.url[:-1]}.md", f"{page.url}index.md", f"{page.url}README.md", f"{page.url}index.html")
            if (docs / name).is_file()
        ]
        if clashes:
            raise Problems(clashes)


def with_games(nav: list[object] | None, site: Site) -> list[object] | None:
    """A host site's written navigation, with the games that it does not yet list at its end."""
    if nav is None or not site.settings.guest:
        return nav
    homes = [site.source_path(page) for page in site.pages if page.is_game_home]
    return [*nav, *(home for home in homes if repr(home) not in repr(nav))]
