"""Gives cues time and room before they lose words.

Cues are split where their unshortened text is too much for one. They are then fitted at the longest that
they may be, and afterwards give back the time that their new text does not need.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from subfit.fitting.arrange import Choice, arrange
from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import MAX_CPS, Limits, shown_lines
from subfit.subtitles.timing import Grid, gaps_ms, leeways
from subfit.text.cue_parts import split_cue
from subfit.text.script import Script
from subfit.text.wording import Wording

_WRAPS_SURELY = 0.9  # text that takes this share of its lines finds its breaks


def split_overlong(script: Script, fulls: Sequence[Wording], limits: Limits, lang: str) -> list[list[Cue]]:
    """The parts of each cue, in the script's own words. `fulls` are the sentences' unshortened wordings."""
    # With a line length alone, a cue gets all the lines that its text needs.
    unbounded = Limits(MAX_CPS, limits.wrap_length, counting=limits.counting)
    texts = arrange(script, [[Choice(wording)] for wording in fulls], unbounded, lang).texts
    starting = Counter(cue.start_ms for cue in script.cues)
    grid = Grid.of(script.cues)
    parts = []
    for cue, text, gap_ms in zip(script.cues, texts, gaps_ms(script.cues), strict=True):
        lines = shown_lines(replace(cue, text=text))
        width = sum(map(limits.counter.width, lines))
        is_alone = starting[cue.start_ms] == 1 and (gap_ms or 0) >= 0
        lingers = cue.duration_ms > (limits.max_duration_ms or cue.duration_ms)
        # Three short lines that were left as they stood can be wrapped anew.
        overflows = len(lines) > limits.wrap_lines and (text != cue.text or width > _room(limits))
        splits = lines and is_alone and (lingers or (overflows and _has_time_for(cue, lines, limits)))
        parts.append(split_cue(cue, width, script.lang, limits, grid) if splits else [cue])
    return parts


def at_longest(script: Script, limits: Limits) -> Script:
    """The same sentences, in cues that have taken all the time that they may."""
    ends = (leeway.latest_ms for leeway in leeways(script.cues, limits))
    cues = tuple(replace(cue, end_ms=end_ms) for cue, end_ms in zip(script.cues, ends, strict=True))
    frames = tuple(
        replace(frame, cue=replace(frame.cue, end_ms=cue.end_ms)) if cue.duration_ms > 0 else frame
        for frame, cue in zip(script.frames, cues, strict=True)
    )
    return replace(script, cues=cues, frames=frames)


def as_long_as_needed(cues: Sequence[Cue], texts: Sequence[str], limits: Limits) -> list[Cue]:
    """The cues, each with the end that its new text needs, as far as it may have that."""
    needs = (
        limits.needed_ms(shown_lines(replace(c, text=text))) for c, text in zip(cues, texts, strict=True)
    )
    return [
        replace(cue, end_ms=leeway.end_for(cue.start_ms + needed_ms))
        for cue, needed_ms, leeway in zip(cues, needs, leeways(cues, limits), strict=True)
    ]


def _room(limits: Limits) -> int:
    return limits.wrap_length * limits.wrap_lines


def _has_time_for(cue: Cue, lines: list[str], limits: Limits) -> bool:
    """Otherwise the speed limit will cut the text down to what one cue holds anyway."""
    readable = min((cue.duration_ms + limits.overhang_ms) / max(limits.needed_ms(lines), 1), 1)
    return readable == 1 or readable * sum(map(limits.counter.width, lines)) > _WRAPS_SURELY * _room(limits)
