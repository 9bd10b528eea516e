"""The user's store of exported models. An entry appears whole or not at all, and processes can share it."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from subfit.engine.hub import Files, FolderFiles, files_of
from subfit.errors import SubfitError
from subfit.progress import SILENT, Progress

FORMAT = 3  # raise it when the graphs or files of an entry change
_MANIFEST = "entry.json"


@dataclass(frozen=True)
class Entry:
    folder: Path
    name: str  # a hub id or an absolute path
    revision: str
    variant: str  # the precision, and whatever else tells two exports of one checkpoint apart

    @property
    def signature(self) -> str:
        """Names a folder by its last part only, since reports get passed on."""
        name = Path(self.name).name if Path(self.name).is_absolute() else self.name
        return f"{name}@{self.revision[:8]} {self.variant}"

    @property
    def size_bytes(self) -> int:
        return sum(path.stat().st_size for path in self.folder.iterdir())


def home() -> Path:
    return Path(os.environ.get("SUBFIT_HOME") or user_cache_path("subfit", appauthor=False))


def root() -> Path:
    return home() / f"models-v{FORMAT}"


def full_name(model: str) -> str:
    """A folder's absolute path, or else the hub id."""
    if model and (path := Path(model).expanduser()).is_dir():
        return str(path.resolve())
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", model, re.ASCII) or re.search(r"--|\.\.|[.-](/|$)", model):
        raise SubfitError(f"{model} is not a folder, a hub id or a known model. See `subfit models list`.")
    return model


def entries() -> list[Entry]:
    return [_read(path.parent) for path in sorted(root().glob(f"*/{_MANIFEST}"))]


def obtain(name: str, variant: str, export: Callable[[Files, Path], None], progress: Progress) -> Entry:
    """The stored entry. If there is none, or its source folder has changed, `export` fills a new one."""
    folder = root() / _folder_name(name, variant)
    if entry := _current(folder):
        return entry
    with _locked(folder, progress) as work:
        if entry := _current(folder):
            return entry
        files = files_of(name, work / "hub", progress)
        manifest = {"name": name, "revision": files.revision, "variant": variant}
        draft = work / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        export(files, draft)
        (draft / _MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
        _flush(draft)
        _retire(folder, work)
        draft.rename(folder)
    _remove_older_formats()
    return _read(folder)


def remove(entry: Entry) -> None:
    with _locked(entry.folder, SILENT) as work:
        _retire(entry.folder, work)


def _folder_name(name: str, variant: str) -> str:
    digest = hashlib.sha256(os.fsencode(f"{name} {variant}")).hexdigest()[:12]
    return re.sub(r"[^A-Za-z0-9-]", "_", Path(name).name)[:40] + "-" + digest


def _read(folder: Path) -> Entry:
    return Entry(folder, **json.loads((folder / _MANIFEST).read_text(encoding="utf-8")))


def _current(folder: Path) -> Entry | None:
    if not (folder / _MANIFEST).is_file():
        return None
    entry = _read(folder)
    source = Path(entry.name)
    changed = source.is_absolute() and source.is_dir() and FolderFiles(source).revision != entry.revision
    return None if changed else entry


@contextmanager
def _locked(folder: Path, progress: Progress) -> Iterator[Path]:
    """Sole use of an entry, and a work folder. That outlives a failure, to keep finished downloads."""
    from filelock import FileLock, Timeout

    work = root() / "work" / folder.name
    lock = FileLock(f"{work}.lock")
    try:
        work.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            progress.say("Waiting for another subfit process, which is preparing the same model.")
            lock.acquire()
        work.mkdir(exist_ok=True)
        yield work
        shutil.rmtree(work, ignore_errors=True)
    except OSError as error:
        raise SubfitError(
            f"Cannot store the model: {error.strerror} ({error.filename or root()}). "
            "Put that right, or set SUBFIT_HOME to another folder."
        ) from error
    finally:
        lock.release()


def _remove_older_formats() -> None:
    for older in range(1, FORMAT):
        shutil.rmtree(home() / f"models-v{older}", ignore_errors=True)


def _flush(folder: Path) -> None:
    """Without this a power cut could leave a renamed entry with empty files."""
    for path in folder.iterdir():
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def _retire(folder: Path, work: Path) -> None:
    """Moves an entry away in one step, so that nobody finds half of it."""
    if folder.exists():
        shutil.rmtree(work / "old", ignore_errors=True)
        folder.rename(work / "old")
