"""Remembers what subfit wrote where, to tell its own outputs from people's work. Holds no subtitle text."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from subfit.engine import store
from subfit.jobs.atomic import write_atomically
from subfit.progress import Progress


@dataclass(frozen=True)
class Record:
    content: str  # the digest of what was written
    recipe: str = ""  # the digest of the input and settings that it came from
    origin: str = ""  # see `origin`
    encoding: str = "utf-8"
    models: dict[str, str] = field(default_factory=dict)
    flags: list[tuple[str, list[int], float]] = field(default_factory=list)  # kind, cue positions, risk
    splits: list[int] = field(default_factory=list)  # an input cue's position, for each time it was split
    reviewed: bool = False  # it holds sentences that a person locked or edited


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def origin(command: str, source: Path) -> str:
    """Stands for the command and the input that an output came from."""
    return digest(os.fsencode(f"{command} {os.path.realpath(source)}"))


def recall(path: Path) -> Record | None:
    """What subfit last wrote to `path`. The file may have changed since."""
    announced = _read(_announcement(path))
    return announced if announced and _describes(announced, path) else _read(_entry(path))


def unedited(path: Path) -> Record | None:
    """The record of `path`, if the file is still as subfit wrote it."""
    record = recall(path)
    return record if record and _describes(record, path) else None


@contextmanager
def remembering(path: Path, record: Record, progress: Progress) -> Iterator[None]:
    """Goes around the writing of `path`. Wherever a run is killed, the file that it leaves is known."""
    try:
        _settle(path)
        _entry(path).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_announcement(path), json.dumps(asdict(record)).encode())
    except OSError as error:
        progress.say(f"Cannot use the cache folder ({error.strerror}); replacing {path} will need --force.")
    try:
        yield
    finally:
        with suppress(OSError):  # an announcement that stays is read as well
            _settle(path)


def _settle(path: Path) -> None:
    """An announced record becomes the entry if its file was written, and is dropped otherwise."""
    if announced := _read(_announcement(path)):
        if _describes(announced, path):
            _announcement(path).replace(_entry(path))
        else:
            _announcement(path).unlink()


def _describes(record: Record, path: Path) -> bool:
    return path.is_file() and digest(path.read_bytes()) == record.content


def _read(entry: Path) -> Record | None:
    try:
        return Record(**json.loads(entry.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def _announcement(path: Path) -> Path:
    return _entry(path).with_suffix(".next")


def _entry(path: Path) -> Path:
    # By place as well as content: an output can equal its input, which must not then count as ours.
    return store.home() / "outputs" / f"{digest(os.fsencode(os.path.realpath(path)))}.json"
