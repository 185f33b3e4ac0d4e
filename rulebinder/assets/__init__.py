"""Finds the built browser assets.

A wheel carries them. In a checkout they are built here on demand, so a site never runs a stale core.
The wheel's build hook loads this package on its own: it imports nothing else from Rulebinder.
"""

from pathlib import Path

from .build import build_assets, build_studio
from .tools import PROJECT, AssetError

__all__ = ["AssetError", "browser_folder", "source_folders", "studio_folder"]

_BUILT = Path(__file__).parents[1] / "_assets"
_IN_CHECKOUT = not (_BUILT / "templates").is_dir()


def browser_folder() -> Path:
    """The browser code and precompiled Python that every site publishes."""
    if _IN_CHECKOUT:
        build_assets(_BUILT)
    return _BUILT / "browser"


def studio_folder() -> Path:
    """What only the studio has. Ask for `browser_folder` first."""
    if _IN_CHECKOUT:
        build_studio(_BUILT)
    if not (_BUILT / "studio").is_dir():
        raise AssetError("this copy of Rulebinder came from a studio, and has none itself; remove `studio: true`")
    return _BUILT / "studio"


def source_folders() -> list[Path]:
    """What the assets are built from, for a preview to watch. A wheel has none."""
    return [PROJECT / "overrides"] if _IN_CHECKOUT else []
