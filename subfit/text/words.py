"""The tokens that the cutter reads: words and punctuation marks, as ranges of the text."""

from typing import NamedTuple

import regex

_WORD = r"""
    (?:\p{L}\.){2,}                                   # U.S., p.m.
  | (?:Mrs?|Ms|Dr|Prof|St|Sra?|Mme|bzw|usw|ca|Nr)\.(?=\s)
  | [\p{Han}\p{Hiragana}\p{Katakana}ー]+
  | \w+(?:(?:[-'’&/]|(?<=\d)[.,:](?=\d)|\.(?=\p{Ll}{2}))\w+)*(?:-(?=\s))?
  | \.{2,} | -{2,} | \S
"""
_ELIDED = r"(?i:\b(?:[cdjlmnst]|\w*qu|\w*ll|un|quest|dov|com)['’](?=\w))|"
_PLAIN = regex.compile(_WORD, regex.VERBOSE)
_ELIDING = regex.compile(_ELIDED + _WORD, regex.VERBOSE)


class Token(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def key(self) -> str:
        """The spelling by which tokens are compared."""
        return self.text.lower().replace("’", "'")

    @property
    def is_word(self) -> bool:
        return is_word(self.text)


def is_word(token: str) -> bool:
    return token[0].isalnum() or token in "%$€£&"


def tokenize(text: str, lang: str) -> list[Token]:
    """Split `text`. French and Italian elided words (l', dell') are tokens of their own."""
    pattern = _ELIDING if lang in ("fr", "it") else _PLAIN
    return [Token(match[0], *match.span()) for match in pattern.finditer(text)]
