"""Advanced SubStation Alpha. Only the times and text of Dialogue lines are ever touched."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from subfit.errors import SubfitError
from subfit.subtitles.cue import Cue
from subfit.subtitles.lines import Line, first_line_ending, split_lines, unreadable_timing
from subfit.subtitles.markup import has_drawing, tokens, visible
from subfit.subtitles.slots import Layout, Slot, Style, check_cue_count, check_cue_length

NAME = "ASS"
BLANK = Cue(0, 0, "", braced=True)
TAGS = {letter: (f"{{\\{letter}1}}", f"{{\\{letter}0}}") for letter in "ibu"}

_MAX_DRAWING_CHARS = 1_000_000
_EXAMPLE = "0:01:02.50,0:01:04.00"
_TIME = re.compile(r"(\d{1,4}):([0-5]?\d):([0-5]?\d)(?:[.:](\d{1,3}))?")
_SECTION = re.compile(r"\[([\w +]+)\]")
_ATTACHMENTS = ("fonts", "graphics")
_KARAOKE_TAG = re.compile(r"\\(?:k[fot]?|K)\s*\d")
_KARAOKE_EFFECTS = ("fx", "karaoke")
_EMPHASIS_FIELDS = {"i": "italic", "b": "bold", "u": "underline"}
_EVENT_FORMAT = "Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text"
_OTHER_EVENTS = ("comment", "picture", "sound", "movie", "command")
_HEADER = """\
[Script Info]
ScriptType: v4.00+
PlayResX: 1920
PlayResY: 1080
ScaledBorderAndShadow: yes

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, BackColour, Bold, Italic, \
Underline, StrikeOut, ScaleX, ScaleY, Spacing, Angle, BorderStyle, Outline, Shadow, Alignment, MarginL, \
MarginR, MarginV, Encoding
Style: Default,Arial,64,&H00FFFFFF,&H000000FF,&H00000000,&H00000000,0,0,0,0,100,100,0,0,1,3,0,2,96,96,54,1
"""


@dataclass(frozen=True, kw_only=True)
class Dialogue(Slot):
    time_fields: tuple[int, int]  # the columns of Start and End

    def head_for(self, cue: Cue, label: str | None) -> str:
        key, _, rest = self.head.partition(":")
        fields = rest.split(",")
        times = ((self.cue.start_ms, cue.start_ms), (self.cue.end_ms, cue.end_ms))
        for at, (old_ms, new_ms) in zip(self.time_fields, times, strict=True):
            if new_ms != old_ms:
                fields[at] = _TIME.sub(_time(new_ms), fields[at])
        return f"{key}:{','.join(fields)}"

    def body_for(self, text: str) -> str:
        return text.replace("\n", "\\N")


def parse(source: str) -> Layout:
    reader = _Reader(first_line_ending(source))
    for section, line in _entries(split_lines(source)):
        reader.read(section, line)
    return Layout(tuple(reader.slots), tuple(reader.stray), tuple(reader.extras), reader.styles)


def compose(cues: Sequence[Cue], lang: str) -> str:
    return _HEADER + events(cues, "Layer", "0")


def events(cues: Sequence[Cue], first_column: str, first_value: str) -> str:
    """The Events section. ASS and SSA differ in its first column."""
    rows = (
        f"Dialogue: {first_value},{_time(cue.start_ms)},{_time(cue.end_ms)},Default,,0,0,0,,"
        + cue.text.replace("\n", "\\N")
        for cue in cues
    )
    return "\n".join(["", "[Events]", f"Format: {first_column}, {_EVENT_FORMAT}", *rows, ""])


def _entries(lines: Sequence[Line]) -> Iterator[tuple[str, Line]]:
    """The lines that say something, each with its section's name."""
    section = ""
    for line in lines:
        heading = _SECTION.fullmatch(line.bare)
        # An attachment is spelled in capitals and punctuation, and one of its lines may be in brackets.
        if heading and not (section in _ATTACHMENTS and heading[1].isupper() and heading[1] != "EVENTS"):
            section = heading[1].lower()
        elif line.bare and (section in _ATTACHMENTS or not line.bare.startswith((";", "!:"))):
            yield section, line


