"""WebVTT. Blocks are split as the specification says, and webvtt-py reads each cue."""

import re
from collections.abc import Iterator, Sequence

from webvtt import Caption, Timestamp, WebVTT

from subfit.subtitles.blocks import HTML_TAGS, Block
from subfit.subtitles.cue import Cue
from subfit.subtitles.lines import Line, split_lines, unreadable_timing
from subfit.subtitles.slots import Layout, check_cue_count

NAME = "WebVTT"
BLANK = Cue(0, 0, "", escaped=True)
TAGS = HTML_TAGS
SIGNATURE = "WEBVTT"

_EXAMPLE = "00:01:02.500 --> 00:01:04.000"
_ARROW = "-->"
_MEANT_AS_TIMING = re.compile(r"\W*\d+:\d.*(?:[-–—] ?>|→)|.*-->\s*\d+:\d")
_KEYWORD = re.compile(r"(NOTE|STYLE|REGION)(?:\s|$)")


class _Block(Block):
    @staticmethod
    def time(time_ms: int, like: str) -> str:
        return _timestamp(time_ms).removeprefix("00:" if like.count(":") == 1 else "")

    @staticmethod
    def writable_lines(text: str) -> list[str]:
        return [line.replace(_ARROW, "--&gt;") for line in text.split("\n") if line]


def parse(source: str) -> Layout:
    check_cue_count(source.count(_ARROW))
    header, *blocks = _blocks(split_lines(source))
    slots, stray = [], []
    extras = ["header text"] if len(header) > 1 or header[0].bare != SIGNATURE else []
    for block in blocks:
        if slot := _slot(source, block):
            slots.append(slot)
        elif keyword := _KEYWORD.match(block[0].bare):
            extras.append(f"{keyword[1]} blocks")
        elif damaged := [line for line in block if _MEANT_AS_TIMING.match(line.bare)]:
            raise unreadable_timing(damaged[0], _EXAMPLE)
        elif any(line.bare for line in block):
            stray.append(block[0].number)
    return Layout(tuple(slots), tuple(stray), tuple(dict.fromkeys(extras)))


def compose(cues: Sequence[Cue], lang: str) -> str:
    captions = [Caption(_timestamp(cue.start_ms), _timestamp(cue.end_ms), cue.text) for cue in cues]
    return WebVTT(captions=captions).to_string()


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


def _slot(source: str, block: Sequence[Line]) -> Block | None:
    timing_at = next((at for at, line in enumerate(block[:2]) if _ARROW in line.text), None)
    if timing_at is None:
        return None
    timing, text = block[timing_at], list(block[timing_at + 1 :])
    caption = next(iter(WebVTT.from_string(f"{SIGNATURE}\n\n{timing.bare}").captions), None)
    if caption is None:
        return None
    while text and not text[-1].bare:
        text.pop()
    start_ms, end_ms = caption.start_time.in_milliseconds(), caption.end_time.in_milliseconds()
    cue = Cue(start_ms, end_ms, "", escaped=True, is_fixed=any("<ruby" in line.text for line in text))
    label = block[0] if timing_at and block[0].bare else None
    return _Block.of(source, cue, str(caption.settings), label, timing, text)


def _timestamp(time_ms: int) -> str:
    return str(Timestamp.from_milliseconds(time_ms))
