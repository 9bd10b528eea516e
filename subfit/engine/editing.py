"""How an example is written for a model that post-edits (Variš and Bojar 2017).

Such a model is given two lines: a source, and a draft of its translation.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

Inputs = Literal["joined", "apart"]  # apart: neither sees the other in the encoder; the decoder sees both
Units = Literal["subwords", "chars"]
Writes = Literal["text", "edits"]

KEEP, DELETE = "=", "#"  # one word of the draft; any other word is inserted


@dataclass(frozen=True)
class Editing:
    inputs: Inputs = "joined"
    units: Units = "subwords"
    writes: Writes = "text"

    def target(self, lines: str, text: str) -> str:
        """What the model is to write for `text`. Empty if it cannot be written."""
        if self.writes == "text":
            return text
        old, new = draft_of(lines).split(), text.split()
        steps = []
        for step, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            steps += [KEEP] * (j - i) if step == "equal" else [DELETE] * (j - i) + new[k:m]
        written = " ".join(steps)
        return written if self.result(lines, written).split() == new else ""

    def result(self, lines: str, written: str) -> str:
        """The inverse of `target`. Words that the edits do not reach are kept."""
        if self.writes == "text":
            return written
        old, new = iter(draft_of(lines).split()), []
        for step in written.split():
            word = next(old, "") if step in (KEEP, DELETE) else step
            if word and step != DELETE:
                new.append(word)
        return " ".join([*new, *old])


class Change(NamedTuple):
    """`words` take the place of a text's words from `start` to `end`."""

    start: int
    end: int
    words: tuple[str, ...]

    @property
    def size(self) -> int:
        return max(self.end - self.start, len(self.words))


def changes(old: str, new: str) -> list[Change]:
    words = new.split()
    steps = SequenceMatcher(None, old.split(), words, autojunk=False).get_opcodes()
    return [Change(i, j, tuple(words[k:m])) for step, i, j, k, m in steps if step != "equal"]


def with_changes(text: str, some: Iterable[Change]) -> str:
    words = text.split()
    for change in sorted(some, reverse=True):
        words[change.start : change.end] = change.words
    return " ".join(words)


def changed_words(old: str, new: str) -> int:
    return sum(change.size for change in changes(old, new))


def two_lines(source: str, draft: str) -> str:
    return "\n".join(" ".join(text.split()) for text in (source, draft))


def draft_of(lines: str) -> str:
    return lines.partition("\n")[2]
