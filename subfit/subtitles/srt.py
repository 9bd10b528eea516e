"""SubRip. The format has no specification, so cues are found by their timing lines alone."""

import re
from collections.abc import Sequence

from pysrt import SubRipItem, SubRipTime

from subfit.errors import SubfitError
from subfit.subtitles.blocks import HTML_TAGS, Block
from subfit.subtitles.cue import Cue
from subfit.subtitles.lines import Line, split_lines, unreadable_timing
from subfit.subtitles.slots import Layout, check_cue_count

NAME = "SRT"
BLANK = Cue(0, 0, "")
TAGS = HTML_TAGS

_EXAMPLE = "00:01:02,500 --> 00:01:04,000"
_TIME = r"(?:\d{1,4}:[0-5]?\d:[0-5]?\d(?:[,.:]\d{1,3}|,1000)?|[0-5]?\d:[0-5]?\d[,.]\d{1,3})"
_TIMING = re.compile(rf"({_TIME})\s*-->\s*({_TIME})(?:\s+(.*))?")
_MEANT_AS_TIMING = re.compile(r"-?\d+:\d+:\d.*(?:[-–—] ?>|→)|\d+:\d+:\d+[,.]\d+\W+\d+:\d+:\d")
_MEANT_AS_TIMING_AFTER_NUMBER = re.compile(r".*-->|-?\d+:\d+:\d")
_NUMBER = re.compile(r"[0-9]{1,12}")
_ODD_NUMBER = re.compile(r"\S{0,20}\d\S{0,20}")


class _Block(Block):
    @staticmethod
    def time(time_ms: int, like: str) -> str:
        spelled = str(SubRipTime.from_ordinal(time_ms))
        return spelled.replace(",", ".") if "." in like else spelled

    @staticmethod
    def writable_lines(text: str) -> list[str]:
        return [line for line in text.split("\n") if line.strip()]


def parse(source: str) -> Layout:
    check_cue_count(source.count("-->"))
    lines = split_lines(source)
    timings = {at: match for at, line in enumerate(lines) if (match := _TIMING.fullmatch(line.bare))}
    if not timings and not any("-->" in line.text for line in lines):
        return Layout((), ())
    starts = [_block_start(lines, at) for at in timings]
    head = lines[: starts[0]] if starts else lines
    _refuse_damage(head, None)
    slots = []
    for (at, match), start, stop in zip(timings.items(), starts, [*starts[1:], len(lines)], strict=False):
        label = lines[start] if start < at else None
        _refuse_damage(lines[at + 1 : stop], label.bare if label else None)
        slots.append(_slot(source, label, lines[at], match, lines[at + 1 : stop]))
    return Layout(tuple(slots), tuple([line.number for line in head if line.bare][:1]))


def compose(cues: Sequence[Cue], lang: str) -> str:
    items = (SubRipItem(number, cue.start_ms, cue.end_ms, cue.text) for number, cue in enumerate(cues, 1))
    return "".join(str(item).rstrip("\n") + "\n\n" for item in items)


def _block_start(lines: Sequence[Line], timing_at: int) -> int:
    """The position of the cue's number, or of its timing line if it has none."""
    at = timing_at - 1
    while at >= 0 and not lines[at].bare:
        at -= 1
    if at < 0:
        return timing_at
    adjacent = at == timing_at - 1
    opens_block = at == 0 or not lines[at - 1].bare
    if _NUMBER.fullmatch(lines[at].bare):
        return at if adjacent or opens_block else timing_at
    return at if adjacent and opens_block and _ODD_NUMBER.fullmatch(lines[at].bare) else timing_at


def _refuse_damage(body: Sequence[Line], label: str | None) -> None:
    """A cue whose timing line is broken or missing would otherwise pass as text of the cue before it."""
    next_number = str(int(label) + 1) if label and _NUMBER.fullmatch(label) else None
    for at, line in enumerate(body):
        if _MEANT_AS_TIMING.match(line.bare):
            raise unreadable_timing(line, _EXAMPLE)
        opens_block = line.number == 1 or (at > 0 and not body[at - 1].bare)
        if not (opens_block and _NUMBER.fullmatch(line.bare)):
            continue
        following = body[at + 1] if at + 1 < len(body) else None
        if following and _MEANT_AS_TIMING_AFTER_NUMBER.match(following.bare):
            raise unreadable_timing(following, _EXAMPLE)
        if line.bare == next_number and any(body[before].bare for before in range(at)):
            raise SubfitError(f"line {line.number} starts a cue that has no times; add them, as {_EXAMPLE}.")


def _slot(source: str, label: Line | None, timing: Line, match: re.Match[str], body: Sequence[Line]) -> Block:
    filled = [at for at, line in enumerate(body) if line.bare]
    text = body[filled[0] : filled[-1] + 1] if filled else []
    cue = Cue(_milliseconds(match[1]), _milliseconds(match[2]), "")
    return _Block.of(source, cue, match[3] or "", label, timing, text)


def _milliseconds(time: str) -> int:
    if time.count(":") == 1:
        time = f"0:{time}"
    elif time.replace(":", "", 2).isdigit():
        time = f"{time},0"
    return SubRipTime.from_string(time).ordinal
