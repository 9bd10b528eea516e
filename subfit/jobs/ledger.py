"""Remembers what subfit wrote where, to tell its own outputs from people's work. Holds no subtitle text."""

import hashlib
import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

from subfit.engine import store
from subfit.jobs.atomic import write_atomically


@dataclass(frozen=True)
class Record:
    content: str  # the digest of what was written
    recipe: str = ""  # the digest of the input and settings that it came from
    origin: str = ""  # see `origin`
    encoding: str = "utf-8"
    models: dict[str, str] = field(default_factory=dict)
    flags: list[tuple[str, list[int], float]] = field(default_factory=list)  # kind, cue positions, risk


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def origin(command: str, source: Path) -> str:
    """Stands for the command and the input that an output came from."""
    return digest(os.fsencode(f"{command} {os.path.realpath(source)}"))


def recall(path: Path) -> Record | None:
    """What subfit last wrote to `path`. The file may have changed since."""
    try:
        return Record(**json.loads(_entry(path).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def unedited(path: Path) -> Record | None:
    """The record of `path`, if the file is still as subfit wrote it."""
    record = recall(path)
    return record if record and path.is_file() and digest(path.read_bytes()) == record.content else None


def remember(path: Path, record: Record) -> None:
    entry = _entry(path)
    entry.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(entry, json.dumps(asdict(record)).encode())


def _entry(path: Path) -> Path:
    # By place as well as content: an output can equal its input, which must not then count as ours.
    return store.home() / "outputs" / f"{digest(os.fsencode(os.path.realpath(path)))}.json"
