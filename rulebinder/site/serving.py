"""Runs MkDocs' live-reloading server over our own build, so that even a site that starts out broken is served."""

import signal
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.livereload import LiveReloadServer

from rulebinder import assets
from rulebinder.problems import Problems, refusal
from rulebinder.rendering.settings import named
from rulebinder.site.engines import CONFIG, build_with_mkdocs, read_config
from rulebinder.site.job import Request
from rulebinder.site.live import LiveSite
from rulebinder.site.preview import Preview

_LOOK_EVERY_SECONDS = 0.2


class _Server(LiveReloadServer):
    def server_activate(self) -> None:
        super().server_activate()
        print(f"Serving at {self.url} (Ctrl+C stops it).", flush=True)


def serve(folder: Path, host: str, port: int, edition: str) -> None:
    # Being told to stop should clear the temporary site away too, since it may be the GM's edition.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with TemporaryDirectory(prefix="rulebinder-") as scratch:
        out = Path(scratch) / "site"
        out.mkdir()

        live = LiveSite(out, edition)
        built_from: object = None

        def build() -> None:
            nonlocal built_from
            print("Building…", flush=True)
            sources = _stamps([*_other_sources(folder), *assets.source_folders()])
            with live.lock:
                if sources != built_from or not live.reload():
                    built_from = None
                    # Or what was written on request would be taken for the author's own files, and kept.
                    (out / ".rulebinder").write_bytes(b"")
                    build_with_mkdocs(folder, out, Request(edition, preview=True, live=live))
                    built_from = sources
            print("Built.", flush=True)

        server = _Server(build, host, port, str(out), polling_interval=_LOOK_EVERY_SECONDS)
        server.error_handler = lambda code: page.read_bytes() if (page := out / f"{code}.html").is_file() else None
        preview = Preview(server, live.prepare)
        preview.watch(folder)
        for path in _other_sources(folder):
            server.watch(str(path))
        try:
            preview.rebuild()
            server.serve()  # type: ignore[no-untyped-call]
        except KeyboardInterrupt:
            pass
        except OSError as error:
            fault = f"cannot listen at {host}:{port} ({error.strerror})"
            raise refusal(fault, f"choose another port, such as --port {port + 1}") from None
        finally:
            server.shutdown()


def _stamps(sources: list[Path]) -> dict[Path, int]:
    files = (file for source in sources for file in (source, *source.rglob("*")))
    return {file: file.stat().st_mtime_ns for file in files if file.is_file()}


def _other_sources(folder: Path) -> list[Path]:
    names = [CONFIG, "docs"]
    # A broken mkdocs.yml is reported by the build, and watched until it is mended.
    with suppress(Problems):
        config = read_config(folder)
        theme, options = config.get("theme"), named(config.get("plugins")).get("rulebinder")
        names += [config.get("docs_dir", ""), *(config.get("watch") or ())]
        names += [theme.get("custom_dir", "")] if isinstance(theme, dict) else []
        names += [options.get("templates", "")] if isinstance(options, dict) else []
    return [folder / str(name) for name in names if name and (folder / str(name)).exists()]
