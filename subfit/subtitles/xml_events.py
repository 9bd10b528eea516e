"""Reads XML safely, and tells where in the text each part of it lies."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, NoReturn
from xml.parsers import expat

from subfit.errors import SubfitError

MAX_DEPTH = 100
MAX_TAGS = 1_000_000

_TAG = re.compile(r"""<(?:[^"'>]++|"[^"]*+"|'[^']*+')*+>""")
_ATTRIBUTE = re.compile(r"""(?<=\s)([^\s=]++)\s*+=\s*+(["'])(.*?)\2""", re.DOTALL)
_CHUNK_BYTES = 1 << 20


class Event(NamedTuple):
    kind: Literal["open", "close", "text", "comment"]  # a processing instruction counts as a comment
    line: int
    start: int
    end: int  # not known for text; an empty element closes with no tag, where it ends
    value: str  # an element's name without its prefix, or text with its entities resolved
    attributes: dict[str, str]  # without their prefixes


def read_events(source: str) -> Iterator[Event]:
    if max(source.count("<"), source.count("&"), source.count("\n"), source.count("=") // 4) > MAX_TAGS:
        raise SubfitError(
            f"it has more than {MAX_TAGS:,} tags, entities or lines; split it into smaller files."
        )
    return _Reader(source).events()


def attribute_spans(tag: str) -> dict[str, tuple[int, int]]:
    """Where each attribute's value lies in an opening tag, by its name without a prefix."""
    return {_local(match[1]): match.span(3) for match in _ATTRIBUTE.finditer(tag)}


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._offset = len(source) - len(source.lstrip("\ufeff \t\r\n"))  # XML allows nothing up front
        self._skipped_lines = source.count("\n", 0, self._offset)
        self._data, self._byte = source[self._offset :].encode(errors="replace"), 0
        self._found: list[Event] = []
        self._open: list[Event] = []
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler, parser.EndElementHandler = self._on_open, self._on_close
        parser.CharacterDataHandler = self._on_text
        parser.CommentHandler = lambda _: self._on_comment("-->")
        parser.ProcessingInstructionHandler = lambda *_: self._on_comment("?>")
        # Without a DOCTYPE there is no entity to expand or fetch.
        parser.StartDoctypeDeclHandler = lambda *_: self._refuse(
            "has a DOCTYPE, which is never read; remove it"
        )

    def events(self) -> Iterator[Event]:
        for at in range(0, len(self._data) + 1, _CHUNK_BYTES):
            try:
                self._parser.Parse(self._data[at : at + _CHUNK_BYTES], at + _CHUNK_BYTES > len(self._data))
            except expat.ExpatError as error:
                self._refuse(f"is not valid XML ({expat.ErrorString(error.code)}); correct it")
            yield from self._found
            self._found.clear()

    def _on_open(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) >= MAX_DEPTH:
            self._refuse(f"nests elements more than {MAX_DEPTH} deep; flatten them")
        local = {_local(key): value for key, value in attributes.items() if not key.startswith("xmlns")}
        start = self._here()
        self._open.append(Event("open", self._line(), start, self._tag_end(start), _local(name), local))
        self._found.append(self._open[-1])

    def _on_close(self, _: str) -> None:
        opening = self._open.pop()
        is_empty = self._source[opening.end - 2] == "/"
        start = opening.end if is_empty else self._here()
        end = start if is_empty else self._tag_end(start)
        self._found.append(Event("close", self._line(), start, end, opening.value, opening.attributes))

    def _on_text(self, text: str) -> None:
        self._found.append(Event("text", self._line(), 0, 0, text, {}))

    def _on_comment(self, closing: str) -> None:
        start = self._here()
        end = self._source.index(closing, start + len(closing)) + len(closing)
        self._found.append(Event("comment", self._line(), start, end, "", {}))

    def _here(self) -> int:
        """Expat counts bytes, and we count characters."""
        byte = self._parser.CurrentByteIndex
        self._offset += len(self._data[self._byte : byte].decode())
        self._byte = byte
        return self._offset

    def _tag_end(self, start: int) -> int:
        match = _TAG.match(self._source, start)
        return match.end() if match else start

    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._skipped_lines

    def _refuse(self, reason: str) -> NoReturn:
        raise SubfitError(f"line {self._line()} {reason}.") from None


def _local(name: str) -> str:
    return name.rpartition(":")[2]
