import pytest
import yaml

from rulebinder.problems import Problems
from rulebinder.rendering.settings import contrast, read_settings


def settings(tmp_path, option):
    file = tmp_path / "mkdocs.yml"
    file.write_text(f"site_name: x\nplugins:\n  - rulebinder:\n      {option}\n")
    config = yaml.safe_load(file.read_text())
    return read_settings(file, config, config["plugins"][0]["rulebinder"], "mkdocs")


@pytest.mark.parametrize("colour", ["#ff0", "#000000", "#ffffff", "#1d5c63"])
def test_any_colour_is_made_readable(tmp_path, colour):
    light, dark = settings(tmp_path, f'color: "{colour}"').accents()
    assert contrast(light, "#faf6ee") >= 4.5
    assert contrast(dark, "#25211e") >= 4.5


def test_a_readable_colour_is_kept(tmp_path):
    assert settings(tmp_path, 'colour: "#1d5c63"').accents()[0] == "#1d5c63"


@pytest.mark.parametrize(("page", "address"), [("aid/to play.md", "aid/to%20play/"), ("aid/README.md", "aid/")])
def test_the_help_page_is_named_by_its_file(tmp_path, page, address):
    (tmp_path / "docs/aid").mkdir(parents=True)
    (tmp_path / "docs" / page).touch()
    assert settings(tmp_path, f"help: {page}").help == address


@pytest.mark.parametrize(
    ("option", "fix"),
    [
        ("colour: #1d5c63", "in quotes"),
        ("lgoo: a.png", "did you mean `logo`"),
        ("logo: a.png", "put it in the folder `docs`"),
        ("templates: mine", "make it beside"),
        ("help: playing.md", "name a `.md` file"),
    ],
)
def test_a_wrong_option_is_placed_and_explained(tmp_path, option, fix):
    with pytest.raises(Problems, match=f"^mkdocs.yml:4: .*{fix}"):
        settings(tmp_path, option)
