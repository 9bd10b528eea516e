"""TTML, and its profiles IMSC, EBU-TT and DFXP. Each <p> is a cue."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from subfit.errors import SubfitError
from subfit.subtitles import ttml_paragraph
from subfit.subtitles.cue import Cue
from subfit.subtitles.lines import first_line_ending
from subfit.subtitles.slots import Layout, Slot, Style, check_cue_count, check_cue_length
from subfit.subtitles.ttml_clock import Clock, clock_time
from subfit.subtitles.ttml_paragraph import Content, Paragraph, as_xml
from subfit.subtitles.xml_events import Event, attribute_spans, read_events

NAME = "TTML"
BLANK = ttml_paragraph.BLANK

_EMPHASES = {"i": ("fontStyle", "italic"), "b": ("fontWeight", "bold"), "u": ("textDecoration", "underline")}
TAGS = {letter: (f'<span tts:{name}="{value}">', "</span>") for letter, (name, value) in _EMPHASES.items()}

_PROPERTIES = ("color", "ruby", *(name for name, _ in _EMPHASES.values()))
_TIMES = frozenset(("begin", "end", "dur"))
_LEGACY = re.compile(r"""\W*<\?xml[^>]{0,200}encoding\s*=\s*["'](?!utf)""", re.IGNORECASE)
_DOCUMENT = """\
<?xml version="1.0" encoding="UTF-8"?>
<tt xmlns="http://www.w3.org/ns/ttml" xmlns:ttp="http://www.w3.org/ns/ttml#parameter"
    xmlns:tts="http://www.w3.org/ns/ttml#styling"
    ttp:profile="http://www.w3.org/ns/ttml/profile/imsc1/text" xml:lang="{lang}">
  <head>
    <layout>
      <region xml:id="bottom" tts:origin="10% 10%" tts:extent="80% 80%" tts:displayAlign="after"/>
    </layout>
  </head>
  <body region="bottom" tts:color="white" tts:textAlign="center">
    <div>
{paragraphs}
    </div>
  </body>
</tt>
"""


def parse(source: str) -> Layout:
    return _Reader(source).layout()


def compose(cues: Sequence[Cue], lang: str) -> str:
    paragraphs = (
        f'      <p begin="{clock_time(cue.start_ms)}" end="{clock_time(cue.end_ms)}">'
        f"{as_xml(cue.text, '<br/>')}</p>"
        for cue in cues
    )
    return _DOCUMENT.format(lang=lang, paragraphs="\n".join(paragraphs))


@dataclass
class _Scope:
    """What an element of the body has, and passes on to its children."""

    begin_ms: int = 0
    end_ms: int | None = None
    inherited: Mapping[str, str] = field(default_factory=dict)  # style properties, region, agent and space
    is_sequence: bool = False
    last_end_ms: int = 0  # of its children so far


