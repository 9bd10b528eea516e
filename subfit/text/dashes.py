"""The dashes that tell two speakers in one cue apart."""

from dataclasses import replace

from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits, shown_lines
from subfit.text.shown import Shown, show
from subfit.text.turns import line_dashes
from subfit.text.usage import SENTENCE_END


def is_dialogue(cue: Cue) -> bool:
    """A later line opens with a dash, and the first has one too or is a whole sentence."""
    lines = shown_lines(cue)
    return any(map(line_dashes, lines[1:])) and bool(line_dashes(lines[0]) or SENTENCE_END.search(lines[0]))


def in_dash_style(cue: Cue, limits: Limits) -> Cue:
    """The cue with the dashes that the limits ask for."""
    if not limits.dash or cue.is_fixed or not is_dialogue(cue):
        return cue
    shown = show(cue)
    first = len(shown.plain) - len(shown.plain.lstrip())
    ends = {first: first} | dict(line_dashes(shown.plain))
    marks = {start: limits.dash if start > first or limits.dash_on_first_line else "" for start in ends}
    if all(shown.plain[start:end] == marks[start] for start, end in ends.items()):
        return cue
    return _respelled(shown, [(start, end, marks[start]) for start, end in ends.items()])


def _respelled(shown: Shown, changes: list[tuple[int, int, str]]) -> Cue:
    spellings = [*shown.spellings, ""]
    for start, end, mark in changes:
        spellings[start:end] = [""] * (end - start)
        spellings[start] = mark + spellings[start]
    text = "".join("".join(shown.hidden.get(at, ())) + raw for at, raw in enumerate(spellings))
    return replace(shown.cue, text=shown.line_tags.wrap(text.split("\n")))
