"""Prints. File names and subtitles are never taken for markup or terminal escapes."""

import os
import re
import sys
import traceback
from functools import cache

from rich.console import Console
from rich.text import Text

from subfit.errors import SubfitError

_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@cache
def console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def literal(text: str, style: str = "") -> Text:
    """`text` on one line, with control characters spelled out."""
    safe = _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)
    encoding = sys.stdout.encoding or "utf-8"
    return Text(safe.encode(encoding, "replace").decode(encoding), style)


def say(message: str, style: str = "") -> None:
    console().print(literal(message, style), soft_wrap=True)


def warn(message: str) -> None:
    console(stderr=True).print(literal(f"Note: {message}", "yellow"), soft_wrap=True)


def fail(error: Exception, subject: str = "") -> None:
    """One line, which names `subject` if the error does not."""
    message = str(error)
    if isinstance(error, MemoryError):
        message = "Out of memory; close other programs, or use a smaller --model or --beam."
    elif not isinstance(error, SubfitError):
        message = f"Unexpected {type(error).__name__}: {message}; set SUBFIT_DEBUG=1 to see where it arose."
    prefix = "" if subject in message else f"{subject}: "
    console(stderr=True).print(literal(f"Error: {prefix}{message}", "red"), soft_wrap=True)
    if os.environ.get("SUBFIT_DEBUG"):
        traceback.print_exception(error)
