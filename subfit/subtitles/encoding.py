"""Bytes to text, in a way that can be reversed."""

import codecs
from dataclasses import dataclass

import chardet

from subfit.errors import SubfitError

# These are made of ASCII bytes, so ordinary text such as "+AGE-" can pass for them.
_NEVER_GUESSED = ("utf-7", "hz")
_BIG_ENDIAN_MARKS = (codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


@dataclass(frozen=True)
class Decoded:
    text: str  # a byte order mark stays in it, as U+FEFF, and so is written back
    encoding: str
    guessed_legacy: bool


def decode(data: bytes, encoding: str | None) -> Decoded:
    """Decode with the user's `encoding`, or else with the detected one."""
    name = encoding or _detect(data)
    try:
        codec = _keeping_the_mark(codecs.lookup(name).name, data)
        return Decoded(data.decode(codec), codec, encoding is None and not codec.startswith("utf"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SubfitError(f"line {line} is not valid {name}; give its encoding with --encoding.") from None
    except (LookupError, UnicodeError):
        raise SubfitError(f"{name!r} is not a text encoding; give one such as utf-8 or cp1252.") from None


def _detect(data: bytes) -> str:
    name = chardet.detect(
        data,
        max_bytes=max(len(data), 1),
        prefer_superset=False,
        compat_names=False,
        exclude_encodings=_NEVER_GUESSED,
    )["encoding"]
    if name is None:
        raise SubfitError("it holds binary data; give a subtitle file, or its --encoding if it is one.")
    # Plain ASCII is UTF-8 too, and as UTF-8 it can take any new text.
    return "utf-8" if data.isascii() and not name.startswith(("utf", "iso2022")) else name


def _keeping_the_mark(codec: str, data: bytes) -> str:
    """The codec that neither strips nor adds a byte order mark."""
    if codec in ("utf-16", "utf-32"):
        return codec + ("-be" if data.startswith(_BIG_ENDIAN_MARKS) else "-le")
    return codec.removesuffix("-sig")
