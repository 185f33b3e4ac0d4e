"""Writes a made-up library of any size, shaped like real rulebooks, for measuring builds and searches.

    python benchmarks/large_site.py FOLDER 5000

A game has up to 500 entries in chapters of 25: rules with links and dice, tables, mechanics and catalogues.
A catalogue's items come on top of the count. The same size and seed give the same files.
"""

import argparse
import random
from itertools import accumulate, product
from pathlib import Path
from typing import Any

import yaml

ENTRIES_PER_GAME = 500
CHAPTER = ["rules"] * 17 + ["tables"] * 5 + ["mechanics"] * 2 + ["catalogues"]
ITEMS_PER_CATALOGUE = 15

SMALL_WORDS = """
    the a of to and in you is it on with for that your or each if may can when one at as by from not
""".split()  # noqa: SIM905
GAME_WORDS = """
    attack damage turn round action target creature check roll armour weapon spell shield move range wound rest
    travel camp light dark fire cold poison fear morale ally enemy cover stealth climb swim fall grapple ration
    torch rope horse river forest marsh mountain ruin tower gate market guild temple oath curse charm ward blade bow
    arrow spear helm cloak coin debt rumour patrol ambush parley retreat siege storm winter harvest beast ghost
""".split()  # noqa: SIM905
SYLLABLES = """
    ba bel bri cor da dun el fen gal gor hal is jor ka lin lo mar mor nel or pel qua ran ros sa sil tam thor ul van
    vex wen yar zan
""".split()  # noqa: SIM905
DICE = ["d4", "1d6", "2d6", "d8+1", "3d6", "d20", "2d10+3", "4d6kh3", "d100"]


