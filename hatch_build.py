"""The wheel's build hook: adds the theme's templates and the browser assets, built afresh."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BrowserAssetsHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = TemporaryDirectory()
        # An editable install builds its assets when a site needs them, and again whenever they are stale.
        if version == "editable":
            return
        # As a package of its own, because importing `rulebinder` needs dependencies that a build does not have.
        sys.path.append(str(Path(self.root, "rulebinder")))
        built = Path(self._folder.name)
        import_module("assets.build").build_assets(built)
        import_module("assets.build").build_studio(built)
        self.app.display_info(f"Bytecode compiled by {import_module('assets.bytecode').compiler()}")
        build_data["force_include"] |= {
            str(built / "browser"): "rulebinder/_assets/browser",
            str(built / "studio"): "rulebinder/_assets/studio",
            str(Path(self.root, "overrides", "templates")): "rulebinder/_assets/templates",
        }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
