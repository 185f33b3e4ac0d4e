"""Checks what Markdown refers to: links, embeds, pictures, and the rolls, values, chances and odds that it asks for."""

from functools import cached_property
from pathlib import Path

from markdown_it.token import Token

from rulebinder import markup
from rulebinder.loading.checking.formulas import report_faults
from rulebinder.loading.checking.pictures import find_picture, list_files
from rulebinder.loading.report import Misread, shortened
from rulebinder.loading.scope import Scope
from rulebinder.loading.shapes.odds_requests import read_odds_request
from rulebinder.loading.stopping import while_wanted
from rulebinder.problems import Located, placed, suggest
from rulebinder_core.errors import RuleError
from rulebinder_core.language.values import formula_name
from rulebinder_core.rules import Evaluator, Game
from rulebinder_core.rules.formula_faults import formula_faults
from rulebinder_core.rules.targets import Target

Place = tuple[str, str]
"""A game, and an entry or an item in it."""
Embeds = dict[Place, list[tuple[Place, Located]]]


class References:
    """One game's. `folders` are where its pictures may be."""

    def __init__(self, game: Game, scope: Scope, folders: list[Path], thorough: bool) -> None:
        self.game, self.scope, self.folders, self.thorough = game, scope, folders, thorough
        self.pictures: dict[str, Path] = {}
        self.embeds: Embeds = {}

    @cached_property
    def _files(self) -> dict[Path, dict[str, Path]]:
        return {folder: list_files(folder) for folder in self.folders}

    def check(self) -> None:
        scope = self.scope
        for owner, texts in scope.texts.items():
            for text in texts:
                for mark in while_wanted(markup.find_marks(text)):
                    try:
                        self._check_mark(mark, text, owner)
                    except Misread as fault:
                        scope.report.add(fault.problem)
            catalogue, dot, _ = owner.partition(".")
            if dot and (scope.id, owner) in self.embeds:
                self.embeds.setdefault((scope.id, catalogue), []).extend(self.embeds[scope.id, owner])

    def _check_mark(self, mark: Token, text: Located, owner: str) -> None:
        if mark.type == "image":
            path = markup.picture_path(mark)
            if path not in self.pictures:
                start = max(0, text.find(path), text.find(str(mark.attrs["src"])))
                self.pictures[path] = find_picture(placed(path, text, text.count("\n", 0, start)), self._files)
            return
        content = placed(mark.content, text, mark.meta["line"])
        if mark.type in ("rb_link", "rb_embed"):
            target = self._follow(content)
            if target and mark.type == "rb_embed":
                self.embeds.setdefault((self.scope.id, owner), []).append((target, content))
        elif mark.type == "rb_odds" and not mark.block:
            raise Misread(
                content, "odds cannot stand inside a cell, a heading or emphasis", "give them a line of their own"
            )
        elif not (mark.type in ("rb_roll", "rb_value") and id(text) in self.scope.passages):
            try:
                self._check_directive(mark.type, content)
            except RuleError as fault:
                report_faults([RuleError(fault.message, fault.fix, content)], self.scope)

    def _follow(self, reference: Located) -> Place | None:
        if located := self.scope.locate(reference):
            return located[0].id, located[1]
        game, slash, rest = reference.rpartition("/")
        owner = self.scope.games.get(game) if slash else self.scope
        if owner is None:
            raise Misread(reference, f"there is no game `{shortened(game)}`", suggest(game, self.scope.games))
        if owner.is_doubtful(rest):
            return None
        message, fix = owner.explain(rest)
        if not slash and rest not in owner.absent:
            if other := next((each.id for each in self.scope.games.values() if each.resolve(rest)), None):
                fix = fix if "did you mean" in fix else f"for the one in another game, write [[{other}/{rest}]]"
            elif ":" in rest:
                fix = suggest(rest.partition(":")[0], ("roll", "value", "chance", "odds"))
        raise Misread(reference, message, fix)

    def _check_directive(self, kind: str, content: Located) -> None:
        what = str(content)
        cases: list[dict[str, str]] = [{}]
        if kind == "rb_odds":
            request = read_odds_request(content)
            what, cases = request.what, request.cases()
        if kind != "rb_value":
            self._note_rolled(what, content)
            for case in cases:
                Target.of(self.game, what, case)
        if kind == "rb_value" or not self.game.find(what):
            for fault in formula_faults(self.game, what, [formula_name(name) for name in cases[0]]):
                raise fault
        if kind == "rb_value":
            Evaluator(self.game).formula(what, {})
        elif kind != "rb_roll" and self.thorough:
            from rulebinder_core import odds  # Slow to import, and a roll does without it.

            outcomes = odds.odds_for_a_book(self.game, what, cases[0]).outcomes
            if kind == "rb_chance" and not set(outcomes) <= {0, 1}:
                raise RuleError(
                    f"`{shortened(what)}` is not a comparison", "end it with one, as in [[chance: 2d6 >= 7]]"
                )

    def _note_rolled(self, what: str, content: Located) -> None:
        located = self.scope.locate(what)
        if located and located[1] != what.rpartition("/")[2]:
            raise Misread(content, f"`{what}` is now called `{located[1]}`", "use that id here")
        if located and located[0] is not self.scope:
            self.scope.needs.add(located[0].id)
