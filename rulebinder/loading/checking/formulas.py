"""Runs the core's checks on a bundled game, and keeps quiet about faults that only follow from earlier ones."""

import re
from collections.abc import Iterable

from rulebinder.loading.checking.builders import faults_of_builders, try_characters
from rulebinder.loading.checking.defaults import warn_of_formulas_as_defaults
from rulebinder.loading.report import shortened
from rulebinder.loading.scope import Scope
from rulebinder.loading.stopping import while_wanted
from rulebinder.problems import Located, placed
from rulebinder_core.checking.entries import faults
from rulebinder_core.checking.examples import check_example, holds_with_repeats
from rulebinder_core.checking.fights import faults_of_fights
from rulebinder_core.errors import Doubt, RuleError
from rulebinder_core.language.values import formula_name
from rulebinder_core.rules import Game
from rulebinder_core.rules.reach import formulas_of
from rulebinder_core.rules.results import unrounded

_WORD = re.compile(r"[\w/-]+(?:\.[\w-]+)?")
_QUOTED = re.compile(r"`([^`]+)`")
_UNKNOWN = re.compile(r"nothing is called|there is no|there is nothing called|has no (?:field )?`")
_LACKED = re.compile(r"has no (?:field )?`([^`]+)`")
_ITEM_BY_TEXT = re.compile(r"""(\w+)\[\s*["']([\w-]+)["']\s*\]""")


def finish_entries(game: Game, scope: Scope) -> None:
    for finish in while_wanted(scope.later):
        try:
            finish(game)
        except RuleError as fault:
            report_faults([fault], scope)


def check_formulas(game: Game, scope: Scope) -> None:
    report_faults(faults(game), scope)
    if any("." in key for key in scope.absent):
        _check_items_named_by_text(game, scope)
    report_faults(faults_of_builders(game), scope)
    report_faults(faults_of_fights(game), scope)
    _warn_of_fractions(game, scope)
    warn_of_formulas_as_defaults(game, scope.report)


def _warn_of_fractions(game: Game, scope: Scope) -> None:
    for key, entry in game.entries.items():
        for formula in unrounded(game, entry):
            fix = (
                f"round it down with `floor({shortened(formula)})`; to keep fractions, multiply by one, as in `* (1/2)`"
            )
            scope.report.warn(formula, f"`{key}` can give a fraction, since a rule's result is never rounded", fix)


def report_faults(found: Iterable[RuleError], scope: Scope, at: str | None = None) -> None:
    """`at` is the place of faults whose source does not know its own."""
    for fault in found:
        source = fault.source if isinstance(fault.source, Located) else placed(fault.source or "", at)
        message, fix = fault.message, fault.fix
        if isinstance(fault, Doubt):
            scope.report.warn(source, message, fix)
            continue
        if _UNKNOWN.search(message):
            named = _references(" ".join([source, *_QUOTED.findall(message)]), scope)
            if any(owner.is_doubtful(reference) for owner, reference in named):
                continue
            if source in scope.unknown_rolls:
                game, _, rest = source.rpartition("/")
                message, fix = scope.games.get(game, scope).explain(rest if game in scope.games else source)
            else:
                message, fix = _explain(named, message, scope) or (message, fix)
        below = source.count("\n", 0, fault.column - 1) if fault.column else 0
        scope.report.error(placed("", source, below), message, fix)


def _references(formula: str, scope: Scope) -> list[tuple[Scope, str]]:
    """Every id that a formula or a slot may mean."""
    named = []
    for word in _WORD.findall(formula):
        game, _, rest = word.rpartition("/")
        spellings = dict.fromkeys([rest, *re.split(r"-", rest)])
        for spelling in (each for part in spellings for each in (part, part.replace("_", "-"))):
            named.append((scope.games.get(game, scope), spelling))
    return named


def _explain(named: list[tuple[Scope, str]], message: str, scope: Scope) -> tuple[str, str] | None:
    """That an id is secret or removed says more than that it is unknown."""
    quoted = {word.replace("_", "-") for word in _QUOTED.findall(message)}
    for owner, reference in named:
        for key in (reference, reference.partition(".")[0]):
            if key in owner.absent and not quoted.isdisjoint(
                {owner.id, *re.split(r"[.-]", key), key.rpartition(".")[2]}
            ):
                return owner.absent[key]
    if (lacked := _LACKED.search(message)) and (reason := scope.absent_fields.get(formula_name(lacked[1]))):
        return reason
    # A character names an item without its catalogue.
    items = (reason for key, reason in scope.absent.items() if f"has no `{key.partition('.')[2]}`" in message)
    return next(items, None)


def _check_items_named_by_text(game: Game, scope: Scope) -> None:
    for entry in game.entries.values():
        for formula in formulas_of(entry):
            for catalogue, item in _ITEM_BY_TEXT.findall(formula):
                if reason := scope.absent.get(f"{catalogue.replace('_', '-')}.{item}"):
                    scope.report.error(formula, *reason)


def overtaken_examples(game: Game) -> list[str]:
    """What `run_examples` gives, with no search for faults."""
    return [
        key
        for key, entry in while_wanted(game.entries.items())
        if entry["kind"] == "example" and "character" not in entry and "inherited" in entry
        if check_example(game, entry) and not holds_with_repeats(game, entry)
    ]


def run_examples(game: Game, scope: Scope, is_sound: bool) -> list[str]:
    """Gives the inherited examples that this game's changes have overtaken. One about a character is the builder's."""
    if is_sound:
        report_faults(try_characters(game, scope), scope)
    overtaken = []
    for key, example in while_wanted(game.entries.items()):
        if example["kind"] != "example" or "character" in example:
            continue
        found = check_example(game, example)
        if found and holds_with_repeats(game, example):
            message = f"this holds only if a table with `repeats: no` repeats: {found[0].message}"
            scope.report.warn(example["of"], message, "correct the example, or remove `repeats`")
        elif found and "inherited" in example:
            overtaken.append(key)
        elif is_sound:
            report_faults(found, scope, example["of"])
        else:
            report_faults(
                (fault for fault in found if fault.source is not example["of"] or _UNKNOWN.search(fault.message)), scope
            )
    return overtaken
