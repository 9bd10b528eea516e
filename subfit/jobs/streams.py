"""`-` as standard input or output."""

import sys
from pathlib import Path

from subfit.errors import SubfitError
from subfit.subtitles import document

STANDARD = Path("-")
STDIN, STDOUT = 0, 1  # by number: the command line points sys.stdout at standard error meanwhile


def name_of(path: Path) -> str:
    """What messages call an input."""
    return "standard input" if path == STANDARD else str(path)


def read_input(path: Path, encoding: str | None) -> document.Document:
    if path != STANDARD:
        return document.read(path, encoding)
    if sys.stdin is None:
        raise SubfitError("Standard input is closed; name a file.")
    return document.parse(sys.stdin.buffer.read(document.MAX_BYTES + 1), name_of(path), encoding)


def write_output(data: bytes) -> None:
    try:
        with open(STDOUT, "wb", closefd=False) as stream:
            stream.write(data)
    except OSError as error:
        raise SubfitError(
            f"Cannot write to standard output: {error.strerror}; name a file with -o."
        ) from None
