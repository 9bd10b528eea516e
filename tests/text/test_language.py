import pytest

from subfit.errors import SubfitError
from subfit.text import language
from subfit.text.language import Detection


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ("de", "de"),
        ("DE-at", "de"),
        ("pt_BR", "pt"),
        ("ger", "de"),
        ("fra", "fr"),
        ("German", "de"),
        ("chinese", "zh"),
        ("zh-Hans", "zh"),
        ("nb", "no"),
        ("iw", "he"),
        ("Hebrew", "he"),
        ("fil", "tl"),
    ],
)
def test_codes_and_names(value, code):
    assert language.parse_target(value) == code


@pytest.mark.parametrize("value", ["", "xx", "qqq", "Elvish", "../de", "d3", "de,fr", "zh-TW", "sr-Latn"])
def test_unknown_or_unwritable_targets_are_refused(value):
    with pytest.raises(SubfitError):
        language.parse_target(value)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("WHO LEFT THE WINDOW OPEN?", "en"),
        ("Wer hat das Fenster geöffnet?\x1b", "de"),
        ("Qui a ouvert la fenêtre ?", "fr"),
        ("¿Quién abrió la ventana?", "es"),
        ("Chi ha aperto la finestra?", "it"),
        ("Wie heeft het raam geopend?", "nl"),
        ("Кто открыл это окно сегодня утром?", "ru"),
        ("誰が窓を開けましたか", "ja"),
        ("Thank you.", "en"),
    ],
)
def test_short_texts_are_detected(text, code):
    assert language.detect(text).code == code


def test_a_hint_decides_only_where_the_text_cannot():
    assert language.detect("Merci.", hint="fr") == Detection("fr", certain=False)
    assert language.detect("Who left the window open last night?", hint="fr") == Detection("en", certain=True)
    assert language.detect("3... 2... 1...") is None


@pytest.mark.parametrize(
    ("setting", "source", "target"),
    [("fr_CA.UTF-8", "en", "fr"), ("fr_FR", "fr", "en"), ("en_GB", "en", "de"), ("C.UTF-8", "es", "en")],
)
def test_default_target(monkeypatch, setting, source, target):
    monkeypatch.setenv("LC_ALL", setting)
    assert language.default_target(source)[0] == target
