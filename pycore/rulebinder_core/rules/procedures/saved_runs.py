"""A procedure in progress, as JSON that the page can store."""

from binascii import crc32
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from rulebinder_core import limits
from rulebinder_core.bundle.basics import Json
from rulebinder_core.bundle.entries import Procedure
from rulebinder_core.errors import Outdated, RuleError, TooLarge
from rulebinder_core.language.dice import SPECIAL, Faces, custom, ordinary
from rulebinder_core.language.numbers import exact
from rulebinder_core.language.open_ended import AtLeast
from rulebinder_core.language.things import Die, LadderValue, Record, Result, Roll, RolledText, Rung
from rulebinder_core.language.values import Thing, Value, formula_name, members
from rulebinder_core.rolling.trace import Memory
from rulebinder_core.rules.base import BaseGame, once_per_game
from rulebinder_core.rules.catalogues import CatalogueValue, ItemValue, Link, catalogue_value, followed
from rulebinder_core.rules.procedures.program import Program, Run, program_of
from rulebinder_core.rules.procedures.running import Frame
from rulebinder_core.rules.rows import TableValue

_KEEP_IN_FORMAT_1 = "Keep it"


class Pending(NamedTuple):
    """A roll that waits on a follow-up: what fell, and the offer that each answer takes, or None to keep the roll."""

    memory: Memory
    answers: Mapping[str, str | None]


@once_per_game
def _shape(game: BaseGame, program: Program) -> int:
    """Changes when steps are added, moved or removed, but not when they are reworded."""
    outline = [(type(each).__name__, getattr(each, "name", "")) for each in program.instructions]
    return crc32(repr([outline, [str(name) for name in program.inputs]]).encode())


def write(frames: list[Frame], pending: Pending | None) -> Json:
    saved: list[Json] = [
        {"shape": _shape(frame.program.game, frame.program), "at": frame.at, "names": _fields(frame.names, 0)}
        for frame in frames
    ]
    if pending is None:
        return {"frames": saved, "pending": None}
    memory: Json = {"faces": pending.memory["faces"], "taken": pending.memory["taken"]}
    return {"frames": saved, "pending": {"memory": memory, "answers": pending.answers}}


def read(game: BaseGame, procedure: Procedure, state: Any) -> tuple[list[Frame], Pending | None]:
    """`state` comes from a player's storage. Whatever in it is not as `write` left it makes the run outdated."""
    frames: list[Frame] = []
    links: dict[str, str] = {}
    try:
        for saved in state["frames"]:
            if frames:
                run = frames[-1].program.instructions[frames[-1].at - 1]
                if type(run) is not Run:
                    raise ValueError
                procedure, links = run.procedure, run.links
            program = program_of(game, procedure)
            if saved["shape"] != _shape(game, program) or saved["at"] not in range(len(program.instructions)):
                raise ValueError
            frames.append(Frame(program, _read_fields(game, saved["names"]), saved["at"], links))
        if not frames:
            raise ValueError
        if not (pending := state["pending"]):
            return frames, None
        # In format 1 an answer was the words on its button, and the page has stored those with the question.
        return frames, Pending(
            pending["memory"], pending.get("answers") or {_KEEP_IN_FORMAT_1: None, **pending["offers"]}
        )
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError, RuleError):
        raise Outdated("the rules have changed since this run was saved", "start it again") from None


def _fields(values: Mapping[str, Value], depth: int) -> Json:
    return {name: _value(value, depth + 1) for name, value in values.items()}


def _value(value: Value, depth: int) -> Json:
    if depth > limits.LIST_DEPTH + 2:
        raise TooLarge(f"lists may nest at most {limits.LIST_DEPTH} levels deep")
    if isinstance(value, tuple):
        return [_value(member, depth + 1) for member in value]
    if isinstance(value, Fraction | AtLeast) or (
        isinstance(value, int) and abs(value) > 2**53
    ):  # JavaScript would round it.
        return {"number": str(value)}
    if type(value) is RolledText:
        return {"written": str(value), "filled": value.filled}
    if not isinstance(value, Thing):
        return value
    if type(value) is Die:
        return {"die": [int(value.value), int(value.face), value.faces.label if value.faces else None]}
    if type(value) is Roll:
        return {"roll": _value(value.members(), depth)}
    if type(value) is Rung:
        return {"ladder": _rungs(value.ladder), "rank": value.rank}
    if type(value) is LadderValue:
        return {"ladder": _rungs(value)}
    if type(value) is Link:
        return {"link": value.leads_to, "words": value.words}
    if type(value) is ItemValue:
        return {"entry": value.catalogue.entry["id"], "item": value.id}
    if isinstance(value, CatalogueValue | TableValue):
        return {"entry": (value.entry if isinstance(value, CatalogueValue) else value.table)["id"]}
    acts_as = value.result if type(value) is Result else value.members() if value.plain() is value else value.plain()
    fields = _fields(value.fields(), depth)
    return (
        {"fields": fields}
        if acts_as is None and type(value) is not Result
        else {"fields": fields, "result": _value(acts_as, depth + 1)}
    )


@lru_cache(maxsize=64)
def _rungs(ladder: LadderValue) -> Json:
    """Shared by all of its rungs, so that a long list of them takes no time to refuse."""
    return _value(ladder.steps, 0)


def _read_fields(game: BaseGame, saved: Mapping[str, Json]) -> dict[str, Value]:
    return {name: _read(game, value) for name, value in saved.items()}


def _read(game: BaseGame, saved: Json) -> Value:
    match saved:
        case None | int() | str():
            return saved
        case [*listed]:
            return tuple(_read(game, member) for member in listed)
        case {"number": str(number)}:
            return exact(number)
        case {"written": str(written), "filled": str(filled)}:
            return RolledText.of(written, filled)
        case {"die": [int(value), int(face), label]}:
            return Die(value, face, _faces(str(label)) if label else None)
        case {"roll": [*rolled]}:
            dice = [die for each in rolled if isinstance(die := _read(game, each), Die)]
            return Roll(sum(int(die.value) for die in dice), dice)
        case {"ladder": rungs, "rank": int(rank)}:
            return _ladder(game, rungs).rungs[rank - 1]
        case {"ladder": rungs}:
            return _ladder(game, rungs)
        case {"link": str(id), "words": str(words)}:
            return followed(game, id, words)
        case {"entry": str(id), "item": str(item)}:
            return catalogue_value(game, game.catalogues[id]).at(item)
        case {"entry": str(id)}:
            return game.lookup(formula_name(id))
        case {"fields": dict(fields), "result": result}:
            return Result(_read(game, result), _read_fields(game, fields))
        case {"fields": dict(fields)}:
            return Record(_read_fields(game, fields))
    raise ValueError


def _ladder(game: BaseGame, saved: Json) -> LadderValue:
    rungs = map(members, members(_read(game, saved)))
    return LadderValue({"name": str(name), "value": str(value)} for name, value in rungs)


def _faces(label: str) -> Faces:
    size = label[1:].lower()
    if size.startswith("{"):
        return custom(tuple(map(int, size[1:-1].split(","))))
    return SPECIAL.get(size) or ordinary(int(size))
