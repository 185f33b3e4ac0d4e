"""Everything that is wrong with a game's tables, mechanics and procedures, found without rolling them."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import assert_never

from rulebinder_core.bundle.basics import Input, Passage
from rulebinder_core.bundle.entries import Mechanic, Procedure, Table
from rulebinder_core.bundle.game import Entry, Runnable
from rulebinder_core.bundle.steps import RunStep
from rulebinder_core.checking.generators import generator_faults
from rulebinder_core.errors import Doubt, RuleError, suggest
from rulebinder_core.language import parse, try_parse
from rulebinder_core.language.tree import DiceTerm, Name
from rulebinder_core.language.values import formula_name
from rulebinder_core.rules.base import BaseGame
from rulebinder_core.rules.formula_faults import Holds, formula_faults, held_by
from rulebinder_core.rules.game import Game
from rulebinder_core.rules.inputs import default_of, inputs_of
from rulebinder_core.rules.kinds import definition_of
from rulebinder_core.rules.procedures.program import lets_in, names_of, procedure_named
from rulebinder_core.rules.procedures.questions import QUOTED_VALUE, questions_in
from rulebinder_core.rules.procedures.steps import name_given_by, steps_of
from rulebinder_core.rules.reach import formulas_of, slots_of
from rulebinder_core.rules.rows import table_value
from rulebinder_core.rules.tables import rolled_entry


def faults(game: Game) -> list[RuleError]:
    """Each fault's `source` is the very text from the bundle that is to blame."""
    found = list(input_faults(game, game.bundle["options"]))
    for entry in game.entries.values():
        match entry["kind"]:
            case "table":
                found += _table_faults(game, entry)
            case "mechanic" | "function":
                found += _mechanic_faults(game, entry)
            case "procedure":
                found += procedure_faults(game, entry)
            case "generator":
                found += [*input_faults(game, entry["inputs"]), *generator_faults(game, entry)]
            case "rule" | "catalogue" | "ladder" | "builder" | "character" | "example" | "fight" | "encounter":
                pass  # These have no formulas, or have modules of their own.
            case _:
                assert_never(entry)
    return found + list(_endless_tables(game))


def name_faults(id: str) -> list[RuleError]:
    """A name must read as one in a formula."""
    if type(try_parse(formula_name(id))) is Name and not id.startswith("_"):
        return []
    fix = "begin it with a letter, and avoid dice such as d6 and the words and, or, not, in, if, else, for, yes, no"
    return [RuleError(f"a formula could not read the name `{id}`", fix, id)]


def input_faults(game: Game, inputs: Iterable[Input]) -> Iterator[RuleError]:
    for input in inputs:
        yield from name_faults(input["id"])
        try:
            if "default" in input:
                default_of(game, input)
        except RuleError as error:
            yield error.within(input["id"])


def _holds(game: Game, entry: Runnable) -> Holds:
    """The entry behind each name that is given a value only once."""
    inputs = inputs_of(game, entry).items()
    holds: dict[str, Entry | None] = {
        name: game.entries.get(each.get("catalogue", "")) for name, each in inputs if not each.get("many")
    }
    for let in definition_of(entry).lets():
        name = formula_name(let["id"])
        with suppress(RuleError):
            holds[name] = None if name in holds else held_by(game, parse(let["formula"]), holds)
    for step in definition_of(entry).steps():
        holds.pop(name_given_by(step), None)
    return holds


def _passage_faults(
    game: Game, passage: Passage, names: Collection[str], holds: Holds | None = None
) -> Iterator[RuleError]:
    for slot in slots_of(passage):
        if not rolled_entry(game, slot):
            yield from formula_faults(game, slot["what"], names, holds)


def _table_faults(game: Game, table: Table) -> Iterator[RuleError]:
    names = [*inputs_of(game, table)]
    yield from input_faults(game, table["inputs"])
    if table.get("overlaps"):
        try:
            table_value(game, table)
        except RuleError as error:
            yield error
    if "roll" in table:
        declared = [formula_name(input["id"]) for input in table["inputs"]]
        for source in formulas_of(table):
            yield from formula_faults(game, source, declared, _holds(game, table))
    for row in table["rows"]:
        for cell in row["cells"]:
            yield from _passage_faults(game, cell, [*names, "roll"])


