"""An import from start to end: read every file, work out the edits, check them on a copy, and only then write."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from rulebinder.exchange import limits
from rulebinder.exchange.corrections import read_corrections
from rulebinder.exchange.drafts import Document
from rulebinder.exchange.languages import read_in_its_language
from rulebinder.exchange.outcome import FileOutcome, ImportReport
from rulebinder.exchange.proofreading.comparing import Result, proofread
from rulebinder.exchange.reading.batch import Batch, read_all
from rulebinder.exchange.reading.gathering import Gathered, gather
from rulebinder.exchange.reading.readers import read_file
from rulebinder.exchange.reading.shared.company import Company
from rulebinder.exchange.released import read_as_before
from rulebinder.exchange.saving import write_all
from rulebinder.exchange.suggestions import suggestions
from rulebinder.exchange.writing.editing import parsed
from rulebinder.exchange.writing.edits import Edits
from rulebinder.exchange.writing.game_folder import open_game_folder
from rulebinder.exchange.writing.likeness import place_of
from rulebinder.exchange.writing.links import Caution
from rulebinder.exchange.writing.trial import new_errors, try_out
from rulebinder.loading.checking.pictures import SUFFIXES
from rulebinder.loading.games.sources import shown_path
from rulebinder.problems import Problem, Problems
from rulebinder.wording import counted

_ATTEMPTS = 8
_SKIP = "add --skip-unreadable to import the rest"


def import_files(
    site: Path,
    game: str,
    paths: Sequence[Path],
    *,
    overwrite: bool = False,
    merge: bool = False,
    keep_lists: bool = False,
    as_catalogue: Sequence[str] = (),
    as_rolled: Sequence[str] = (),
    as_text: Sequence[str] = (),
    skip_unreadable: bool = False,
    language: str | None = None,
    dry_run: bool = False,
    progress: Callable[[str], None] = lambda _: None,
) -> ImportReport:
    """Raises `Problems`, and then no file has changed."""
    game_folder = open_game_folder(site, game)
    corrections = read_corrections(game_folder.folder).with_flags(as_catalogue, as_rolled, as_text)
    with _seldom_collecting(), TemporaryDirectory() as scratch, ExitStack() as held:
        gathered = gather(paths, Path(scratch).resolve())
        place = cache(lambda path: place_of(site, Path(gathered.shown(path.as_posix()))))
        try:
            read = partial(
                read_all,
                gathered.files,
                partial(read_file, keep_lists=keep_lists, corrections=corrections, company=Company(gathered.files)),
                partial(read_as_before, game_folder, place, keep_lists),
                lambda step: progress(gathered.shown(step)),
                corrections,
            )
            batch = held.enter_context(read_in_its_language(game_folder, language, read))
            batch.unreadable += gathered.unreadable
            if batch.documents and (skip_unreadable or not batch.unreadable):
                progress("Checking")
            edits, found = _sound_edits(
                Edits(game_folder, [], place, overwrite, merge, batch.flat), batch, skip_unreadable
            )
        except Problems as refused:
            raise Problems(map(gathered.shown_problem, refused.problems)) from None
        edits.files |= corrections.files()
        report = _as_shown(_outcome(edits, found, batch), gathered)
    if not dry_run:
        write_all({game_folder.folder / file: content for file, content in edits.files.items()})
    return report


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Nearly all that an import makes is kept, so the collector would only scan it again and again."""
    before = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def _sound_edits(blank: Edits, batch: Batch, skips: bool) -> tuple[Edits, list[Problem]]:
    """With what `check` says of them. A file whose entries cannot be made to pass counts as unreadable."""
    while batch.documents and (skips or not batch.unreadable):
        edits, found, errors = _attempt(blank, batch.documents)
        if not errors:
            return edits, found
        faulty = {error.file for error in errors}
        sound = [document for document in batch.documents if document.file not in faulty]
        is_one_files = 0 < len(sound) < len(batch.documents)
        if not (skips and is_one_files):
            message = "nothing was imported, because the game would not pass `check`"
            raise Problems([*batch.unreadable, *errors, Problem("", 0, message, _SKIP * is_one_files)])
        batch.documents = sound
        batch.unreadable += errors
    if not batch.documents:
        raise Problems(batch.unreadable or batch.passed_over)
    count = counted(len({problem.file for problem in batch.unreadable}), "file")
    raise Problems([*batch.unreadable, Problem("", 0, f"nothing was imported, because {count} cannot be read", _SKIP)])


