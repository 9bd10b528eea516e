"""Which words differ between two wordings."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

import regex

Kind = Literal["kept", "removed", "added"]

_MAX_TOKENS = 1000  # matching takes quadratic time, so longer texts are compared as wholes
# A word with the space after it. Scripts that are written without spaces go character by character.
_TOKEN = regex.compile(
    r"""(?V1x)
    (?: (?&letter) (?:['’-]?(?&letter) | (?<=\d)[.,:](?=\d))* | \X ) \s*
    (?(DEFINE) (?<letter> [\w--[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Line_Break=Complex_Context}]] ))
    """
)


@dataclass(frozen=True)
class Piece:
    text: str
    kind: Kind = "kept"


@dataclass(frozen=True)
class Diff:
    old: tuple[Piece, ...]  # kept and removed; joined, they are the old wording
    new: tuple[Piece, ...]  # kept and added; joined, they are the new wording
    merged: tuple[Piece, ...]  # `old`, with the added words in their places


def word_diff(old: str, new: str) -> Diff:
    """Spaces, line breaks and capitals do not count as differences."""
    old_tokens, new_tokens = ([match[0] for match in _TOKEN.finditer(text)] for text in (old, new))
    before, after, merged = [], [], []
    for tag, old_start, old_end, new_start, new_end in _steps(_keys(old_tokens), _keys(new_tokens)):
        differs = tag != "equal"
        was = _pieces(old_tokens[old_start:old_end], "removed" if differs else "kept")
        now = _pieces(new_tokens[new_start:new_end], "added" if differs else "kept")
        before += was
        after += now
        merged += was + now if differs else was
    return Diff(tuple(before), tuple(after), tuple(merged))


def _steps(old: list[str], new: list[str]) -> Sequence[tuple[str, int, int, int, int]]:
    if max(len(old), len(new)) > _MAX_TOKENS:
        return [("equal" if old == new else "replace", 0, len(old), 0, len(new))]
    return SequenceMatcher(None, old, new).get_opcodes()


def _keys(tokens: list[str]) -> list[str]:
    return [token.strip().lower() for token in tokens]


def _pieces(tokens: list[str], kind: Kind) -> list[Piece]:
    """The space after the last word is not marked."""
    text = "".join(tokens)
    words = text if kind == "kept" else text.rstrip()
    return [piece for piece in (Piece(words, kind), Piece(text[len(words) :])) if piece.text]
