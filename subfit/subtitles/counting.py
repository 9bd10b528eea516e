"""The ways in which style guides and checkers count a line."""

from dataclasses import dataclass

import regex

from subfit.subtitles.markup import count_chars

_GRAPHEMES = "graphemes, with spaces; without tags, direction marks, line breaks or spaces at line ends"
_WORD = regex.compile(r"[\p{L}\p{N}]\S*")


@dataclass(frozen=True)
class Counting:
    description: str
    full_width: regex.Pattern[str] | None = None  # all other characters count half
    unread: regex.Pattern[str] | None = None  # these take room in a line but no time

    def width(self, plain: str) -> float:
        """What the text counts towards a line's length."""
        chars = count_chars(plain)
        return (chars + self.full_chars(plain)) / 2 if self.full_width else chars

    def read_chars(self, plain: str) -> float:
        """What the text counts towards the reading speed."""
        return self.width(self.unread.sub("", plain) if self.unread else plain)

    def full_chars(self, plain: str) -> int:
        return len(self.full_width.findall(plain)) if self.full_width else 0


COUNTINGS = {
    "graphemes": Counting(_GRAPHEMES),
    "no-spaces": Counting(f"{_GRAPHEMES}; speed leaves out spaces", unread=regex.compile(r"\s")),
    "letters": Counting(
        f"{_GRAPHEMES}; speed leaves out spaces and punctuation", unread=regex.compile(r"[\s\p{P}]")
    ),
    # Chinese and Japanese fonts set marks of ambiguous width, such as … and “, at full width.
    "half-width": Counting(
        f"{_GRAPHEMES}; half-width characters count 0.5",
        regex.compile(r"(?=[\p{ea=W}\p{ea=F}]|(?=\p{ea=A})[\p{P}\p{S}])\X"),
    ),
    "korean": Counting(
        f"{_GRAPHEMES}; all but Hangul and Hanja count 0.5", regex.compile(r"(?=[\p{Hangul}\p{Han}])\X")
    ),
}


def count_words(plain: str) -> int:
    """A dash, a music note or other punctuation that stands alone is no word."""
    return len(_WORD.findall(plain))
