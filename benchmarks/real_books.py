"""Writes made-up books of the size and shape of real ones.

    python benchmarks/real_books.py FOLDER tome

- `tome` is shaped like the 5e SRD: 1.7 MB of YAML, with 900 entries, 334 monsters, 319 spells and 240 treasures.
- `oracles` is a book of 280 tables, with 28,000 rows in all.
"""

import argparse
from pathlib import Path
from typing import Any

from large_site import DICE, GAME_WORDS, Author, write_frame, write_yaml

SCORES = ["str", "dex", "con", "int", "wis", "cha"]
SIZES = ["Tiny", "Small", "Medium", "Large", "Huge"]
KINDS = ["beast", "dragon", "fiend", "giant", "humanoid", "ooze", "plant", "undead"]
TEMPERS = ["calm", "cruel", "greedy", "proud", "wary", "wild"]
LEVELS = ["cantrip", "1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th"]
RARITIES = ["common", "uncommon", "rare", "legendary"]
# How many sections each chapter of rules has.
CHAPTERS = [25, 110, 110, 90, 60, 70, 85, 60, 65, 45, 40, 20]

Entries = dict[str, dict[str, Any]]


class BookAuthor(Author):
    def sentence(self) -> str:
        """A real book links less often than a wiki does."""
        return super().sentence() if self.random.random() < 0.2 else f"{self.phrase(8, 24)}."

    def prose(self, least: int, most: int) -> str:
        return "\n\n".join(self.paragraph() for _ in range(self.random.randint(least, most)))

    def monster(self) -> dict[str, Any]:
        pick, number = self.random.choice, self.random.randint
        size, kind, temper = pick(SIZES), pick(KINDS), pick(TEMPERS)
        traits = [f"***{self.name()[1]}.*** {self.paragraph()}" for _ in range(number(0, 3))]
        attacks = [
            f"***{self.name()[1]}.** Attack:* +{number(2, 14)} to hit, reach 5 ft., one target. "
            f"*Hit:* {number(3, 30)} ({pick(DICE)}) {pick(GAME_WORDS)} damage. {self.sentence()}"
            for _ in range(number(1, 3))
        ]
        return {
            "size": size,
            "type": kind,
            "temper": temper,
            "armour": f"{number(8, 22)} (natural)",
            "health": f"{number(4, 300)} ({number(1, 20)}d10 + {number(1, 90)})",
            "speed": f"{number(2, 6) * 10} ft.",
            **{name: f"{(score := number(3, 26))} ({score // 2 - 5:+})" for name in SCORES},
            **{name: self.phrase(3, 7) for name in ("skills", "senses", "languages")},
            "challenge": f"{(rank := number(1, 24))} ({rank * 450:,} XP)",
            "text": "\n\n".join([f"*{size} {kind}, {temper}*", *traits, "### Actions", *attacks]),
        }

    def spell(self) -> dict[str, Any]:
        level, school = self.random.choice(LEVELS), self.random.choice(GAME_WORDS[:8])
        return {
            "level": level,
            "school": school,
            "range": f"{self.random.randint(1, 12) * 10} feet",
            "components": self.phrase(2, 8),
            "duration": self.random.choice(["Instantaneous", "1 minute", "1 hour", "8 hours"]),
            "text": f"*{level} {school}*\n\n{self.prose(2, 5)}",
        }

    def treasure(self) -> dict[str, Any]:
        return {"rarity": self.random.choice(RARITIES), "text": self.prose(1, 5)}

    def blocks(self, name: str, count: int, fields: dict[str, Any], make: Any) -> Entries:
        items = {item_id: {"name": title, **make()} for item_id, title in (self.name() for _ in range(count))}
        return {"catalogues": {name: {"layout": "blocks", "fields": fields, "items": items}}}

    def sections(self, count: int) -> Entries:
        """Rules under headings, with a table here and there."""
        chapter: Entries = {"rules": {}, "tables": {}}
        heading = {}
        for number in range(count):
            entry_id, name = self.name()
            chapter["rules"][entry_id] = {"name": name, **(heading if number % 12 else {}), "text": self.prose(1, 3)}
            heading = heading if number % 12 else {"under": entry_id}
            self.linkable.append(entry_id)
            if number % 7 == 0:
                table_id, name = self.name()
                chapter["tables"][table_id] = {"name": name, "under": entry_id, **self.table()}
        return chapter

    def oracle(self) -> dict[str, Any]:
        return {"roll": "d100", "rows": {face: self.phrase(1, 6) for face in range(1, 101)}}


def write_tome(home: Path, seed: int = 1) -> None:
    author = BookAuthor(seed)
    write_yaml(home / "game.yaml", {"name": "Tome"})
    for number, count in enumerate(CHAPTERS, 1):
        write_yaml(home / f"part-{number:02}.yaml", author.sections(count))
    monsters = {"size": SIZES, "type": KINDS, "temper": TEMPERS}
    monsters |= dict.fromkeys(("armour", "health", "speed"), "number")
    monsters |= {name: {"type": "number", "row": "scores", "label": name.upper()} for name in SCORES}
    monsters |= dict.fromkeys(("skills", "senses", "languages"), "text") | {"challenge": "number"}
    spells = {"level": LEVELS, "school": GAME_WORDS[:8]} | dict.fromkeys(("range", "components", "duration"), "text")
    for name, count, fields, make in [
        ("monsters", 334, monsters, author.monster),
        ("spells", 319, spells, author.spell),
        ("treasures", 240, {"rarity": RARITIES}, author.treasure),
    ]:
        write_yaml(home / f"{name}.yaml", author.blocks(name, count, fields, make))


def write_oracles(home: Path, seed: int = 1) -> None:
    author = BookAuthor(seed)
    write_yaml(home / "game.yaml", {"name": "Oracles"})
    for number in range(1, 29):
        tables = {key: {"name": name, **author.oracle()} for key, name in (author.name() for _ in range(10))}
        write_yaml(home / f"part-{number:02}.yaml", {"tables": tables})


BOOKS = {"tome": write_tome, "oracles": write_oracles}


def write_book_site(folder: Path, book: str) -> Path:
    """A site folder with that one game, unless it is there already."""
    if not folder.exists():
        write_frame(folder)
        BOOKS[book](folder / "rules_data" / book)
    return folder


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write a site with one made-up book of a real size.")
    parser.add_argument("folder", type=Path, help="a folder that does not exist yet")
    parser.add_argument("book", choices=BOOKS)
    arguments = parser.parse_args()
    if arguments.folder.exists():
        parser.error(f"{arguments.folder} exists; name a new folder")
    write_book_site(arguments.folder, arguments.book)
