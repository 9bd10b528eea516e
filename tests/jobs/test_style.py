import pytest

from subfit.errors import SubfitError
from subfit.jobs.profile import shipped
from subfit.jobs.style import Style
from subfit.subtitles.limits import Limits


def own(tmp_path, text, **options):
    (tmp_path / "client.toml").write_text(text, encoding="utf-8-sig")
    return Style(str(tmp_path / "client.toml"), **options)


def test_without_a_profile_only_the_speed_is_limited():
    assert Style().binding(None) == Limits(17)


@pytest.mark.parametrize(
    ("profile", "lang", "figures"),
    [
        ("netflix", "en", (20, 42, "-", 83)),
        ("netflix", "fr", (17, 42, "- ", 83)),
        ("netflix", "pt", (17, 42, None, 83)),
        ("netflix-children", "de", (13, 42, "-", 83)),
        ("netflix-children", "ja", (4, 13, None, 83)),
        ("netflix-children", "zh", (7, 16, "-", 83)),
        ("ted", "de", (21, 42, None, None)),
        ("ard", "de", (15, 37, None, 40)),
        ("bbc", "en", (None, 37, None, 1000)),
    ],
)
def test_shipped_figures(profile, lang, figures):
    limits = Style(profile).binding(lang)
    assert profile in shipped()
    assert (limits.cps, limits.line_length, limits.dash, limits.min_gap_ms) == figures


def test_options_override_a_profile():
    limits = Style("netflix", cps=6, max_lines=1, fps=29.97).limits("ja")
    assert (limits.cps, limits.line_length, limits.max_lines, limits.min_gap_ms) == (6, 13, 1, 66)
    assert Style("bbc", cps=12).binding("zh").in_force == ("cps", "line-length", "max-lines", "gap")


def test_a_users_profile_builds_on_a_shipped_one(tmp_path):
    style = own(tmp_path, 'base = "netflix"\nmin_gap_ms = 120\n[languages.German]\nwpm = 150')
    german = style.limits("de")
    assert (german.cps, german.wpm, german.dash, german.min_gap_ms) == (None, 150, "-", 120)
    assert (style.limits("en").cps, style.name, style.assumed_fps("de")) == (20, "client.toml", None)


def test_a_profile_that_differs_by_language_needs_one():
    with pytest.raises(SubfitError, match="--lang"):
        Style("netflix").binding(None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("speed = 3", "speed is not a setting"),
        ('cps = "17"', "give a number"),
        ("cps = nan", "give a number"),
        ("max_lines = true", "give a whole number"),
        ("cps = 17\nwpm = 160", "keep one"),
        ("counting = []", "one of graphemes"),
        ('dash = "<i>"', "a hyphen or dash"),
        ('base = "client.toml"', "give one of"),
        ("languages = 3", "a table for each"),
        ("[languages.elvish]", "not a known language"),
        ("cps 17", "line 1"),
        pytest.param("#" * 200_000, "larger than", id="huge"),
    ],
)
def test_a_bad_profile_is_refused_with_its_fault(tmp_path, text, message):
    with pytest.raises(SubfitError, match=rf"client\.toml.*{message}"):
        own(tmp_path, text)
