"""The list of files that a device keeps."""

import hashlib
import json

import pytest

from rulebinder.rendering.files.offline import make_offline


@pytest.fixture
def listing(tmp_path):
    def make(files, **options):
        for name, text in {"assets/rulebinder/service-worker.js": "// worker", **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        make_offline(tmp_path, name="Marsh", **options)
        return json.loads((tmp_path / "offline.json").read_bytes())

    return make


def test_each_file_is_listed_with_its_hash_and_size(listing):
    files = listing({"épée/index.html": "é"})["files"]
    assert files["épée/index.html"] == [hashlib.sha256("é".encode()).hexdigest()[:16], 2]


def test_files_that_a_host_does_not_serve_are_left_out(listing):
    names = ["CNAME", ".nojekyll", "art/.DS_Store", "_redirects", "404.html", "a.js.map", "sitemap.xml", "dungeon.map"]
    assert set(listing(dict.fromkeys(names, ""))["files"]) == {"sitemap.xml", "dungeon.map", "manifest.webmanifest"}


def test_the_version_changes_only_with_the_files(listing):
    first = listing({"index.html": "one"})["version"]
    assert listing({})["version"] == first
    assert listing({"index.html": "two"})["version"] != first


def test_permanent_addresses_are_packed_and_a_new_one_changes_one_pack(listing, tmp_path):
    pages = {f"go/marsh/rule-{number}/index.html": f"Rule {number}" for number in range(1000)}
    before = listing(pages)
    packs = [json.loads((tmp_path / pack).read_bytes()) for _, pack in before["packs"]]
    assert {path: text for pack in packs for path, text in pack.items()} == pages
    assert [first for first, _ in before["packs"]] == sorted(min(pack) for pack in packs)
    assert 3 < len(before["files"]) < 20

    after = listing({"go/marsh/rule-1a/index.html": "New"})
    assert len([path for path, file in after["files"].items() if before["files"].get(path) != file]) == 1


def test_a_preview_lists_nothing(listing):
    assert listing({"index.html": ""}, preview=True) == {"preview": True}


def test_each_game_lists_its_own_files_and_the_rules_that_it_rolls_on(listing):
    index = {
        "places": [["marsh", "", ""], ["hills", "", ""], ["", "", ""]],
        "place": [0, 0, 1, 2],
        "copies": {"1": [1]},
        "textFiles": [[0, "text-a.json"], [1, "text-b.json"], [2, "text-c.json"]],
    }
    made = listing(
        {
            "assets/games.json": '[{"id": "hills", "name": "Hills"}, {"id": "marsh", "name": "Marsh"}]',
            "assets/games/hills.json": '{"needs": []}',
            "assets/games/marsh.json": '{"needs": ["hills"]}',
            "assets/search/index.json": json.dumps(index),
            "index.html": '<img src="assets/pictures/logo.png">',
            "marsh/index.html": '<img src="../assets/pictures/map.png"><img src="../assets/pictures/logo.png">',
            **dict.fromkeys(["assets/pictures/map.png", "assets/pictures/logo.png", "assets/pages/hills/0.json"], ""),
            **dict.fromkeys([f"assets/search/text-{name}.json" for name in "abc"], ""),
            **dict.fromkeys(["go/hills/wind/index.html", "go/marsh/fog/index.html"], ""),
        }
    )
    (_, hills_pack), (_, marsh_pack) = made["packs"]
    hills, marsh = (set(game["files"]) for game in made["games"])
    both = {"assets/games/hills.json", "assets/search/text-b.json"}
    assert hills == {*both, hills_pack, "assets/pages/hills/0.json"}
    own = {"assets/games/marsh.json", "assets/search/text-a.json", "assets/pictures/map.png", "marsh/index.html"}
    assert marsh == {*both, *own, marsh_pack}
    # The scripts of an earlier release read only this, and save the whole site.
    assert hills | marsh < made["files"].keys()