class Author:
    """Makes up entries. A few words are everywhere and most are rare, as in real prose."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        invented = ["".join(parts) for length in (2, 3) for parts in product(SYLLABLES, repeat=length)]
        self.random.shuffle(invented)
        self.words = [*SMALL_WORDS, *GAME_WORDS, *invented]
        self.weights = list(accumulate(1 / rank**1.1 for rank in range(2, len(self.words) + 2)))
        self.names = invented[:6000]
        self.ids: set[str] = set()
        self.linkable: list[str] = []
        self.tables: list[str] = []

    def start_game(self) -> None:
        self.ids, self.linkable, self.tables = set(), [], []

    def name(self) -> tuple[str, str]:
        """A name that is new to this game, and its id."""
        while True:
            name = f"{self.random.choice(self.names)} {self.random.choice(GAME_WORDS)}"
            if (entry_id := name.replace(" ", "-")) not in self.ids:
                self.ids.add(entry_id)
                return entry_id, name.capitalize()

    def phrase(self, least: int, most: int) -> str:
        count = self.random.randint(least, most)
        return " ".join(self.random.choices(self.words, cum_weights=self.weights, k=count)).capitalize()

    def sentence(self) -> str:
        ending, chance = "", self.random.random()
        if chance < 0.25 and self.linkable:
            ending = f" under [[{self.random.choice(self.linkable)}]]"
        elif chance < 0.45:
            ending = f" for {self.random.choice(DICE)} {self.random.choice(GAME_WORDS)}"
        elif chance < 0.55:
            ending = f" and is **{self.random.choice(GAME_WORDS)}**"
        return f"{self.phrase(6, 16)}{ending}."

    def paragraph(self) -> str:
        return " ".join(self.sentence() for _ in range(self.random.randint(2, 4)))

    def rule(self) -> dict[str, Any]:
        parts = [self.paragraph() for _ in range(self.random.choice([1, 1, 2, 3]))]
        if self.random.random() < 0.15:
            parts.append("\n".join(f"- {self.sentence()}" for _ in range(3)))
        if self.tables and self.random.random() < 0.03:
            parts.append(f"![[{self.random.choice(self.tables)}]]")
        rule: dict[str, Any] = {"text": "\n\n".join(parts)}
        if self.random.random() < 0.1:
            rule["aliases"] = [self.name()[1]]
        return rule

    def table(self) -> dict[str, Any]:
        roll, keys = self.random.choice(
            [
                ("d6", ["1", "2", "3", "4", "5", "6"]),
                ("2d6", ["2", "3-5", "6-8", "9-11", "12"]),
                ("d20", [f"{low}-{low + 1}" for low in range(1, 20, 2)]),
            ]
        )
        rows = {key: self.phrase(2, 8) for key in keys}
        rows[keys[0]] += f", for [[roll:{self.random.choice(DICE)}]] days"
        if self.tables and self.random.random() < 0.3:
            rows[keys[-1]] += f", and [[roll:{self.random.choice(self.tables)}]]"
        return {"text": self.sentence(), "roll": roll, "rows": rows}

    def mechanic(self) -> dict[str, Any]:
        dice, target = self.random.choice([("2d6", 7), ("d20", 11), ("3d6", 10), ("2d10", 12), ("2d20kh1", 14)])
        return {
            "text": self.paragraph(),
            "inputs": {"modifier": self.random.randint(-2, 3)},
            "let": {"total": f"{dice} + modifier"},
            "outcomes": {"triumph": f"total >= {target + 4}", "success": f"total >= {target}", "failure": "otherwise"},
        }

    def catalogue(self, size: int = ITEMS_PER_CATALOGUE) -> dict[str, Any]:
        kinds = ["tool", "weapon", "armour", "supply", "relic"]
        items = {}
        for _ in range(size):
            item_id, name = self.name()
            items[item_id] = {
                "name": name,
                "kind": self.random.choice(kinds),
                "price": f"{int(self.random.lognormvariate(4, 2)):,} gp",
                "weight": self.random.choice(["1/2", "1", "2", "5", "10"]),
                "tags": self.random.sample(GAME_WORDS[:10], 2),
                "text": f"{self.phrase(5, 18)}.",
            }
        fields = {"kind": {"options": kinds}, "price": {"type": "number", "unit": "gp"}, "weight": "number"}
        return {"text": self.sentence(), "fields": fields, "items": items}

    def chapter(self, size: int) -> dict[str, dict[str, Any]]:
        makers = {"rules": self.rule, "tables": self.table, "mechanics": self.mechanic, "catalogues": self.catalogue}
        chapter: dict[str, dict[str, Any]] = {}
        for kind in CHAPTER[:size]:
            entry_id, name = self.name()
            chapter.setdefault(kind, {})[entry_id] = {"name": name, **makers[kind]()}
            self.linkable.append(entry_id)
            if kind == "tables":
                self.tables.append(entry_id)
        return chapter


def write_site(folder: Path, entries: int, seed: int = 1) -> None:
    """A site folder with that many entries."""
    author = Author(seed)
    write_frame(folder)
    for game, first in enumerate(range(0, entries, ENTRIES_PER_GAME), 1):
        author.start_game()
        home = folder / "rules_data" / f"game-{game}"
        write_yaml(home / "game.yaml", {"name": author.name()[1], "summary": author.phrase(8, 14)})
        size = min(ENTRIES_PER_GAME, entries - first)
        for chapter, done in enumerate(range(0, size, len(CHAPTER)), 1):
            write_yaml(home / f"part-{chapter:02}.yaml", author.chapter(size - done))


def write_catalogue_site(folder: Path, items: int, seed: int = 1) -> None:
    """A site folder whose one page, `shop/stock/`, is a catalogue `gear` of that many items."""
    write_frame(folder)
    write_yaml(folder / "rules_data/shop/game.yaml", {"name": "Shop"})
    write_yaml(folder / "rules_data/shop/stock.yaml", {"catalogues": {"gear": Author(seed).catalogue(items)}})


def write_frame(folder: Path) -> None:
    (folder / "docs").mkdir(parents=True)
    (folder / "docs/index.md").write_text("# Library\n", encoding="utf-8")
    write_yaml(folder / "mkdocs.yml", {"site_name": "Library", "plugins": ["rulebinder"]})


def write_yaml(file: Path, content: dict[str, Any]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(yaml.dump(content, Dumper=yaml.CSafeDumper, sort_keys=False, width=110), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write a made-up site of a given size.")
    parser.add_argument("folder", type=Path, help="a folder that does not hold a site yet")
    parser.add_argument("entries", type=int, help="such as 500, 5000 or 50000")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if (arguments.folder / "docs").exists() or (arguments.folder / "mkdocs.yml").exists():
        parser.error(f"{arguments.folder} already holds a site; name a new folder")
    write_site(arguments.folder, arguments.entries, arguments.seed)
