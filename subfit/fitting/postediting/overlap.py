"""What a draft's sentence and a new translation have in common, so that one can lend the other a word."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from subfit.text.function_words import function_words
from subfit.text.words import Token

_STEM_LETTERS = 4


def partners(tokens: Sequence[Token], others: Sequence[Token]) -> dict[int, int]:
    """For a token, the place among the others of the same word, whatever its ending."""
    stems, other_stems = ([token.key[:_STEM_LETTERS] for token in some] for some in (tokens, others))
    blocks = SequenceMatcher(None, stems, other_stems, autojunk=False).get_matching_blocks()
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}


def content(tokens: Sequence[Token], lang: str) -> set[str]:
    """The stems of the words that carry meaning."""
    small = function_words(lang).every
    return {t.key[:_STEM_LETTERS] for t in tokens if len(t.key) > 3 and t.is_word and t.key not in small}


def clause(tokens: Sequence[Token], at: int) -> Sequence[Token]:
    """The words around a place, up to the next punctuation."""
    start = next((i + 1 for i in reversed(range(at)) if not tokens[i].is_word), 0)
    return tokens[start : next((i for i in range(at, len(tokens)) if not tokens[i].is_word), len(tokens))]