def _attempt(blank: Edits, documents: list[Document]) -> tuple[Edits, list[Problem], list[Problem]]:
    """The last edits that were tried, all that `check` said of them, and the errors if none would pass."""
    site, game = blank.game_folder.site, blank.game_folder.game
    may_remove = True
    cautions: dict[str, tuple[Caution, str]] = {}
    first_errors: list[Problem] = []
    for _ in range(_ATTEMPTS):
        edits = blank.worked_out(documents, may_remove, cautions)
        found = try_out(site, game, edits.files) if edits.files else []
        if not (errors := new_errors(site, found)):
            return edits, found, []
        first_errors = first_errors or _at_source(edits, errors)
        if edits.removes:
            may_remove = False
        elif not _take_more_care(edits, errors):
            break
    return edits, found, first_errors


def _owners(edits: Edits, errors: list[Problem]) -> dict[Problem, str]:
    """The imported entry in which each fault lies, where it lies in one."""
    owners = {}
    for file, content in edits.files.items():
        inside = [error for error in errors if error.file == shown_path(edits.game_folder.folder / file)]
        sections = parsed(content.decode()).values() if inside else ()
        starts = sorted((key.line, key) for section in sections if isinstance(section, dict) for key in section)
        for error in inside:
            key = next((key for line, key in reversed(starts) if line <= error.line), None)
            if key in edits.identities.origins:
                owners[error] = str(key)
    return owners


def _take_more_care(edits: Edits, errors: list[Problem]) -> bool:
    """Whether a faulty entry has anything left to make inert, as have tables that roll each other for ever."""
    faults = {key: error.message for error, key in _owners(edits, errors).items()}
    levels = {key: edits.cautions.get(key, (Caution.NONE, ""))[0] for key in faults}
    raised = {key: (Caution(level + 1), faults[key]) for key, level in levels.items() if level < Caution.NO_LINKS}
    edits.cautions.update(raised)
    return bool(raised)


def _at_source(edits: Edits, errors: list[Problem]) -> list[Problem]:
    """The lines of a file that was never written would mean nothing."""
    placed = {}
    for error, key in _owners(edits, errors).items():
        document, draft = edits.identities.origins[key]
        placed[error] = Problem(document.file, draft.line or 1, f"in `{draft.name}`, {error.message}", error.fix)
    return [placed.get(error, error) for error in errors]


def _outcome(edits: Edits, found: list[Problem], batch: Batch) -> ImportReport:
    written = [shown_path(edits.game_folder.folder / file) for file in edits.files]
    warnings = [problem for problem in found if problem.warning and problem.file in written]
    if old := sum(not problem.warning for problem in found):
        message = f"the site still has {counted(old, 'error')} from before this import"
        warnings.append(Problem("", 0, message, "run `rulebinder check`", True))
    if all(made.status == "added" for outcome in edits.outcomes for made in outcome.entries):
        warnings += suggestions(edits.documents)
    report = ImportReport(edits.game_folder.game, list(edits.outcomes), written, warnings, batch.unreadable)
    _proofread(edits, report)
    for each in batch.passed_over:
        is_picture = Path(each.file).suffix.lower() in SUFFIXES
        if not (is_picture and _is_shown(Path(each.file), edits)):
            why = "no text shows this picture" if is_picture else each.message
            report.sources.append(FileOutcome(each.file, left_out=[Problem(each.file, 0, "the file", why)]))
    return report


def _is_shown(picture: Path, edits: Edits) -> bool:
    try:
        return picture.stat().st_size <= limits.FILE_SIZE and picture.read_bytes() in edits.pictures
    except OSError:
        return False


def _proofread(edits: Edits, report: ImportReport) -> None:
    """Adds to the report whatever words are in neither it nor the entries."""
    for document, outcome in zip(edits.documents, edits.outcomes, strict=True):
        result = Result(edits.names)
        result.add(
            [document.title, document.credit, *{name for each in document.drafts for name in (each.chapter, each.part)}]
        )
        for draft in document.drafts:
            result.add([draft.name, edits.bodies.get(id(draft), draft.body)])
        sources = {each.path: each.left_out for each in (document, *document.gathered) if each.path.is_file()}
        for proof in proofread(sources, result).values():
            outcome.left_out += proof.left_out
            report.words += proof.checked
            report.lost_words += proof.lost


def _as_shown(report: ImportReport, gathered: Gathered) -> ImportReport:
    def shown(problems: list[Problem]) -> list[Problem]:
        return [*map(gathered.shown_problem, problems)]

    sources = [
        FileOutcome(gathered.shown(each.source), each.entries, shown(each.warnings), shown(each.left_out))
        for each in report.sources
    ]
    return replace(report, sources=sources, skipped=shown(report.skipped))
