"""Rows of the training files."""

import gzip
from pathlib import Path


def read_text(path: Path) -> str:
    return (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()


def read_rows(path: Path) -> list[list[str]]:
    """Tab-separated rows. The files use no quoting."""
    return [line.split("\t") for line in read_text(path).split("\n") if line]
