"""A whole game, and the union of its entries."""

from typing import Literal, NotRequired, TypeAlias, TypedDict, TypeGuard

from rulebinder_core.bundle.basics import Input, Markdown
from rulebinder_core.bundle.builders import Builder, Pregen
from rulebinder_core.bundle.entries import Catalogue, Example, Ladder, Mechanic, Procedure, Rule, Table
from rulebinder_core.bundle.fights import Fight, WrittenEncounter
from rulebinder_core.bundle.generators import Generator

FORMAT = 1

Entry: TypeAlias = (
    Rule
    | Table
    | Catalogue
    | Ladder
    | Mechanic
    | Procedure
    | Generator
    | Builder
    | Pregen
    | Example
    | Fight
    | WrittenEncounter
)
Kind: TypeAlias = Literal[
    "rule",
    "table",
    "catalogue",
    "ladder",
    "function",
    "mechanic",
    "procedure",
    "generator",
    "builder",
    "character",
    "example",
    "fight",
    "encounter",
]
Runnable: TypeAlias = Table | Mechanic | Procedure | Generator
"""An entry that takes inputs and gives a result."""


def can_be_rolled(entry: Entry) -> TypeGuard[Runnable]:
    """Whether a player can roll it. A function and a look-up table are only for formulas."""
    return entry["kind"] in ("mechanic", "procedure", "generator") or (entry["kind"] == "table" and "roll" in entry)


def can_be_called(entry: Entry) -> TypeGuard[Runnable]:
    return can_be_rolled(entry) or entry["kind"] == "function"


class Chapter(TypedDict):
    id: str
    name: str
    text: Markdown
    entries: list[str]  # in reading order, nested ones too
    part: NotRequired[str]


class HouseRule(TypedDict):
    """How an entry differs from the game that this one extends."""

    id: str
    change: Literal["add", "amend", "remove"]
    reason: NotRequired[Markdown]


class Bundle(TypedDict):
    format: int
    id: str
    name: str
    summary: str
    text: Markdown
    authors: list[str]
    url: NotRequired[str]
    licence: NotRequired[str]
    extends: NotRequired[str]
    language: NotRequired[str]
    dice_letters: NotRequired[str]  # those that stand for a die beside `d`, here and in the games that it needs
    phrases: NotRequired[dict[str, str]]  # words with blanks, and the roll that they make
    changes: list[HouseRule]
    needs: list[str]  # other games that its passages roll on
    options: list[Input]
    chapters: list[Chapter]
    entries: list[Entry]
