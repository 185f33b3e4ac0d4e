"""Live preview that outlasts a mistake: the last good site stays up, with the error over each page."""

import sys
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from mkdocs.livereload import LiveReloadServer

from rulebinder import assets
from rulebinder.problems import Problem, Problems
from rulebinder.rendering.pages.templates import Templates

_NOTHING_YET = "<!doctype html><html lang=en><meta charset=utf-8><title>Not built yet</title><body></body></html>"


class Preview:
    """Takes over a server's builds and answers."""

    def __init__(self, server: LiveReloadServer, prepare: Callable[[str], list[Problem]] = lambda path: []) -> None:
        """`prepare` may write a file just before it is served, and gives any faults that it finds."""
        self._prepare = prepare
        self._server = server
        self._build = server.builder
        self._errors: list[str] = []
        self._builds = 0
        server.builder = self.rebuild
        server.set_app(self._answer)

    def watch(self, folder: Path) -> None:
        for path in (folder / "rules_data", *assets.source_folders()):
            if path.is_dir():
                self._server.watch(str(path))

    def rebuild(self) -> None:
        try:
            self._build()
            self._errors = []
        except Exception as error:
            # Whatever went wrong, the server must go on to the reload, or every open page waits for ever.
            self._errors = _describe(error)
            expected = isinstance(error, Problems | assets.AssetError)
            if not isinstance(error, SystemExit):
                print("\n".join(self._errors) if expected else traceback.format_exc(), file=sys.stderr, flush=True)
            home = Path(self._server.root) / "index.html"
            if not home.exists():
                home.write_text(_NOTHING_YET, encoding="utf-8")
                (home.parent / ".rulebinder").touch()
        self._builds += 1

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        heads: list[tuple[str, list[tuple[str, str]]]] = []
        builds = None
        # The server holds a request back during a build, after which the file must be prepared again.
        while builds != self._builds:
            builds = self._builds
            late = self._prepare(environ["PATH_INFO"].encode("latin-1").decode(errors="ignore").lstrip("/"))
            answer = self._server.serve_request(environ, lambda status, headers: heads.append((status, headers)))
            body = b"".join(answer)
            getattr(answer, "close", lambda: None)()
        (status, headers), errors = heads[-1], self._errors or [*map(str, sorted(set(late)))]
        if errors and ("Content-Type", "text/html") in headers:
            notice = Templates().render("build-error.html", errors=errors).encode()
            before, end, after = body.rpartition(b"</body>")
            body = before + notice + end + after
        headers = [header for header in headers if header[0] != "Content-Length"]
        start_response(status, [*headers, ("Content-Length", str(len(body))), ("Cache-Control", "no-store")])
        return [body]


def _describe(error: BaseException) -> list[str]:
    """MkDocs wraps our problems in errors of its own."""
    cause: BaseException | None = error
    while cause and not isinstance(cause, Problems | assets.AssetError):
        cause = cause.__cause__ or cause.__context__
    return str(cause or error).splitlines() or [type(error).__name__]