class _Reader:
    """Each method that takes an opening event reads on to the end of that element."""

    def __init__(self, source: str) -> None:
        self._source, self._events = source, read_events(source)
        self._newline, self._is_unicode = first_line_ending(source), not _LEGACY.match(source)
        self._slots: list[Slot] = []
        self._stray: dict[int, None] = {}
        self._extras: dict[str, None] = {}
        self._named: dict[str, dict[str, str]] = {}  # the properties of styles and regions
        self._tag_styles: dict[str, Style] = {}
        self._languages: list[tuple[int, str]] = []
        self._root = root = next(event for event in self._events if event.kind == "open")
        if root.value != "tt":
            raise SubfitError(
                f"line {root.line} opens XML that is not TTML; convert it to TTML or SRT first."
            )
        try:
            self._clock = Clock.of(root.attributes)
        except ValueError as error:
            raise SubfitError(
                f"line {root.line} has an unusable rate, {str(error)[:60]!r}; correct it."
            ) from None

    def layout(self) -> Layout:
        self._container(self._root, _Scope())
        for _ in self._events:  # a fault may lie after the root
            pass
        found = tuple(self._slots), tuple(self._stray), tuple(self._extras)
        return Layout(*found, self._tag_styles, tuple(self._languages))

    def _children(self) -> Iterator[Event]:
        """What the open element holds. The caller reads each child element to its end."""
        for event in self._events:
            if event.kind == "close":
                self._closing = event
                return
            yield event

    def _container(self, opening: Event, parent: _Scope) -> None:
        scope = self._scope(opening, parent)
        self._note_language(opening)
        for event in self._children():
            if event.kind == "text" and event.value.strip():
                self._stray[event.line] = None
            elif event.kind == "open" and event.value in ("body", "div"):
                self._container(event, scope)
            elif event.kind == "open" and event.value == "p":
                self._paragraph(event, scope)
            elif event.kind == "open":
                self._definition(event)
        parent.last_end_ms = max(parent.last_end_ms, scope.end_ms or scope.last_end_ms)

    def _definition(self, opening: Event) -> dict[str, str]:
        """Anything but content. Gives the style properties that it sets."""
        properties = self._properties(opening.attributes)
        if opening.value in ("p", "span"):
            self._stray[opening.line] = None
        for event in self._children():
            if event.kind == "open":
                properties = self._definition(event) | properties
            elif event.kind == "text" and event.value.strip():
                self._extras["metadata"] = None
        if opening.value in ("style", "region"):
            self._extras[f"{opening.value}s"] = None
            self._named[opening.attributes.get("id", "")] = properties
        return properties

    def _paragraph(self, opening: Event, parent: _Scope) -> None:
        scope, content = self._scope(opening, parent), Content()
        self._note_language(opening)
        timed: list[_Scope] = []
        has_ruby = self._inline(scope, content, timed)
        closing, text = self._closing, content.finish()
        start_ms, end_ms = _interval(opening, scope, timed)
        if end_ms is None and text:
            raise SubfitError(f"line {opening.line} has a cue with no end; give its <p> begin and end.")
        if end_ms is None:
            return
        parent.last_end_ms = max(parent.last_end_ms, end_ms)
        if "agent" in scope.inherited:
            self._extras["speakers' names"] = None
        voice = f"{scope.inherited.get('agent', '')},{scope.inherited.get('color', '')}"
        head, times = self._source[opening.start : opening.end], _TIMES & opening.attributes.keys()
        indent = self._source[max(opening.start - 80, 0) : opening.start]
        slot = Paragraph(
            cue=Cue(start_ms, end_ms, text, escaped=True, voice=voice, is_fixed=has_ruby or bool(timed)),
            label=opening.attributes.get("id"),
            settings=scope.inherited.get("region", ""),
            style=_emphasis(scope.inherited),
            line=opening.line,
            start=opening.start,
            head=head,
            body=self._source[opening.end : closing.start],
            tail=self._source[closing.start : closing.end],
            separator=self._newline + indent[len(indent.rstrip(" \t")) :],
            clock=self._clock,
            origin_ms=parent.begin_ms,
            latest_ms=parent.end_ms,
            has_own_times="begin" in times and len(times) > 1 and not parent.is_sequence,
            asides="".join(content.asides),
            line_break=content.line_break or re.split(r"p[\s/>]", head)[0] + "br/>",
            is_unicode=self._is_unicode,
        )
        self._slots.append(slot)
        check_cue_count(len(self._slots))

    def _inline(self, scope: _Scope, content: Content, timed: list[_Scope]) -> bool:
        """Add a <p> or <span> to `content`, and its timed parts to `timed`. Tells if it has ruby."""
        has_ruby = scope.inherited.get("ruby", "none") != "none"
        for event in self._children():
            check_cue_length(content.chars, event.line)
            if event.kind == "text" and event.value == "\n" and scope.inherited.get("space") == "preserve":
                content.end_line()
            elif event.kind == "text":
                content.add_text(event.value)
            elif event.kind == "comment":
                content.asides.append(self._source[event.start : event.end])
            elif event.value == "span":
                has_ruby |= self._span(event, scope, content, timed)
            else:
                self._definition(event)
                raw = self._source[event.start : self._closing.end]
                if event.value == "br":
                    content.line_break = content.line_break or raw
                    content.end_line()
                elif event.value == "set":
                    timed.append(scope)
                else:
                    content.asides.append(raw)
        return has_ruby

    def _span(self, opening: Event, parent: _Scope, content: Content, timed: list[_Scope]) -> bool:
        scope = self._scope(opening, parent)
        if _TIMES & opening.attributes.keys():
            timed.append(scope)
        tag = content.add_tag(self._source[opening.start : opening.end])
        self._tag_styles[tag] = _emphasis(self._properties(opening.attributes))
        has_ruby = self._inline(scope, content, timed)
        content.add_tag(self._source[self._closing.start : self._closing.end])
        parent.last_end_ms = max(parent.last_end_ms, scope.end_ms or 0)
        return has_ruby

    def _scope(self, opening: Event, parent: _Scope) -> _Scope:
        own = opening.attributes
        try:
            times = {name: self._clock.read(own[name]) for name in sorted(_TIMES & own.keys())}
        except ValueError as error:
            raise SubfitError(
                f"line {opening.line} has an unreadable time, {str(error)[:60]!r}; write it as 00:01:02.500."
            ) from None
        origin_ms = max(parent.last_end_ms, parent.begin_ms) if parent.is_sequence else parent.begin_ms
        begin_ms = origin_ms + times.get("begin", 0)
        ends = [base + times[name] for name, base in (("end", origin_ms), ("dur", begin_ms)) if name in times]
        ends += [] if parent.end_ms is None else [parent.end_ms]
        inherited: dict[str, str] = {
            **self._named.get(own.get("region", ""), {}),
            **parent.inherited,
            **self._properties(own),
            **{name: own[name] for name in ("region", "agent", "space") if name in own},
        }
        return _Scope(begin_ms, min(ends, default=None), inherited, own.get("timeContainer") == "seq")

    def _properties(self, attributes: Mapping[str, str]) -> dict[str, str]:
        """Those of the styles that an element names, and then its own."""
        properties: dict[str, str] = {}
        for name in attributes.get("style", "").split():
            properties |= self._named.get(name, {})
        return properties | {name: attributes[name] for name in _PROPERTIES if name in attributes}

    def _note_language(self, opening: Event) -> None:
        if "lang" in opening.attributes:
            tag = self._source[opening.start : opening.end]
            start, end = attribute_spans(tag)["lang"]
            self._languages.append((opening.start + start, tag[start:end]))


def _interval(opening: Event, scope: _Scope, timed: Sequence[_Scope]) -> tuple[int, int | None]:
    """A paragraph with no times of its own is on screen while its timed spans are."""
    ends = [span.end_ms for span in timed if span.end_ms is not None]
    if _TIMES & opening.attributes.keys() or not ends:
        return scope.begin_ms, max(ends, default=None) if scope.end_ms is None else scope.end_ms
    return min(span.begin_ms for span in timed), max(ends)


def _emphasis(properties: Mapping[str, str]) -> Style:
    return {
        letter: value in properties[name].replace("oblique", "italic").split()
        for letter, (name, value) in _EMPHASES.items()
        if name in properties
    }
