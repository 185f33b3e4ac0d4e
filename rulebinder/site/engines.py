"""Builds a site folder with MkDocs or with Zensical."""

import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

import yaml
from jinja2 import TemplateError
from mkdocs.commands.build import build as run_mkdocs
from mkdocs.config import load_config
from mkdocs.exceptions import Abort, ConfigurationError
from mkdocs.utils.yaml import yaml_load

from rulebinder.plugin import RulebinderPlugin
from rulebinder.problems import Problem, Problems, refusal
from rulebinder.rendering.files.finish import NO_ADDRESS
from rulebinder.rendering.pages.templates import template_folders
from rulebinder.rendering.settings import Settings, named, read_settings
from rulebinder.site.job import MARKDOWN_EXTENSION, PAGE_EXTENSIONS, Job, Request, with_games
from rulebinder.site.licences import ZENSICAL

CONFIG = "mkdocs.yml"
Config: TypeAlias = dict[str, Any]
"""A mapping from mkdocs.yml. The site engine checks what it holds."""


def read_config(folder: Path) -> Config:
    """mkdocs.yml as it is written."""
    try:
        with (folder / CONFIG).open("rb") as file:
            config: object = yaml_load(file)
    except ConfigurationError as error:
        mark = getattr(error.__context__, "problem_mark", None)
        fault = getattr(error.__context__, "problem", None) or error.message
        fix = "check the indentation, and put quotes around a value that has a colon in it"
        raise Problems([Problem(CONFIG, mark.line + 1 if mark else 1, fault, fix)]) from None
    except TypeError:
        config = None
    if not isinstance(config, dict) or not config.get("site_name"):
        raise Problems([Problem(CONFIG, 1, "the site has no name", "add a line such as `site_name: Our Rules`")])
    return config


def written_settings(folder: Path) -> Settings:
    """The settings for a build that MkDocs has no part in."""
    written = read_config(folder)
    options = named(written.get("plugins")).get("rulebinder", {})
    return read_settings(folder.resolve() / CONFIG, written, options, _theme(written).get("name", "material"))


def _theme(written: Config) -> Config:
    theme = written.get("theme") or "mkdocs"
    return dict(theme) if isinstance(theme, dict) else {"name": theme}


def build_with_mkdocs(folder: Path, out: Path, request: Request) -> None:
    written = read_config(folder)
    plugins = named(written.get("plugins"))
    plugins.setdefault("rulebinder", {})
    folder, out = folder.resolve(), out.resolve()
    # Markdown extensions such as snippets look for their files from the working folder.
    with chdir(folder), _engine_errors(), TemporaryDirectory() as no_pages:
        # A site need not have pages of its own, but MkDocs needs a folder of them.
        docs = None if "docs_dir" in written or (folder / "docs").is_dir() else no_pages
        config = load_config(str(folder / CONFIG), site_dir=str(out), docs_dir=docs, plugins=plugins)
        plugin = config.plugins["rulebinder"]
        assert isinstance(plugin, RulebinderPlugin)
        config.plugins.on_startup(command="build", dirty=False)
        plugin.request = request
        try:
            run_mkdocs(config)
        finally:
            plugin.request = None
            config.plugins.on_shutdown()


def build_with_zensical(folder: Path, out: Path, request: Request) -> None:
    """Zensical runs no plugins, so it is given a copy of the site's pages with our stand-ins among them."""
    if find_spec("zensical") is None:
        raise refusal("Zensical is not installed", "install `rulebinder[zensical]` with pip")
    written = read_config(folder)
    plugins = named(written.get("plugins"))
    plugins.pop("rulebinder", None)
    job = Job(written_settings(folder), out, request)
    project = job.output.draft.with_name("zensical")
    try:
        _write_project(project, job, written | {"plugins": plugins, "theme": _theme(written)})
        command = [sys.executable, "-m", "zensical", "build", "--config-file", str(project / CONFIG)]
        env = os.environ | {"NO_COLOR": "1", "PYTHONIOENCODING": "utf-8"}
        run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", env=env)
        if run.returncode:
            raise Problems([Problem(CONFIG, 0, f"Zensical could not build the site:\n{run.stdout}{run.stderr}")])
        job.output.draft.rmdir()
        (project / "site").rename(job.output.draft)
        with _engine_errors():
            job.complete(ZENSICAL)
    finally:
        job.output.discard()


def _write_project(project: Path, job: Job, config: Config) -> None:
    site, settings = job.site, job.site.settings
    if settings.docs.is_dir():
        shutil.copytree(settings.docs, project / "docs")
    for path, text in site.stand_ins().items():
        (project / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
        (project / "docs" / path).write_text(text, encoding="utf-8")
    extensions: Config = named(config.get("markdown_extensions")) | {MARKDOWN_EXTENSION: {}}
    if settings.guest:
        theme = {"variant": "classic"} | config["theme"]
        if theme.get("custom_dir"):
            shutil.copytree(settings.folder / theme["custom_dir"], project / "theme")
            theme["custom_dir"] = "theme"
    else:
        for templates in reversed(template_folders(settings.templates)):
            if (templates / "theme").is_dir():
                shutil.copytree(templates / "theme", project / "theme", dirs_exist_ok=True)
        theme = settings.theme() | {"name": "material", "variant": "classic", "custom_dir": "theme"}
        extensions = {name: {} for name in PAGE_EXTENSIONS} | extensions
    config["plugins"]["search"] = {"enabled": False}
    unlisted = [f"/{site.source_path(page)}" for page in site.pages if not site.is_listed(page)]
    config |= {
        "docs_dir": "docs",
        "site_dir": "site",
        "site_url": settings.url or NO_ADDRESS,
        "theme": theme,
        "nav": with_games(config.get("nav"), site),
        "not_in_nav": "\n".join([config.get("not_in_nav") or "", *unlisted]),
        "markdown_extensions": [{name: options} for name, options in extensions.items()],
        "watch": [],
    }
    (project / CONFIG).write_text(yaml.dump(config, sort_keys=False), encoding="utf-8")


class _Messages(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.errors: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.ERROR:
            self.errors.append(record.getMessage())
        else:
            print(f"warning: {record.getMessage()}", file=sys.stderr)


@contextmanager
def _engine_errors() -> Iterator[None]:
    """MkDocs logs what is wrong and then raises an error that does not say."""
    messages, logger = _Messages(), logging.getLogger("mkdocs")
    logger.addHandler(messages)
    try:
        yield
    except (Abort, ConfigurationError) as error:
        raise Problems(Problem(CONFIG, 0, message) for message in messages.errors or [error.message]) from None
    except TemplateError as error:
        file, line = getattr(error, "filename", None) or CONFIG, getattr(error, "lineno", 0)
        raise Problems([Problem(file, line, f"a template is at fault: {error.message}")]) from None
    finally:
        logger.removeHandler(messages)
