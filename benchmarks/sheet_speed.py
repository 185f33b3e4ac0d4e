"""How soon an edit shows in the largest builder, against a bare worker's echo and a repaint.

python benchmarks/sheet_speed.py [--runs 60] [--stored 200] [--slow]
"""

import json
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Page
from rig import READY, parser_of, report_trips, rig_for

from rulebinder_core.api import call


def ask(do: str, **request: object) -> Any:
    return json.loads(call(json.dumps({"do": do, **request})))["ok"]


def random_characters(site: Path, count: int) -> list[Any]:
    """Made in turn by every builder of the site, each with its view."""
    builders = []
    for game in json.loads((site / "assets/games.json").read_text(encoding="utf-8")):
        ask("load", bundle=json.loads((site / f"assets/games/{game['id']}.json").read_text(encoding="utf-8")))
        builders += [(game["id"], builder["id"]) for builder in game["builders"]]
    made = []
    for number in range(count):
        game, builder = builders[number % len(builders)]
        blank = ask("character.new", game=game, builder=builder, id=f"stored-{number}")["character"]
        made.append(ask("character.random", game=game, character=blank, seed=number))
    return made


def store(page: Page, characters: list[Any]) -> None:
    file = json.dumps({"rulebinder": "characters", "format": 1, "characters": characters}).encode()
    page.get_by_role("button", name="Import").click()
    page.set_input_files("input[type=file]", {"name": "all.json", "mimeType": "application/json", "buffer": file})
    page.get_by_role("dialog").get_by_role("button", name="Import").click()
    page.wait_for_function(f"document.querySelectorAll('.rb-char-cards .rb-char-glance').length === {len(characters)}")
    page.wait_for_timeout(1000)


def measure(page: Page, root: str, made: list[Any], edits: int) -> None:
    largest = max(made, key=lambda update: len(json.dumps(update["view"])))
    character, steps = largest["character"], largest["view"]["steps"]
    step = max((step for step in steps if step["budgets"]), key=lambda step: len(json.dumps(step)))
    page.goto(f"{root}tools/characters/")
    store(page, [update["character"] for update in made])
    page.goto(f"{root}tools/characters/#/build/{character['id']}/{step['id']}")
    page.reload()
    page.wait_for_selector(READY, state="attached")
    page.workers[0].evaluate(page.evaluate("probes.workerStopwatch()"))
    times = page.evaluate("(count) => probes.editsAndTrips(count)", edits)
    inside = page.workers[0].evaluate("self.editTimes")

    size = len(json.dumps(largest["view"])) / 1000
    print(f"{character['game']}, step {step['name']}: a view of {size:.0f} kB, with {len(made)} characters stored")
    report_trips("Edit to all it changes", times, "3 at most")
    print(f"Nine edits in ten show within {quantiles(times['taps'], n=10)[-1]:.1f} ms")
    print(f"Inside the worker: {median(inside):.1f} ms")


if __name__ == "__main__":
    parser = parser_of(__doc__, ["edit"], runs=60)
    parser.add_argument("--stored", type=int, default=200)
    with rig_for(parser.parse_args()) as rig, rig.device("browser_probes.js", "sheet_probes.js") as tab:
        measure(tab, rig.url(rig.built()), random_characters(rig.built(), rig.options.stored), rig.runs)
