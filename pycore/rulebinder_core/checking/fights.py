"""What is wrong with a game's rules for fights and with its encounters, found without running them."""

from collections.abc import Collection, Iterator

from rulebinder_core import limits
from rulebinder_core.bundle.fights import Fight, WrittenEncounter
from rulebinder_core.checking.entries import input_faults, name_faults, procedure_faults
from rulebinder_core.errors import RuleError, suggest
from rulebinder_core.fights.fighter import Battlefield, Fighter
from rulebinder_core.fights.scripts import Script, script_of, script_of_steps
from rulebinder_core.fights.vocabulary import EVERYONE_HAS, TARGET, fight_of, fighters_names, foe_catalogues
from rulebinder_core.language import parse
from rulebinder_core.language.values import formula_name
from rulebinder_core.rules import reach
from rulebinder_core.rules.formula_faults import formula_faults
from rulebinder_core.rules.game import Game
from rulebinder_core.rules.inputs import inputs_of
from rulebinder_core.rules.procedures.program import lets_in, names_of


def faults_of_fights(game: Game) -> Iterator[RuleError]:
    fight = fight_of(game)
    for entry in game.entries.values():
        if entry["kind"] == "encounter":
            yield from _encounter_faults(game, fight, entry)
        elif entry is fight:
            yield from list(_fight_faults(game, fight)) or _tried_on_foes(game, fight)
        elif entry["kind"] == "fight":
            fix = f"a game has one, so amend `{fight['id']}` or remove it"
            yield RuleError(f"`{fight['id']}` already says how fights are run", fix, entry["id"])


def _steady(game: Game, formula: str, names: Collection[str]) -> list[RuleError]:
    """It is read again and again, so it must give the same answer each time."""
    found = formula_faults(game, formula, names)
    if not found and reach.rolls(game, parse(formula)):
        return [RuleError("dice cannot be rolled here", "this must give the same answer every time", formula)]
    return found


def _fight_faults(game: Game, fight: Fight) -> Iterator[RuleError]:
    names, order = fighters_names(game, fight), fight["order"]
    drawn = {"card", "score"} if "deck" in order else set()
    if "roll" in order:
        yield from formula_faults(game, order["roll"], names | drawn)
    for phase in order.get("phases", ()):
        yield from formula_faults(game, phase["when"], names | drawn | {"score"})
    yield from input_faults(game, [tracked["input"] for tracked in fight["track"]])
    for id in (*(tracked["input"]["id"] for tracked in fight["track"]), *(let["id"] for let in fight["defaults"])):
        if formula_name(id) in EVERYONE_HAS or formula_name(id).startswith(TARGET):
            yield RuleError(f"`{id}` already has a meaning in a fight", "give this another name", id)
    for rolled in (*(each.get("limit") for each in fight["track"]), *(it.get("when") for it in fight["conditions"])):
        yield from formula_faults(game, rolled, names) if rolled else ()
    for let in fight["defaults"]:
        yield from (*name_faults(let["id"]), *_steady(game, let["formula"], names))
    for steady in (fight.get("down"), *(action.get("when") for action in fight["actions"])):
        yield from _steady(game, steady, names) if steady else ()
    if "difficulty" in fight:
        yield from _steady(game, fight["difficulty"], ["party", "foes"])
    try:
        scripts = [script_of_steps(game, steps) for steps in (fight["each_turn"], fight["each_round"]) if steps]
        for script in (*scripts, *(script_of(game, action) for action in fight["actions"])):
            yield from _script_faults(game, script, names)
    except RuleError as error:
        yield error.within(fight["id"])


def _script_faults(game: Game, script: Script, names: frozenset[str]) -> Iterator[RuleError]:
    action = script.action
    known = names | {TARGET + name for name in names} if action["targets"] else names
    found = [it for let in action["inputs"] for it in formula_faults(game, let["formula"], {*known, *script.inputs})]
    takes = inputs_of(game, script.entry) if script.entry else {}
    for name, let in script.given.items():
        if name not in takes:
            found.append(RuleError(f"there is no input `{let['id']}` to fill", suggest(name, takes), let["id"]))
    yield from found or procedure_faults(game, script.whole)
    set_here = {formula_name(let["id"]) for let in lets_in(script.whole, ["let"])}
    for let in lets_in(script.whole, ["change"]):
        if (name := formula_name(let["id"])) not in {*script.inputs, *set_here} and name in names_of(script.whole):
            yield RuleError(f"no fighter has a `{let['id']}` to change", suggest(name, known, "track it"), let["id"])


def _tried_on_foes(game: Game, fight: Fight) -> Iterator[RuleError]:
    """Finds what only a real foe shows, such as hit points that are words."""
    battlefield = Battlefield(game)
    for catalogue in foe_catalogues(game, fight) if fight["foes"] else ():
        for item in catalogue["items"]:
            fighter = Fighter(battlefield, {"id": "", "name": item["name"], "foe": f"{catalogue['id']}.{item['id']}"})
            try:
                for name in fighter.tracks:
                    fighter.limit(name)
                for let in fight["defaults"]:
                    fighter.has(formula_name(let["id"]))
                fighter.holds(fight.get("down"))
            except RuleError as error:
                yield RuleError(f"{item['name']} cannot fight: {error.message}", error.fix, fight["id"])
                return


def _encounter_faults(game: Game, fight: Fight, encounter: WrittenEncounter) -> Iterator[RuleError]:
    for band in encounter["bands"]:
        yield from formula_faults(game, band["times"], [])
        if "side" in band and band["side"] not in fight["sides"]:
            yield RuleError(f"there is no side `{band['side']}`", suggest(band["side"], fight["sides"]), band["side"])
    counts = (band["times"] for band in encounter["bands"])
    if sum(int(count[:9]) if count.isdecimal() else 1 for count in counts) > limits.FIGHTERS:
        fix = "let one stand for several"
        yield RuleError(f"an encounter may have at most {limits.FIGHTERS} fighters", fix, encounter["id"])
