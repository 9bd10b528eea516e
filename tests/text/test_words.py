import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.text.words import tokenize


@pytest.mark.parametrize(
    ("lang", "text", "tokens"),
    [
        ("en", "Dr. Ames didn't pay $1,284.50 -- ever...", "Dr.|Ames|didn't|pay|$|1,284.50|--|ever|..."),
        ("en", "A well-known U.S. site, example.org.", "A|well-known|U.S.|site|,|example.org|."),
        ("fr", "Qu’a dit l'homme aujourd'hui ?", "Qu’|a|dit|l'|homme|aujourd'hui|?"),
        ("de", "Ein- und Ausgang", "Ein-|und|Ausgang"),
    ],
)
def test_tokens(lang, text, tokens):
    assert "|".join(token.text for token in tokenize(text, lang)) == tokens


@given(st.text(st.sampled_from("al' .,-1é中\"’"), max_size=30), st.sampled_from(["en", "fr"]))
def test_tokens_cover_all_but_the_spaces(text, lang):
    tokens = tokenize(text, lang)
    assert "".join(text[token.start : token.end] for token in tokens) == text.replace(" ", "")
