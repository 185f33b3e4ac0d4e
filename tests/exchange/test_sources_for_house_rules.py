"""What a site publishes for "Make house rules": a game that stands alone, and has no secret."""

from pathlib import Path

from rulebinder.exchange.exporting.to_yaml import Sources
from rulebinder.loading import load_site

ROOT = Path(__file__).parents[2]
SECRETS = """
    # sesame
    x-notes: sesame
    rules:
      open: {text: "Open. [!secret] sesame"}
      shut: {secret: yes, text: sesame}
      inner: {under: shut, text: sesame}
    catalogues:
      gear:
        fields: {curse: {type: text, secret: yes}}
        items: {rope: {price: 1, curse: sesame}, ring: {secret: yes, text: sesame}}
    mechanics:
      pool: {result: "{d8, d10}kh1"}
      trap: {secret: yes, inputs: [sesame], result: sesame}
"""


def republished(site, folder):
    library = load_site(site)
    sources = Sources(site, library, "player")
    files = {path: content for game in library.games for path, content in sources.files(game).items()}
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return library.games, load_site(folder, "gm").games, b"".join(files.values())


def apart_from_its_base(value):
    if isinstance(value, dict):
        return {
            key: apart_from_its_base(each)
            for key, each in value.items()
            if key not in ("extends", "changes", "inherited")
        }
    return (
        [*map(apart_from_its_base, value)]
        if isinstance(value, list)
        else value.strip()
        if isinstance(value, str)
        else value
    )


def test_each_bundled_game_comes_back_the_same(tmp_path):
    original, copied, _ = republished(ROOT, tmp_path)
    assert apart_from_its_base(copied) == apart_from_its_base(original)


def test_no_secret_is_in_it(write_site, tmp_path):
    house = "name: House\nextends: game\nrules:\n  open: {amend: yes, secret: yes, note: sesame}"
    site = write_site(
        {"game/game.yaml": "name: A\ninputs: {sesame: 1}", "game/a.yaml": SECRETS, "house/game.yaml": house}
    )
    original, copied, published = republished(site, tmp_path / "copy")
    assert b"sesame" not in published
    assert b"curse" not in published
    assert apart_from_its_base(copied) == apart_from_its_base(original)
