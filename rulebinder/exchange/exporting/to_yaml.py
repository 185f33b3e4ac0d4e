"""One edition of a game as YAML that needs no other, for house rules to extend. It has no comments and no secrets."""

import re
from pathlib import Path

from rulebinder.exchange.drafts import Body, filled, keys_of
from rulebinder.exchange.writing.yaml_text import as_typed, lines_for
from rulebinder.loading import Library
from rulebinder.loading.games.abridging import abridged
from rulebinder.loading.games.amending import VERBS
from rulebinder.loading.games.editions import has_secrets
from rulebinder.loading.games.extending import Lineage, public_part, trace_lineages
from rulebinder.loading.games.sources import DATA_FOLDER, read_sources
from rulebinder.loading.report import Report
from rulebinder.loading.yaml_files.tree import keyed_under, without
from rulebinder_core.bundle.game import Bundle
from rulebinder_core.language.locales import locale_of


class Sources:
    def __init__(self, site: Path, library: Library, edition: str) -> None:
        self._library, self._is_public = library, edition == "player"
        sources = read_sources(site, Report())
        public = abridged(sources, Report()) if self._is_public else None
        self._lineages = trace_lineages(public or sources, Report())
        self.has_secrets = public is not None or any(map(has_secrets, self._lineages.values()))

    def files(self, game: str) -> dict[str, bytes]:
        """By their paths in a site, with those of the games that it names."""
        files, reached = {}, [game]
        for key in reached:
            text = self._text(self._lineages[key], self._library.games[key])
            files[f"{DATA_FOLDER}/{key}/game.yaml"] = text.encode()
            files |= {
                f"{DATA_FOLDER}/{key}/{path}": file.read_bytes() for path, file in self._library.pictures[key].items()
            }
            others = (other for other in self._library.games if other not in reached)
            reached += [other for other in others if re.search(rf"(?<![\w/-]){re.escape(other)}/\w", text)]
        return files

    def _text(self, game: Lineage, bundle: Bundle) -> str:
        sections: Body = {}
        for written in (game.entries[entry["id"]] for entry in bundle["entries"]):
            node = public_part(written) if self._is_public else without(written.node, *VERBS, "reason")
            keys_of(sections.setdefault(written.kind.key, {}))[str(written.id)] = as_typed(node) if node else {}
        # Only secret entries may take one of the shared inputs.
        words = {word.replace("_", "-") for word in re.findall(r"[\w-]+", repr(sections))}
        inputs = keyed_under(game.settings, "inputs")
        own_letters = set(bundle.get("dice_letters", "")) - set(locale_of(bundle.get("language", "en")).letters)
        settings = filled(
            **{key: bundle.get(key) for key in ("name", "summary", "text", "authors", "url", "licence", "language")},  # type: ignore[arg-type]
            **{"dice-letter": min(own_letters, default="")},
            options=(options := game.settings.get_value("options")) and as_typed(options),
            inputs={str(key): as_typed(node) for key, node in inputs.items() if key.replace("_", "-") in words},
            phrases=bundle.get("phrases"),
            contents={
                chapter["name"]: filled(part=chapter.get("part"), text=chapter["text"], entries=chapter["entries"])
                for chapter in bundle["chapters"]
            },
        )
        return "".join(f"{line}\n" for key, value in (settings | sections).items() for line in lines_for((key,), value))
