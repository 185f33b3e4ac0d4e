"""The figures on the manual's page of limits are those in the code."""

import re
from pathlib import Path

from rulebinder import markup
from rulebinder.exchange import limits as imports
from rulebinder.exchange.foundry import writing_dice
from rulebinder.loading.builders import groups
from rulebinder.loading.checking import embeds
from rulebinder.loading.entries import steps, tables
from rulebinder.loading.games import nesting, phrases
from rulebinder.loading.shapes import cases, ids, odds_requests
from rulebinder.loading.yaml_files import composing, reading
from rulebinder.rendering.paged import zipping
from rulebinder.rendering.pages import names
from rulebinder.studio.faults import MOST_FAULTS
from rulebinder_core import limits as core
from rulebinder_core.characters.fields import arranging, trackers
from rulebinder_core.characters.random_builds import search
from rulebinder_core.characters.saved import parsing
from rulebinder_core.characters.sheet import summaries
from rulebinder_core.checking import playtests
from rulebinder_core.fights import views

ROOT = Path(__file__).parents[2]


def in_script(file, name):
    source = (ROOT / "overrides/scripts" / file).read_text(encoding="utf-8")
    return int(re.search(rf"const {name} = ([0-9_]+);", source)[1])


def table(name):
    return in_script("characters/keeping/table-records.ts", f"MOST_{name}")


