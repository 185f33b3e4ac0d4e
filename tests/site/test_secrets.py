"""The players' edition is the very site that would be built if the secrets had never been written."""

import re
from pathlib import Path

import yaml

from rulebinder.loading import load_site
from rulebinder.loading.kinds import KINDS

FEN = Path(__file__).parents[1] / "frozen/rules_data/fen"
PUBLIC = "rules: {start: Set out.}\ncatalogues: {shop: {items: {bread: {price: 1}%s}}}"
SECRET_ITEM = ", poison: {secret: yes, price: 9, dose: A drop, tags: [deadly], formerly: [venom]}"
GAME = "name: Fen\noptions: {season: 0}\ncontents: {Open: [start, shop%s]%s}"
AMENDED = "\nrules: {wading: {amend: yes, reason: Darker}, fogs: {remove: yes}, wisps: {secret: yes, reason: New}}"
SINCE_FORMAT_1 = "generators: {rumour: {secret: yes, say: A wisp.}}\ndecks: {fates: {secret: yes, cards: [Ebb, Flood]}}"
SINCE_FORMAT_1 += "\nfights: {brawl: {secret: yes, order: d6}}\nencounters: {theft: {secret: yes, foes: [shop.bread]}}"


def made_secret(name):
    tree = yaml.compose((FEN / name).read_text(encoding="utf-8"))
    [secret] = yaml.compose("secret: yes").value
    for key, section in tree.value:
        for place, (id, entry) in enumerate(section.value if key.value != "x-described" else ()):
            pairs = entry.value if isinstance(entry, yaml.MappingNode) else [(yaml.compose("text"), entry)]
            section.value[place] = id, yaml.MappingNode("tag:yaml.org,2002:map", [*pairs, secret])
    return yaml.serialize(tree, allow_unicode=True, width=9999).encode()


def test_a_secret_of_any_kind_leaves_no_trace(write_site, run_cli):
    def built(files):
        site = write_site(files)
        done = run_cli("build", "--site", site)
        assert done.code == 0, done.err
        return site, {
            str(file.relative_to(site)): hash(file.read_bytes()) for file in site.glob("site/**/*") if file.is_file()
        }

    night = "name: Night\nextends: fen"
    _, without = built({"fen/game.yaml": GAME % ("", ""), "fen/open.yaml": PUBLIC % "", "night/game.yaml": night})
    site, with_secrets = built(
        {
            "fen/game.yaml": GAME % (", weather", ", Hidden: [wading]"),
            "fen/open.yaml": PUBLIC % SECRET_ITEM,
            "fen/map.svg": (FEN / "map.svg").read_bytes(),
            "fen/later.yaml": SINCE_FORMAT_1,
            "night/game.yaml": night + AMENDED,
            **{f"fen/{name}": made_secret(name) for name in ("rules.yaml", "people.yaml")},
        }
    )
    assert with_secrets == without
    listed = run_cli("list", "--json", "--edition", "gm", "--site", site).json
    assert {entry["kind"] for entry in listed} >= {kind.name for kind in KINDS}


PASSAGES = """
rules:
  start:
    text: |
      Set out.<

      > [!secret] The truth
      > See [[plot]], and ![a map](map.svg).>

      Go on.<
    note: "[!secret] Or not.">
  plot: {secret: yes, text: A plot.}
tables:
  omens:
    rows:
      - "A heron.< [!secret] It spies for [[roll:d4]] days.>"
      - "2d6< [!secret] or none>"
catalogues:
  shop:
    items:
      ring: {price: "5< [!secret] worth 50>"<, curse: "[!secret] Sleep">}
procedures:
  camp:
    steps:
      - say: "You sleep.< [!secret] They come.>"
"""
NIGHT = """
name: Night
extends: fen
text: "Dark.< [!secret] Very.>"<
rules: {start: {amend: yes, reason: Darker, note: "[!secret] Never."}}>
"""


def test_a_secret_passage_leaves_no_trace(write_site, run_cli):
    def built(kept):
        files = {"fen/open.yaml": PASSAGES, "night/game.yaml": NIGHT}
        files = {name: re.sub(r"(?s)<(.*?\S)>", kept, text) for name, text in files.items()}
        site = write_site(files | {"fen/map.svg": (FEN / "map.svg").read_bytes()})
        done = run_cli("build", "--site", site)
        assert done.code == 0, done.err
        assert ("It spies" in str(load_site(site, "gm").games)) == bool(kept)
        return {
            str(file.relative_to(site)): hash(file.read_bytes()) for file in site.glob("site/**/*") if file.is_file()
        }

    assert built(r"\1") == built("")
