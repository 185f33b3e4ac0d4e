"""Every figure that the site prints, worked out by the core as the site is built, so that none is typed by hand."""

from markupsafe import Markup, escape

from rulebinder.loading import Library
from rulebinder.loading.shapes.odds_requests import OddsRequest, read_odds_request
from rulebinder.problems import Problem, problem_at
from rulebinder.rendering.addresses import Addresses
from rulebinder.rendering.kinds import on_site
from rulebinder.rendering.pages import charts
from rulebinder.rendering.pages.keeping import Renderings
from rulebinder.rendering.pages.templates import Templates
from rulebinder.rendering.wording import from_id
from rulebinder.wording import percent
from rulebinder_core import limits, odds
from rulebinder_core.bundle.game import Entry, can_be_called
from rulebinder_core.errors import RuleError, TooLarge
from rulebinder_core.language.values import shown
from rulebinder_core.odds.replies import OddsReply
from rulebinder_core.rolling.evaluator import Evaluator
from rulebinder_core.rules import Game


class Figures:
    """A figure that an author asks for is a problem if it fails. One that we offer unasked is just left out."""

    def __init__(self, library: Library, addresses: Addresses, templates: Templates, kept: Renderings) -> None:
        self.problems: list[Problem] = []
        self._library = library
        self._addresses = addresses
        self._templates = templates
        self._kept = kept

    def value(self, game: str, formula: str, may_fail: bool = False) -> str | None:
        try:
            return shown(Evaluator(self._core(game)).formula(formula, {}))
        except RuleError as error:
            if not may_fail:
                self._report(formula, error)
            return None

    def chance(self, game: str, comparison: str) -> Markup:
        try:
            chances = odds.odds_for_a_book(self._core(game), comparison, {}).for_the_page()
        except RuleError as error:
            return self._report(comparison, error)
        text = percent(charts.chance_of(chances, "1"))
        if "simulated" in chances:
            text = f"about {text}"
        elif chances.get("rough"):
            text += f" (and up to {percent(chances['beyond']['p'])} more, from rolls that were cut off)"
        return Markup('<span class="rb-value">{}</span>').format(text)

    def rows(self, game: str, table: Entry) -> list[float] | None:
        try:
            return [float(chance) for chance in odds.odds(self._core(game), table["id"], {}).rows]
        except RuleError:
            return None

    def at_defaults(self, game: str, entry: Entry) -> OddsReply | None:
        try:
            return self._odds(game, entry["id"])
        except RuleError:
            return None

    def distribution(self, chances: OddsReply, unit: str | None = None) -> Markup:
        worded = charts.as_yes_or_no(chances) if chances.get("yes_or_no") else chances
        return self._templates.render("figures/distribution.html", odds=worded, unit=unit, charts=charts)

    def sweep(self, game: str, written: str, title: str = "") -> Markup:
        """An `![[odds: ...]]`, with up to two of its inputs run through several values."""
        try:
            request = read_odds_request(written)
            target = self._addresses.find(game, request.what)
            game, what = (target.game, target.id) if target else (game, request.what)
            names = [name for name, _ in request.swept]
            results = self._each_case(game, what, request)
        except RuleError as error:
            return self._report(written, error)
        entry = target.entry if target else None
        inputs = entry["inputs"] if entry and can_be_called(entry) else []
        named = on_site(entry).outcomes if entry else ()
        labels = {from_id(asked["id"]): asked["label"] for asked in inputs}
        return self._templates.render(
            "figures/sweep.html",
            game=game,
            title=title,
            what=what,
            entry=entry or {},
            fixed=request.fixed,
            headings=[labels.get(from_id(name), from_id(name)) for name in names],
            values=[values for _, values in request.swept],
            results=results,
            columns=charts.columns(list(results.values()), named, "unit" in (entry or {})),
            charts=charts,
        )

    def _each_case(self, game: str, what: str, request: OddsRequest) -> dict[tuple[str, ...], OddsReply]:
        results: dict[tuple[str, ...], OddsReply] = {}
        work = 0
        for case in request.cases():
            found = odds.odds_for_a_book(self._core(game), what, case)
            work += found.work
            if work > limits.CHART_WORK:
                raise TooLarge("its cases together are too much work", "use fewer cases, or fewer dice")
            results[tuple(case[name] for name, _ in request.swept)] = found.for_the_page()
        return results

    def _odds(self, game: str, what: str) -> OddsReply:
        return odds.odds(self._core(game), what, {}).for_the_page()

    def _core(self, game: str) -> Game:
        self._kept.doubt()
        return self._library.core(game) if game else Game()

    def _report(self, written: str, error: RuleError) -> Markup:
        self.problems.append(problem_at(written, f"`{written}` cannot be worked out: {error.message}", error.fix or ""))
        return escape(written)
