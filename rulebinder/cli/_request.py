"""What `roll` and `odds` are asked for: the words after the verb, and the game that they are meant in."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulebinder.cli._shared import Edition, is_site, require_site
from rulebinder.problems import Problems, suggest
from rulebinder_core.errors import RuleError
from rulebinder_core.language.locales import written_in
from rulebinder_core.language.readings import Reading
from rulebinder_core.language.typed import unwrapped
from rulebinder_core.language.values import formula_name
from rulebinder_core.rules import Game
from rulebinder_core.rules.formula_faults import formula_faults
from rulebinder_core.rules.typed_rolls import Foreign, read_line

if TYPE_CHECKING:
    from rulebinder.loading import Library

# An expression may start with a minus, so words that look like options are let through and sorted out here.
SETTINGS = {"ignore_unknown_options": True}

WordsArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="WHAT [NAME=VALUE]...",
        help="Dice, a formula, or a table, mechanic or procedure as `game/id`; then any inputs.",
        show_default=False,
    ),
]
MaybeSiteOption = Annotated[
    Path | None, typer.Option("--site", metavar="DIR", help="The site folder. Plain dice need none.")
]
GameOption = Annotated[str | None, typer.Option("--game", metavar="ID", help="The game whose names a formula uses.")]

_SETTING = re.compile(r"([^\W\d][\w-]*)=(?!=)(.*)", re.DOTALL)
_OPTION = re.compile(r"--[A-Za-z][\w-]*(=.*)?|-[A-CE-Za-ce-z]")
_ID = re.compile(r"(?:([\w-]+)/)?([\w-]+)")


@dataclass(frozen=True)
class Request:
    game: Game
    what: str
    inputs: dict[str, str]

    def in_its_language(self) -> AbstractContextManager[None]:
        return written_in(self.game.locale_for(self.what))


def read_request(words: list[str], site: Path | None, game_id: str | None, edition: Edition) -> Request:
    typed, inputs = _split(words)
    what = unwrapped(typed).formula
    folder = require_site(site or Path()) if site or game_id else Path()
    if not is_site(folder):
        if (named := _ID.fullmatch(what)) and named[1] and not _makes_sense_in(Game(), what, inputs):
            require_site(folder)
        return Request(Game(), typed, inputs)
    if game_id is None and _makes_sense_in(Game(), what, inputs) and not _may_be_an_id(what, folder):
        return Request(Game(), typed, inputs)
    library = _load_for(folder, edition, what, game_id, " ".join(words))
    return Request(_choose_game(library, what, inputs, game_id), typed, inputs)


def reading_lines(readings: list[Reading]) -> list[str]:
    return [f"{reading['note']} For that, write `{reading['what']}`." for reading in readings]


@contextmanager
def offering_readings() -> Iterator[None]:
    try:
        yield
    except Foreign as error:
        fix = "\n".join([error.fix, *reading_lines(error.readings)])
        raise RuleError(error.message, fix, error.source, error.column) from None


def _split(words: list[str]) -> tuple[str, dict[str, str]]:
    """`2d6 + 1` needs no quotes: the words before the first `name=value` are all WHAT."""
    expression: list[str] = []
    inputs: dict[str, str] = {}
    for word in words:
        setting = _SETTING.fullmatch(word)
        if _OPTION.fullmatch(word):
            raise typer.BadParameter(f"there is no option {word}; see --help")
        if setting and setting[1] in inputs:
            raise typer.BadParameter(f"`{setting[1]}` is given twice")
        if setting and expression:
            inputs[setting[1]] = setting[2]
        elif inputs:
            raise typer.BadParameter(f"`{word}` is not name=value; put a value that has spaces in quotes")
        else:
            expression.append(word)
    return " ".join(expression).strip(), inputs


def _makes_sense_in(game: Game, what: str, inputs: dict[str, str]) -> bool:
    """Whether a formula uses nothing but dice, its inputs, and what `game` has."""
    with written_in(game.locale):
        return not formula_faults(game, what, [formula_name(name) for name in inputs])


def _may_be_an_id(what: str, site: Path) -> bool:
    """An id comes before an expression, so a table may be called `d66`. Searching is much quicker than loading."""
    if not (named := _ID.fullmatch(what)):
        return False
    key = re.compile(rf"""(?:^|[{{,])\s*["']?{re.escape(named[2])}["']?\s*:""".encode(), re.MULTILINE)
    files = (site / "rules_data").rglob("*.[yY]*[mM][lL]")
    texts = (file.read_bytes() for file in files if file.is_file())
    return any(named[2].encode() in text and key.search(text) for text in texts)


def _load_for(site: Path, edition: Edition, what: str, game_id: str | None, typed: str) -> "Library":
    """Only the games that the request needs, if that can be told. Otherwise, and to explain any fault, all of them."""
    from rulebinder.loading import load_site
    from rulebinder.loading.games.skimming import Skimmer

    skimmer, named = Skimmer(site), _ID.fullmatch(what)
    game = game_id or (named and named[1])
    owners = [game] if game else skimmer.holding(what) if named else []
    if owners and set(owners) <= set(skimmer.games):
        with suppress(Problems):
            needed = skimmer.with_needs([*owners, *skimmer.named_in(typed.encode(errors="replace"))])
            library = load_site(site, edition, examples=False, only=needed)
            if (game in library.games) if game else library.find(what):
                return library
    return load_site(site, edition, examples=False)


def _choose_game(library: "Library", what: str, inputs: dict[str, str], game_id: str | None) -> Game:
    named = _ID.fullmatch(what)
    if game_id is None and named and named[1] in library.games:
        game_id = named[1]
    if game_id is not None:
        return library.core(game_id)
    games = [library.core(key) for key in library.games]
    owners = [library.core(key) for key in library.find(what)]
    if not owners and _makes_sense_in(Game(), what, inputs):
        return Game()
    owners = owners or [game for game in games if _makes_sense_in(game, what, inputs)]
    if not owners and (unlabelled := read_line(Game(), what, inputs).formula) != what:
        return _choose_game(library, unlabelled, inputs, None)
    if len(owners) > 1:
        fix = " or ".join(f"{game.id}/{what}" if named else f"--game {game.id}" for game in owners)
        raise RuleError(f"more than one game has `{what}`", f"write {fix}")
    if owners or len(games) == 1:
        return (owners or games)[0]
    if named and not re.match(r"[0-9]*[dD][0-9]", what):
        ids = [f"{game.id}/{key}" for game in games for key in game.entries]
        known = {key.partition("/")[2]: key for key in reversed(ids)}
        fix = suggest(what, ids if named[1] else known, "`rulebinder list` shows every id")
        raise RuleError(f"there is nothing called `{what}` to roll", fix)
    return Game()
