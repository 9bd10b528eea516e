"""Decides what may be overwritten."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from subfit.errors import SubfitError
from subfit.jobs import ledger
from subfit.jobs.atomic import write_atomically
from subfit.jobs.streams import STANDARD, STDIN, write_output
from subfit.progress import Progress


class Occupied(SubfitError):
    """The output's place holds something that only `force` replaces."""


class Guard:
    """All writing in one run goes through here."""

    def __init__(self, inputs: Iterable[Path], force: bool) -> None:
        self._inputs = set(filter(None, map(_input_identity, inputs)))
        self._force = force
        self._claimed: set[str] = set()
        self._reviewed: dict[Path, str] = {}

    def claim(self, path: Path, reviewed: bytes | None = None) -> None:
        """Refuse now, before the long work, an output that could not be written.

        It may be replaced while it holds `reviewed`, which its review file accounts for.
        """
        if path == STANDARD:
            return
        if reviewed is not None:
            self._reviewed[path] = ledger.digest(reviewed)
        place = os.path.realpath(path)
        if place in self._claimed:
            raise SubfitError(f"{path} is already an output of this run; run this file alone, with -o.")
        folder = Path(place).parent
        try:
            self._check_replaceable(path)
            if not folder.is_dir():
                raise SubfitError(f"Cannot write {path}: there is no folder {folder}; create it first.")
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise _unwritable(path, error) from None
        self._claimed.add(place)

    def write(self, path: Path, data: bytes, record: ledger.Record, progress: Progress) -> None:
        if path == STANDARD:
            write_output(data)
            return
        try:
            self._check_replaceable(path)  # again, since someone may have saved it meanwhile
            with ledger.remembering(path, record, progress):
                write_atomically(path, data)
        except OSError as error:
            raise _unwritable(path, error) from None

    def _check_replaceable(self, path: Path) -> None:
        try:
            identity = _identity(path.stat())
        except FileNotFoundError:
            return
        if identity in self._inputs:
            raise SubfitError(f"{path} is an input, and inputs are never overwritten; choose another output.")
        if not path.is_file() or not os.access(path, os.W_OK):
            raise SubfitError(f"{path} is not an ordinary, writable file; choose another output.")
        if not self._force and (cause := self._peoples_work(path)):
            raise Occupied(f"{path} {cause}; choose another output, or replace it with --force.")

    def _peoples_work(self, path: Path) -> str | None:
        if path in self._reviewed and self._reviewed[path] == ledger.digest(path.read_bytes()):
            return None
        if record := ledger.unedited(path):
            is_lost = record.reviewed and path not in self._reviewed
            return "holds reviewed sentences, and its review file is gone" if is_lost else None
        is_ours = path in self._reviewed or ledger.recall(path)
        return "was edited after subfit wrote it" if is_ours else "exists and is not subfit's"


def _input_identity(path: Path) -> tuple[int, int] | None:
    try:
        return _identity(os.fstat(STDIN) if path == STANDARD else path.stat())
    except OSError:
        return None


def _identity(status: os.stat_result) -> tuple[int, int]:
    """The same for every name and link of a file."""
    return status.st_dev, status.st_ino


def _unwritable(path: Path, error: OSError) -> SubfitError:
    return SubfitError(f"Cannot write {path}: {error.strerror}; put that right or choose another output.")
