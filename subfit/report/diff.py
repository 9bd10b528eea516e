"""Which words differ between two wordings."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

import regex

Kind = Literal["kept", "removed", "added"]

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
    matcher = SequenceMatcher(None, _keys(old_tokens), _keys(new_tokens))
    before, after, merged = [], [], []
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        differs = tag != "equal"
        was = _pieces(old_tokens[old_start:old_end], "removed" if differs else "kept")
        now = _pieces(new_tokens[new_start:new_end], "added" if differs else "kept")
        before += was
        after += now
        merged += was + now if differs else was
    return Diff(tuple(before), tuple(after), tuple(merged))


def _keys(tokens: list[str]) -> list[str]:
    return [token.strip().lower() for token in tokens]


def _pieces(tokens: list[str], kind: Kind) -> list[Piece]:
    """The space after the last word is not marked."""
    text = "".join(tokens)
    words = text if kind == "kept" else text.rstrip()
    return [piece for piece in (Piece(words, kind), Piece(text[len(words) :])) if piece.text]