def _mechanic_faults(game: Game, mechanic: Mechanic) -> Iterator[RuleError]:
    names, holds = [*inputs_of(game, mechanic)], _holds(game, mechanic)
    later = [formula_name(let["id"]) for let in mechanic["let"]]
    yield from input_faults(game, mechanic["inputs"])
    for let, name in zip(mechanic["let"], later, strict=True):
        yield from name_faults(let["id"])
        for fault in formula_faults(game, let["formula"], names, {each: holds.get(each) for each in names}):
            early = next((each for each in later if fault.message == f"nothing is called `{each}`"), None)
            fix = "names are worked out from the top, so move it up"
            yield RuleError(f"`{early}` is read before it is set", fix, fault.source, fault.column) if early else fault
        if name in names:
            yield RuleError(f"`{let['id']}` already has a value here", "give this one another name", let["id"])
        names.append(name)
    for outcome in mechanic.get("outcomes", ()):
        yield from formula_faults(game, outcome["when"], names, holds)
        if "text" in outcome:
            yield from _passage_faults(game, outcome["text"], names, holds)
    if "result" in mechanic:
        yield from formula_faults(game, mechanic["result"], names, holds)


def procedure_faults(game: Game, procedure: Procedure) -> list[RuleError]:
    """The procedure need not be in the bundle."""
    names, holds = names_of(procedure), _holds(game, procedure)
    sections = [section["id"] for section in procedure["sections"]]
    found = list(input_faults(game, procedure["inputs"]))
    found += [fault for let in lets_in(procedure) for fault in name_faults(let["id"])]
    found += [fault for source in formulas_of(procedure) for fault in formula_faults(game, source, names, holds)]
    for id in procedure["show"]:
        if formula_name(id) not in names:
            found.append(RuleError(f"there is no `{id}` to show", suggest(id, names), id))
    for step in steps_of(procedure):
        if step["step"] == "say":
            found += _passage_faults(game, step["text"], names, holds)
        elif step["step"] == "go" and step["section"] not in sections:
            fix = suggest(step["section"], sections, "add it under `sections`")
            found.append(RuleError(f"there is no section `{step['section']}`", fix, step["section"]))
        elif step["step"] == "run":
            found += _run_faults(game, step)
    return found + list(_question_doubts(game, procedure, names, holds))


def _question_doubts(game: Game, procedure: Procedure, names: Collection[str], holds: Holds) -> Iterator[Doubt]:
    """Format 1 let a question say anything, so these cannot be errors."""
    for question in questions_in(procedure):
        for quote in QUOTED_VALUE.finditer(question):
            found = formula_faults(game, formula := quote[1].strip(), names, holds)
            if not found and any(type(node) is DiceTerm for node in parse(formula).walk()):
                found = [RuleError("a question cannot roll", "roll it in a `let` above, and quote that name")]
            for fault in found[:1]:
                yield Doubt(f"`{quote[0][:60]}` will be shown as typed, because {fault.message}", fault.fix, question)


def _run_faults(game: Game, step: RunStep) -> Iterator[RuleError]:
    try:
        inputs = inputs_of(game, procedure_named(game, step["procedure"]))
    except RuleError as error:
        yield error
        return
    for let in step["inputs"]:
        if formula_name(let["id"]) not in inputs:
            yield RuleError(f"`{step['procedure']}` has no input `{let['id']}`", suggest(let["id"], inputs), let["id"])


def _endless_tables(game: Game) -> Iterator[RuleError]:
    """A table can end if it has a row whose every roll is on a table that can end."""
    tables: list[tuple[BaseGame, Table]] = [(game, table) for table in game.tables.values() if "roll" in table]
    seen = {id(table) for _, table in tables}
    waiting: dict[int, list[tuple[int, set[int]]]] = {}
    ending: list[int] = []
    blame: dict[int, str] = {}
    for owner, table in tables:
        for row in table["rows"]:
            needed: set[int] = set()
            for slot in (slot for cell in row["cells"] for slot in slots_of(cell)):
                if (found := rolled_entry(owner, slot)) and found[1]["kind"] == "table":
                    needed.add(id(found[1]))
                    waiting.setdefault(id(found[1]), []).append((id(table), needed))
                    blame.setdefault(id(table), slot["what"])
                    if id(found[1]) not in seen:
                        seen.add(id(found[1]))
                        tables.append((found[0], found[1]))
            if not needed:
                ending.append(id(table))
                break
    for ended in ending:
        for waiter, needed in waiting.pop(ended, ()):
            needed.discard(ended)
            if not needed:
                ending.append(waiter)
    endless = blame.keys() - set(ending)
    for owner, table in tables:
        if owner is game and (key := id(table)) in endless:
            message = f"a roll on `{table['id']}` never ends: every row leads to another roll, such as `{blame[key]}`"
            yield RuleError(message, "give it a row that rolls no further", blame[key])