class _Reader:
    def __init__(self, newline: str) -> None:
        self.slots: list[Slot] = []
        self.stray: list[int] = []
        self.extras: dict[str, None] = {}
        self.styles: dict[str, Style] = {}
        self._newline = newline
        self._event_columns = _columns(f"Layer, {_EVENT_FORMAT}")
        self._style_columns: list[str] = []
        self._breaks_softly = False  # \n starts a line, and is otherwise a space

    def read(self, section: str, line: Line) -> None:
        key, _, value = line.bare.partition(":")
        key = key.strip().lower()
        if section == "events":
            self._event(line, key, value)
        elif key == "dialogue":
            raise SubfitError(f"line {line.number} is dialogue outside [Events]; put that heading above it.")
        elif section in _ATTACHMENTS:
            self.extras["attached fonts and pictures"] = None
        elif key == "wrapstyle":
            self._breaks_softly = value.strip() == "2"
        elif key == "format":
            self._style_columns = _columns(value)
        elif key == "style":
            row = dict(zip(self._style_columns, map(str.strip, value.split(",")), strict=False))
            style = {letter: row.get(field, "0") != "0" for letter, field in _EMPHASIS_FIELDS.items()}
            self.styles[row.get("name", "")] = style
            self.extras["styles"] = None

    def _event(self, line: Line, key: str, value: str) -> None:
        if key == "dialogue":
            self._dialogue(line)
        elif key == "format":
            self._event_columns = columns = _columns(value)
            if columns[-1] != "text" or not {"start", "end"} <= set(columns):
                raise SubfitError(f"line {line.number} must list Start, End and, last, Text; correct it.")
        elif key in _OTHER_EVENTS:
            self.extras[f"{key.title()} lines"] = None
        else:
            self.stray.append(line.number)

    def _dialogue(self, line: Line) -> None:
        columns = self._event_columns
        fields = line.text.partition(":")[2].split(",", len(columns) - 1)
        if len(fields) < len(columns):
            raise SubfitError(
                f"line {line.number} has {len(fields)} of its {len(columns)} fields; add the missing commas."
            )
        row, body = dict(zip(columns, map(str.strip, fields), strict=True)), fields[-1]
        if "\\p" not in body or len(body) > _MAX_DRAWING_CHARS:
            check_cue_length(len(body), line.number)
        style, speaker = row.get("style", "").lstrip("*"), row.get("name") or row.get("actor")
        cue = self._cue(line, row, body, f"{style},{speaker or ''}")
        if has_drawing(cue) and not visible(cue).strip():
            self.extras["drawings"] = None
            return
        if speaker:
            self.extras["speakers' names"] = None
        if row.get("effect"):
            self.extras["effects"] = None
        slot = Dialogue(
            cue=cue,
            settings=",".join(row[name] for name in columns if "margin" in name and row[name].strip("0")),
            style=self.styles.get(style, {}),
            line=line.number,
            start=line.start,
            head=line.text[: len(line.text) - len(body)],
            body=body,
            separator=self._newline,
            time_fields=(columns.index("start"), columns.index("end")),
        )
        self.slots.append(slot)
        check_cue_count(len(self.slots))

    def _cue(self, line: Line, row: dict[str, str], body: str, voice: str) -> Cue:
        start_ms, end_ms = _milliseconds(row["start"], line), _milliseconds(row["end"], line)
        cue = Cue(start_ms, end_ms, body, braced=True, voice=voice)
        breaks = r"\\[Nn]" if self._breaks_softly or "\\q2" in body else r"\\N"
        parts = tokens(cue)
        text = "".join(part.raw if part.is_tag else re.sub(breaks, "\n", part.raw) for part in parts)
        is_karaoke = row.get("effect", "").lower() in _KARAOKE_EFFECTS or any(
            part.is_tag and _KARAOKE_TAG.search(part.raw) for part in parts
        )
        return replace(cue, text=text, is_fixed=is_karaoke or has_drawing(cue))


def _columns(names: str) -> list[str]:
    return [name.strip().lower() for name in names.split(",")[:50]]


def _milliseconds(time: str, line: Line) -> int:
    match = _TIME.fullmatch(time)
    if not match:
        raise unreadable_timing(line, _EXAMPLE)
    hours, minutes, seconds, fraction = match.groups("0")
    # Players read the digits after the point as hundredths, even if there is only one.
    fraction_ms = int(fraction) * (1 if len(fraction) == 3 else 10)
    return ((int(hours) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + fraction_ms


def _time(time_ms: int) -> str:
    seconds, hundredths = divmod((time_ms + 5) // 10, 100)
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{hundredths:02}"
