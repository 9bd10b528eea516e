"""Rolling captions, in which each cue repeats the line before and adds one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from subfit.subtitles.cue import Cue
from subfit.subtitles.markup import tokens, visible

_MAX_GAP_MS = 500
_MAX_REPEATED_LINES = 3
_TIMING_TAG = re.compile(r"<[\d:.]+>|</?c[.>].*")


@dataclass(frozen=True)
class Repeat:
    """A line that an earlier cue brought in."""

    raw: str
    cue: int
    line: int  # among that cue's new lines


@dataclass(frozen=True)
class Roll:
    """What a rolling cue shows besides its new lines."""

    repeats: tuple[Repeat, ...]
    padding: tuple[str, str]  # the blank lines above and below, which hold the text in place


def newly_shown(cues: Sequence[Cue]) -> list[Cue]:
    """Each cue with only the text that a viewer has yet to read. That is all of it, unless the cues roll."""
    unrolled = unroll(cues)
    return unrolled[0] if unrolled else list(cues)


def unroll(cues: Sequence[Cue]) -> tuple[list[Cue], list[Roll]] | None:
    """The cues with their new lines only, and what was taken from each. None unless they roll."""
    fresh: list[Cue] = []
    rolls: list[Roll] = []
    before: list[tuple[str, int, int]] = []  # the previous cue's lines: words, and where they came in
    for index, cue in enumerate(cues):
        above, lines, below = _lines(cue)
        said = [" ".join(visible(replace(cue, text=line)).split()) for line in lines]
        follows = index > 0 and abs(cue.start_ms - cues[index - 1].end_ms) <= _MAX_GAP_MS
        count = _overlap([words for words, _, _ in before], said) if follows else 0
        kept = before[len(before) - count :]
        repeats = tuple(
            Repeat(raw, origin, line) for raw, (_, origin, line) in zip(lines, kept, strict=False)
        )
        before = kept + [(words, index, line) for line, words in enumerate(said[count:])]
        fresh.append(replace(cue, text="\n".join(lines[count:])))
        rolls.append(Roll(repeats, (above, below)))
    repeating = sum(bool(roll.repeats) for roll in rolls)
    # A recogniser's loop repeats whole cues and never adds a line under a repeat.
    advancing = sum(bool(roll.repeats and cue.text) for roll, cue in zip(rolls, fresh, strict=True))
    is_rolling = repeating >= 2 and 2 * repeating >= len(cues) and 4 * advancing >= repeating
    return (fresh, rolls) if is_rolling else None


def roll_up(
    cues: Sequence[Cue], fresh: Sequence[Cue], rolls: Sequence[Roll], texts: Sequence[str]
) -> list[str]:
    """The whole text of each cue, given `texts` in place of the `fresh` cues' text."""
    whole = []
    for index, (cue, roll) in enumerate(zip(cues, rolls, strict=True)):
        if all(texts[i] == fresh[i].text for i in (index, *(repeat.cue for repeat in roll.repeats))):
            whole.append(cue.text)
            continue
        repeats = [_repeat(repeat, fresh[repeat.cue], texts[repeat.cue]) for repeat in roll.repeats]
        whole.append("\n".join(filter(None, [*repeats, texts[index]])).join(roll.padding))
    return whole


def _repeat(repeat: Repeat, origin: Cue, text: str) -> str:
    if text == origin.text:
        return repeat.raw
    # Lines are matched from the bottom, since the last one is what stays on screen longest.
    lines = text.split("\n")
    position = repeat.line + len(lines) - len(origin.text.split("\n"))
    if position < 0:
        return ""
    shown = "\n".join(lines[position if repeat.line else 0 : position + 1])
    parts = tokens(replace(origin, text=shown))
    return "".join(part.raw for part in parts if not (part.is_tag and _TIMING_TAG.fullmatch(part.raw)))


def _lines(cue: Cue) -> tuple[str, list[str], str]:
    """The cue's lines with text, and the padding above and below them."""
    lines = cue.text.split("\n")
    filled = [at for at, line in enumerate(lines) if visible(replace(cue, text=line)).strip()]
    if not filled:
        return "", [], ""
    above = "".join(line + "\n" for line in lines[: filled[0]])
    below = "".join("\n" + line for line in lines[filled[-1] + 1 :])
    return above, lines[filled[0] : filled[-1] + 1], below


def _overlap(before: Sequence[str], after: Sequence[str]) -> int:
    most = min(len(before), len(after), _MAX_REPEATED_LINES)
    return next((count for count in range(most, 0, -1) if before[-count:] == after[:count]), 0)
