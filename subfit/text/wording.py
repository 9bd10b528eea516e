"""A sentence's text as the words that can be spread over cues and lines."""

from dataclasses import dataclass
from functools import cached_property

import regex

_UNSPACED_LANGUAGES = ("zh", "ja", "yue")
_IDEOGRAPH = r"\p{Han}\p{Hiragana}\p{Katakana}ー"
_WIDE = regex.compile(rf"[{_IDEOGRAPH}\u3000-\u303f\uff01-\uff60]")
_OPENING = r"«‹¿¡„‚(\[（「『【《〈"
_CLOSING = r"?!:;.,…»›)\]%–—\-؟،。、，！？：；）」』】》〉"
_CHUNK = regex.compile(r"\S+")
_ONLY_OPENING = regex.compile(rf"[{_OPENING}“]+")
_OPENING_OR_DOTS = regex.compile(rf"[{_OPENING}“]+|\.{{2,}}|…+")
_ONLY_CLOSING = regex.compile(rf"[{_CLOSING}”][{_CLOSING}”\"]*")
# No line may start with a small kana or closing punctuation, or end with an opening bracket.
_UNIT = regex.compile(
    rf"""[{_OPENING}“‘]*
    (?: [\p{{Katakana}}ー]+ | [{_IDEOGRAPH}][々ぁぃぅぇぉっゃゅょんー]*
      | [^{_IDEOGRAPH}{_OPENING}“‘。、，！？：；]+ | . )
    [{_CLOSING}”’・\p{{M}}]*""",
    regex.VERBOSE,
)
_CORE = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?")


@dataclass(frozen=True)
class Wording:
    """A sentence's new text. Both tuples are indexed by `split_words(text)`."""

    text: str
    break_costs: tuple[float, ...] | None = None  # after each word: 0 clause, 0.3 phrase, 1 or more avoid
    origins: tuple[int | None, ...] | None = None  # the source word that each word comes from

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(split_words(self.text))

    @cached_property
    def joints(self) -> tuple[str, ...]:
        """What stands before each word: a space, or nothing."""
        spans = word_spans(self.text)
        return tuple(" " if i and start > spans[i - 1][1] else "" for i, (start, _) in enumerate(spans))


def split_words(text: str) -> list[str]:
    """The pieces between which a cue or a line may end.

    Punctuation that stands alone stays with its word ("Quoi ?"). Chinese and Japanese come apart
    into single characters, except for runs of katakana or of other scripts.
    """
    return [" ".join(text[start:end].split()) for start, end in word_spans(text)]


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where in `text` each of `split_words(text)` starts and ends."""
    spans: list[tuple[int, int]] = []
    is_open = False
    for start, end in _units(text):
        is_mark = not text[start].isalnum()
        if spans and (is_open or (is_mark and _ONLY_CLOSING.fullmatch(text, start, end))):
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
        opening = _ONLY_OPENING if start else _OPENING_OR_DOTS
        is_open = is_mark and bool(opening.fullmatch(text, start, end))
    return spans


def core_span(word: str) -> tuple[int, int]:
    """Where the word is without the punctuation around it."""
    match = None if word.isalnum() else _CORE.search(word)
    return match.span() if match else (0, len(word))


def core(word: str) -> str:
    start, end = core_span(word)
    return word[start:end]


def has_wide(text: str) -> bool:
    """Whether the text holds Chinese or Japanese characters."""
    return not text.isascii() and bool(_WIDE.search(text))


def has_letters(text: str) -> bool:
    return any(char.isalpha() for char in text)


def base_language(lang: str) -> str:
    return lang.replace("_", "-").partition("-")[0].lower()


def is_spaced(lang: str) -> bool:
    """Whether the language writes spaces between words."""
    return base_language(lang) not in _UNSPACED_LANGUAGES


def _units(text: str) -> list[tuple[int, int]]:
    chunks = [match.span() for match in _CHUNK.finditer(text)]
    if not has_wide(text):
        return chunks
    units = []
    for start, end in chunks:
        if has_wide(text[start:end]):
            units += [match.span() for match in _UNIT.finditer(text, start, end)]
        else:
            units.append((start, end))
    return units
