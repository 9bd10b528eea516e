"""What it costs to end a cue or a line after a word."""

from collections.abc import Sequence
from itertools import pairwise

import regex

from subfit.text.function_words import FunctionWords, function_words
from subfit.text.wording import Wording, base_language, core, has_wide

CLAUSE = 0.0
BEFORE_CONJUNCTION = 0.2
PHRASE = 0.3
PLAIN = 0.6
LEANING = 0.9
BOUND = 1.2

_PUNCTUATED = regex.compile(r"[,.;:!?…–—)\]»。、，！？：；؟،؛-][\"'”’»」』） ]*$")
_HIRAGANA = regex.compile(r"\p{Hiragana}")
_ENDS_INFLECTION = regex.compile(r"(?![おご])\p{Hiragana}$")  # those two are prefixes


def break_costs(wording: Wording, lang: str) -> list[float]:
    """The cost of each gap between words: the wording's own, backed up by the word lists."""
    guesses = guess_break_costs(wording.words, lang)
    if wording.break_costs is None:
        return guesses
    given = wording.break_costs[: len(guesses)]
    return [
        max(cost, guess) if guess == BOUND else min(cost, PHRASE) if guess == CLAUSE else cost
        for cost, guess in zip(given, guesses, strict=True)
    ]


def guess_break_costs(words: Sequence[str], lang: str) -> list[float]:
    """The cost of each gap between words, from punctuation and word lists alone."""
    lists = function_words(lang)
    capitals_mark_names = base_language(lang) != "de"
    return [_guess(before, after, lists, capitals_mark_names) for before, after in pairwise(words)]


def _guess(before: str, after: str, lists: FunctionWords, capitals_mark_names: bool) -> float:
    last, first = core(before).lower(), core(after).lower()
    if not before[-1].isalnum() and _PUNCTUATED.search(before):
        return BOUND if before.endswith(".") and last in lists.titles else CLAUSE
    if last in lists.determiners:
        return BOUND
    if has_wide(after) and (first in lists.enders or _HIRAGANA.match(after)):
        return LEANING  # a particle or an ending
    if last in lists.enders or _ENDS_INFLECTION.search(before):
        return PHRASE
    ends_clause = last in lists.finals and first in lists.conjunctions  # "we went in | and sat down"
    if (last in lists.every and not ends_clause) or last.isdigit():
        return LEANING
    if capitals_mark_names and before.istitle() and after.istitle() and first not in lists.every:
        return LEANING
    if first in lists.conjunctions:
        return BEFORE_CONJUNCTION
    return PHRASE if first in lists.prepositions or first in lists.determiners else PLAIN
