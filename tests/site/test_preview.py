import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import urlopen

import pytest


def wait_for(url, text):
    page, deadline = "", time.monotonic() + 90
    while text not in page:
        assert time.monotonic() < deadline, page
        time.sleep(0.05)
        with suppress(OSError), urlopen(url, timeout=60) as answer:
            page = answer.read().decode()
    return page


@pytest.mark.parametrize("command", ["rulebinder", "mkdocs"])
def test_serve_shows_a_typo_over_the_last_good_site_and_recovers(write_site, command):
    site = write_site({"marsh/rules.yaml": "rules:\n  a:\n    text: First words."})
    (site / "docs").mkdir(exist_ok=True)
    rules = site / "rules_data/marsh/rules.yaml"
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = ["--port", str(port)] if command == "rulebinder" else ["--dev-addr", f"127.0.0.1:{port}"]
    url = f"http://127.0.0.1:{port}/marsh/rules/"
    with subprocess.Popen([sys.executable, "-m", command, "serve", *address], cwd=site) as server:
        try:
            assert "livereload" in wait_for(url, "First words.")
            rules.write_text("rules:\n  a:\n    txet: Second words.")
            page = wait_for(url, "rules.yaml:3")
            assert "First words." in page
            rules.write_text("rules:\n  a:\n    text: The third words.")
            assert "rb-build-error" not in wait_for(url, "The third words.")
            if command == "rulebinder":
                home = url.removesuffix("marsh/rules/")
                rules.with_name("more.yaml").write_text("rules:\n  b: A new chapter.")
                wait_for(f"{home}marsh/more/", "A new chapter.")
                rules.write_text("rules:\n  eels:\n    text: The fourth words.")
                for path in ("go/marsh/eels/", "assets/games/marsh.json", "assets/search/index.json"):
                    wait_for(home + path, "eels")
                with pytest.raises(OSError, match="404"):
                    urlopen(f"{home}go/marsh/a/")
        finally:
            server.terminate()
