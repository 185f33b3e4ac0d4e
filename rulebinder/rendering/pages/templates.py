"""The Jinja templates that pages are made from: the site owner's, then ours. Games' text is only ever their data."""

from pathlib import Path

from jinja2 import BytecodeCache, Environment, FileSystemLoader
from jinja2.bccache import Bucket
from markupsafe import Markup

from rulebinder.rendering.addresses import ROOT
from rulebinder.rendering.assets import TEMPLATES
from rulebinder.rendering.json_text import compact
from rulebinder.rendering.languages import language_attributes
from rulebinder.rendering.wording import average, claimed, counted, from_id, minus, sentence_case, series, setting
from rulebinder.wording import decimal, percent
from rulebinder_core.rules.procedures.questions import QUOTED_VALUE
from rulebinder_core.wording import with_unit

_FILTERS = (average, claimed, counted, decimal, from_id, minus, percent, sentence_case, series, setting, with_unit)


def template_folders(own: Path | None) -> list[Path]:
    return [own, TEMPLATES] if own else [TEMPLATES]


class _Compiled(BytecodeCache):
    """Saves a preview from compiling the templates again at each edit. Jinja notices when one has changed."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


class Templates:
    def __init__(self, own: Path | None = None) -> None:
        self.environment = Environment(
            loader=FileSystemLoader(template_folders(own)),
            autoescape=True,
            bytecode_cache=_COMPILED,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.environment.globals["root"] = ROOT
        self.environment.globals["language_attributes"] = language_attributes
        self.environment.filters.update({each.__name__: each for each in _FILTERS})
        # Unlike `tojson`, the result is escaped like any text and keeps its order.
        self.environment.filters["json"] = compact
        self.environment.filters["unfilled"] = lambda question: QUOTED_VALUE.sub("…", question)

    def render(self, template: str, /, **names: object) -> Markup:
        return Markup(self.environment.get_template(template).render(names))
