"""How a site's publishing workflow gets the same Rulebinder that made the site.

Rulebinder is not on PyPI, where anyone could take its name. So the workflow installs it from the address that it was
installed from here, if the host can reach that, and otherwise from a wheel that is kept in the site.
"""

import json
import shlex
import shutil
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from rulebinder.shell import command_line

_VENDOR = "vendor"
FROM_VENDOR = f"{_VENDOR}/rulebinder-*.whl"


@dataclass(frozen=True)
class Origin:
    install: str
    """What follows `pip install`."""
    local: Path | None = None
    """The wheel or the source folder on this computer."""

    def settle(self, site: Path) -> str:
        """Put the wheel in the site if one is needed and at hand. Otherwise say how to."""
        if self.install != FROM_VENDOR:
            return ""
        if self.local and self.local.suffix == ".whl" and self.local.is_file():
            (site / _VENDOR).mkdir(exist_ok=True)
            shutil.copyfile(self.local, site / _VENDOR / self.local.name)
            return ""
        advice = f"Before you publish with GitHub Pages, put Rulebinder's .whl file in {site / _VENDOR}"
        if self.local and self.local.is_dir():
            return f"{advice}:\n\n  {command_line('pip', 'wheel', '--no-deps', '-w', _VENDOR, self.local)}"
        return f"{advice}."


def find_origin() -> Origin:
    return read_origin(distribution("rulebinder").read_text("direct_url.json"))


def read_origin(record: str | None) -> Origin:
    """`record` is what the installer noted of where the package came from (PEP 610)."""
    noted = json.loads(record or "{}")
    address = urlsplit(noted.get("url", ""))
    if address.scheme == "https":
        # A site's repository may be public, so a name or a token in the address stays behind.
        url = address._replace(netloc=address.netloc.rpartition("@")[2], query="").geturl()
        if vcs := noted.get("vcs_info"):
            url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
        return Origin(shlex.quote(f"rulebinder @ {url}"))
    return Origin(FROM_VENDOR, Path(url2pathname(address.path)) if address.scheme == "file" else None)
