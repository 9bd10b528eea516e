"""WebVTT. Blocks are split as the specification says, and webvtt-py reads each cue."""

import io
import re
from collections.abc import Iterator, Sequence

from webvtt import Caption, WebVTT
from webvtt.models import Timestamp
from webvtt.vtt import parse_item

from subfit.subtitles.cue import Cue
from subfit.subtitles.lines import Layout, Line, Slot, join_lines, unreadable_timing

NAME = "WebVTT"
ESCAPED = True
SIGNATURE = "WEBVTT"

_EXAMPLE = "00:01:02.500 --> 00:01:04.000"
_ARROW = "-->"
_MEANT_AS_TIMING = re.compile(r"\W*\d+:\d.*(?:[-–—] ?>|→)|.*-->\s*\d+:\d")
_KEYWORD = re.compile(r"(NOTE|STYLE|REGION)(?:\s|$)")


def parse(lines: Sequence[Line]) -> Layout:
    header, *blocks = _blocks(lines)
    slots, stray = [], []
    extras = ["header text"] if len(header) > 1 or header[0].bare != SIGNATURE else []
    for block in blocks:
        if slot := _slot(block):
            slots.append(slot)
        elif keyword := _KEYWORD.match(block[0].bare):
            extras.append(f"{keyword[1]} blocks")
        elif damaged := [line for line in block if _MEANT_AS_TIMING.match(line.bare)]:
            raise unreadable_timing(damaged[0], _EXAMPLE)
        elif any(line.bare for line in block):
            stray.append(block[0].number)
    return Layout(tuple(slots), tuple(stray), tuple(dict.fromkeys(extras)))


def compose(cues: Sequence[Cue]) -> str:
    captions = [Caption(_timestamp(cue.start_ms), _timestamp(cue.end_ms), cue.text) for cue in cues]
    buffer = io.StringIO()
    WebVTT(captions=captions).write(buffer)
    return buffer.getvalue()


def writable_lines(text: str) -> list[str]:
    """The lines of new cue text, without the empty lines and arrows at which players would end the cue."""
    return [line.replace(_ARROW, "--&gt;") for line in text.split("\n") if line]


def _blocks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Runs of non-empty lines, the header first. A line with an arrow also starts a run."""
    block: list[Line] = []
    in_header = True
    for line in lines:
        if in_header and not block and not line.bare:
            continue
        follows_identifier = len(block) == 1 and not in_header and _ARROW not in block[0].text
        if block and (not line.text or (_ARROW in line.text and not follows_identifier)):
            identifier = [block.pop()] if line.text and _ends_in_next_identifier(block) else []
            yield block
            block, in_header = identifier, False
        if line.text:
            block.append(line)
    if block:
        yield block


def _ends_in_next_identifier(block: Sequence[Line]) -> bool:
    """Editors leave spaces on the line between two cues, which then does not end the first."""
    return len(block) > 2 and not block[-2].bare and _ARROW not in block[-3].text


def _slot(block: Sequence[Line]) -> Slot | None:
    timing_at = next((at for at, line in enumerate(block[:2]) if _ARROW in line.text), None)
    if timing_at is None:
        return None
    timing, text = block[timing_at], list(block[timing_at + 1 :])
    caption = parse_item([timing.bare])
    if not isinstance(caption, Caption):
        return None
    while text and not text[-1].bare:
        text.pop()
    start_ms, end_ms = caption.start_time.in_milliseconds(), caption.end_time.in_milliseconds()
    cue = Cue(start_ms, end_ms, join_lines(text), escaped=ESCAPED)
    label = block[0].bare if timing_at else ""
    return Slot(
        cue, label or None, str(caption.settings), block[0], timing, (text[-1] if text else timing).end
    )


def _timestamp(time_ms: int) -> str:
    return str(Timestamp.from_seconds(time_ms / 1000))