def figures():
    """In the order of the page's rows."""
    keeping = "characters/keeping"
    return {
        "Dice": [
            *(core.DICE, core.SIDES, core.OWN_FACES, 9, core.MODIFIERS, core.REPEATS, core.DICE, core.COMPARED_LENGTH),
            *(in_script("common/cleared.ts", name) for name in ("MOST_KEPT", "MOST_KEPT_LETTERS")),
        ],
        "Formulas": [
            *(core.FORMULA_LENGTH, cases.CASE_LIMIT, core.NESTING, core.DIGITS, core.LIST_SIZE, core.LIST_DEPTH),
            *(core.TEXT_LENGTH, core.CALL_DEPTH, core.STEPS),
        ],
        "Tables and procedures": [
            *(
                core.TABLE_DRAWS,
                core.OVERLAPPING_ROWS,
                core.CARDS,
                core.RESULT_LENGTH,
                core.TRACE_LENGTH,
                core.GENERATED_PARTS,
                steps.LOOP_LIMIT,
            )
        ],
        "Odds": [
            *(core.ODDS_WORK, core.ODDS_OUTCOMES, core.ODDS_DIGITS, core.SIMULATED_ROLLS, core.SIMULATED_STEPS),
            *(1, core.ODDS_CUT_OFF, odds_requests.SWEPT_LIMIT, odds_requests.CASE_LIMIT, core.CHART_WORK),
            *(in_script("odds/comparison.ts", "MOST_SUBJECTS"), in_script("odds/cases.ts", "MOST_CASES")),
        ],
        "A game's files": [
            *(reading.SIZE_LIMIT / 2**20, composing.DEPTH_LIMIT, composing.ALIAS_LIMIT, ids.ID_LIMIT),
            *(tables.COLUMN_LIMIT, nesting.DEPTH_LIMIT, phrases.PHRASE_LIMIT, groups.GROUP_LIMIT, names.WORD_LIMIT),
            *(embeds.COUNT_LIMIT, embeds.DEPTH_LIMIT, core.MARK_LENGTH, markup.ADDRESS_LIMIT),
            in_script("catalogues/opener.ts", "MOST_COMPARED"),
        ],
        "Characters": [
            core.EFFECTS,
            *(parsing.PATHS, parsing.TEXT_LENGTH, parsing.TOTAL_LENGTH, parsing.LEDGER_ENTRIES),
            *(parsing.LIST_LENGTH, parsing.PATH_LENGTH, parsing.PATH_DEPTH),
            len(str(parsing.LARGEST_NUMBER - 1)),
            in_script(f"{keeping}/records.ts", "RECORD_BYTES") / 1e3,
            in_script(f"{keeping}/files.ts", "FILE_BYTES") / 1e6,
            in_script(f"{keeping}/files.ts", "FILE_RECORDS"),
            in_script(f"{keeping}/codes.ts", "CODE_LENGTH"),
            in_script(f"{keeping}/codes.ts", "UNPACKED_BYTES") / 1e6,
            in_script(f"{keeping}/codes.ts", "QR_BYTES"),
            *(in_script("characters/changes/steps.ts", name) for name in ("MOST_STEPS", "MOST_LETTERS")),
            *(in_script("characters/changes/packing.ts", name) for name in ("MOST_WRITERS", "MOST_LETTERS")),
            *(trackers.MARKS, arranging.SLOTS, summaries.DESCRIPTION_LENGTH),
            in_script("characters/drawing/pictures.ts", "PICTURE_FILE_BYTES") / 1e6,
            *(in_script("characters/drawing/pictures.ts", name) for name in ("PICTURE_SIDE", "PICTURE_LETTERS")),
            *(search.ATTEMPTS, search.CHANGES, search.STEPS),
            *(playtests.CHARACTERS, playtests.ROUNDS, playtests.STEPS),
            in_script(f"{keeping}/files.ts", "MOST_SETTINGS_LETTERS"),
        ],
        "The studio": [
            in_script("studio/keeping/gathering.ts", "MOST_FILES"),
            in_script("studio/keeping/gathering.ts", "MOST_BYTES") / 1e6,
            in_script("studio/forms/text-box.ts", "MOST_PICTURE_BYTES") / 1e6,
            in_script("studio/keeping/versions.ts", "MOST_VERSIONS"),
            in_script("studio/keeping/versions.ts", "MOST_KEPT_BYTES") / 1e6,
            *(MOST_FAULTS, zipping.MOST_FILES),
        ],
        "Encounters and journals": [
            *(core.FIGHTERS, core.TRACKED, core.FIGHT_PARTS, core.TARGETS),
            *(in_script("encounters/conditions.ts", "MOST_CONDITIONS"), table("NAME_LETTERS")),
            *(in_script("encounters/pane.ts", "MOST_NOTE_LETTERS"), views.TEXT_KEPT),
            *map(table, ("LINES", "LINE_LETTERS", "CLOCKS", "SEGMENTS", "KEPT")),
            *(table(f"{kind}_BYTES") / 1e6 for kind in ("ENCOUNTER", "JOURNAL", "PAGE")),
            *(in_script(f"{keeping}/files.ts", "BACKUP_BYTES") / 1e6, table("PAGES")),
            in_script(f"{keeping}/table-records.ts", "LINES_ON_A_PAGE"),
        ],
        "Imports": [
            imports.FILES,
            *(size / imports.MEGABYTE for size in (imports.FILE_SIZE, imports.MARKDOWN_SIZE)),
            *(imports.MARKDOWN_SIZE / imports.MEGABYTE, imports.BOX_DEPTH, imports.SPAN_DEPTH),
            *(imports.FOOTNOTE_CALLS, imports.FOUNDRY_FORMULA, writing_dice.LARGEST_POOL),
            *(size / imports.MEGABYTE for size in (imports.UNPACKED_WORKBOOK, imports.UNPACKED_ZIPS)),
            imports.ZIP_DEPTH,
            *(size / imports.MEGABYTE for size in (imports.WORD_SIZE, imports.WORD_TEXT)),
            *(imports.CELLS, imports.ENTRIES, imports.ROWS, imports.COLUMNS),
            *(imports.ROWS_ON_ONE_KEY, imports.NESTED_ROLLS),
        ],
    }


def test_the_page_gives_the_figures_in_the_code():
    stated = {}
    for section in (ROOT / "docs/manual/limits.md").read_text(encoding="utf-8").split("\n## ")[1:]:
        cells = " ".join(re.findall(r"\|([^|\n]*)\|$", section, re.MULTILINE))
        stated[section.splitlines()[0]] = [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", cells)]
    assert stated == figures()


def test_the_command_and_the_page_take_as_many_records():
    assert in_script("characters/keeping/files.ts", "FILE_RECORDS") == parsing.RECORDS_IN_A_FILE
    assert table("FIGHTERS") == core.FIGHTERS


def test_no_limit_is_left_off_the_page():
    # The first only decides which of the page's workers is asked, and the page gives the second in a sentence.
    aside = {"QUICK_ODDS_WORK", "LETTERS_IN_A_STEP"}
    source = Path(__file__).read_text(encoding="utf-8")
    for label, module in {"core": core, "imports": imports, "parsing": parsing}.items():
        names = {name for name in vars(module) if name.isupper()} - aside - {"FORMAT"}
        assert {name for name in names if not re.search(rf"\b{label}\.{name}\b", source)} == set()
