"""Each entry's permanent address: a small file that names the entry and sends the reader on to its chapter."""

from pathlib import Path

from rulebinder.rendering.addresses import ROOT, Addresses, root_from
from rulebinder.rendering.pages.site import Site
from rulebinder.rendering.progress import Progress
from rulebinder_core.bundle.game import Entry


def permanent_addresses(addresses: Addresses, game: str, entry: Entry) -> list[str]:
    former = [old for old in entry.get("formerly", ()) if old not in addresses.targets[game]]
    return [f"go/{game}/{name}/" for name in (entry["id"], *former)]


def write_forwards(site: Site, built: Path, progress: Progress) -> None:
    entries = [(game_id, entry) for game_id, game in site.library.games.items() for entry in game["entries"]]
    for game, entry in progress.each("Writing permanent addresses", entries):
        address = site.entries.addresses.entry(game, entry["id"])
        html = str(site.templates.render("forward.html", entry=entry, game=game, address=address))
        for url in permanent_addresses(site.entries.addresses, game, entry):
            (built / url).mkdir(parents=True, exist_ok=True)
            (built / url / "index.html").write_bytes(html.replace(ROOT, root_from(url)).encode())
