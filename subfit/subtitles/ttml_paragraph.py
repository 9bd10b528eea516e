"""A TTML <p>: its content as cue text, and new text and times as XML."""

import re
from dataclasses import dataclass

from subfit.errors import SubfitError
from subfit.subtitles.cue import Cue
from subfit.subtitles.markup import escape
from subfit.subtitles.slots import Slot
from subfit.subtitles.ttml_clock import Clock
from subfit.subtitles.xml_events import attribute_spans

BLANK = Cue(0, 0, "", escaped=True)

_SPACE = " \t\r\n"
_SPACES = re.compile(f"[{_SPACE}]+")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Content:
    """Gathers cue text as a player shows it: runs of white space are one space, and none at a line's ends."""

    def __init__(self) -> None:
        self.asides: list[str] = []  # comments and metadata
        self.line_break = ""  # as the paragraph spells it
        self.chars = 0
        self._parts: list[str] = []
        self._last_text: int | None = None  # the last part of this line that shows something

    def add_text(self, text: str) -> None:
        text = _SPACES.sub(" ", text)
        if self._last_text is None or self._parts[self._last_text].endswith(" "):
            text = text.lstrip(" ")
        if text:
            self._last_text = len(self._parts)
            self._add(escape(text, BLANK))

    def add_tag(self, tag: str) -> str:
        """Add a span's tag, and give it as the cue text spells it."""
        spelled = _SPACES.sub(" ", tag[:-1]).replace(">", "&gt;") + tag[-1:]
        self._add(spelled)
        return spelled

    def end_line(self) -> None:
        if self._last_text is not None:
            self._parts[self._last_text] = self._parts[self._last_text].rstrip(" ")
        self._add("\n")
        self._last_text = None

    def _add(self, part: str) -> None:
        self._parts.append(part)
        self.chars += len(part)

    def finish(self) -> str:
        self.end_line()
        return "".join(self._parts).strip("\n")


@dataclass(frozen=True, kw_only=True)
class Paragraph(Slot):
    clock: Clock
    origin_ms: int  # its own times count from here
    latest_ms: int | None  # the end of the element around it
    has_own_times: bool  # no other element's times follow from them, nor they from another's
    asides: str
    line_break: str
    is_unicode: bool  # as the file declares itself

    def head_for(self, cue: Cue, label: str | None) -> str:
        if not self.has_own_times or (self.latest_ms is not None and cue.end_ms > self.latest_ms):
            raise SubfitError(
                f"The times at line {self.line} depend on other elements, so they cannot be changed;"
                " leave out --retime, or give each <p> alone its begin and end."
            )
        spans = attribute_spans(self.head)
        wanted_ms = {}
        if cue.start_ms != self.cue.start_ms:
            wanted_ms["begin"] = cue.start_ms - self.origin_ms
        if cue.end_ms != self.cue.end_ms:
            wanted_ms["end"] = cue.end_ms - self.origin_ms
        values = {"id": label or ""} if label != self.label else {}
        for name, time_ms in (wanted_ms | {"dur": cue.duration_ms}).items():
            if name in spans:
                values[name] = self.clock.spell(time_ms, self.head[slice(*spans[name])])
        head = self.head
        for name in sorted(values, key=spans.__getitem__, reverse=True):
            head = head[: spans[name][0]] + values[name] + head[spans[name][1] :]
        return head

    def body_for(self, text: str) -> str:
        content = as_xml(text, self.line_break)
        if not self.is_unicode:
            content = content.encode("ascii", "xmlcharrefreplace").decode()
        before = self.body[: len(self.body) - len(self.body.lstrip(_SPACE))]
        after = self.body[max(len(self.body.rstrip(_SPACE)), len(before)) :]
        return before + self.asides + content + after


def as_xml(text: str, line_break: str) -> str:
    return _NOT_XML.sub("", text).replace("]]>", "]]&gt;").replace("\n", line_break)
