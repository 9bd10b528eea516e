import pytest
import textstat

from subfit.report.readability import dale_chall, flesch


@pytest.mark.parametrize(
    "text",
    [
        "The dog ran to the old barn. It was not there for long.",
        "Zorblatt's remarkable contraption isn't well-behaved! It cost $1,200 in Aalborg... Why's that so?",
    ],
)
def test_english_figures_are_textstats(text):
    assert flesch(text, "en") == round(textstat.flesch_reading_ease(text), 1)
    assert dale_chall(text, "en") == round(textstat.dale_chall_readability_score(text), 1)


def test_each_formula_keeps_to_its_languages():
    text = "Der Hund lief in den Hof."
    assert flesch(text, "de") == 180 - 6 - 58.5
    assert [dale_chall(text, "de"), flesch(text, "ro"), flesch(text, None)] == [None] * 3


@pytest.mark.parametrize("text", ["", "♪ ...", "and on " * 200])
def test_no_figure_without_sentences(text):
    assert [flesch(text, "en"), dale_chall(text, "en")] == [None, None]
