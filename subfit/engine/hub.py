"""Where a checkpoint's files come from: a folder, or the Hugging Face hub."""

import hashlib
import io
import itertools
import os
from pathlib import Path
from typing import Any, Protocol

from subfit.errors import SubfitError
from subfit.progress import Progress

_ANOTHER_MODEL = "Check the name, or give a folder with --model."


class RefusedError(SubfitError):
    """The hub answered, but would not give this model."""


class Files(Protocol):
    name: str

    @property
    def revision(self) -> str: ...

    def first(self, *names: str) -> Path:
        """A local copy of the first of these files that the checkpoint has."""


class FolderFiles:
    def __init__(self, folder: Path) -> None:
        self.name = str(folder)

    @property
    def revision(self) -> str:
        """Changes when a model file does. Subtitles and notes in the folder do not count."""
        suffixes = {".json", ".safetensors", ".bin", ".model", ".spm"}
        paths = sorted(
            path for path in Path(self.name).iterdir() if path.suffix in suffixes and path.is_file()
        )
        stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
        return hashlib.sha256(repr(stamps).encode()).hexdigest()

    def first(self, *names: str) -> Path:
        for name in names:
            if (path := Path(self.name, name)).is_file():
                return path
        raise SubfitError(f"{self.name} has no {' or '.join(names)}. Give the folder of a whole model.")


class HubFiles:
    """Reads the user's Hugging Face cache, but downloads into `downloads`, which the store can delete."""

    def __init__(self, name: str, downloads: Path, progress: Progress) -> None:
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        self.name = name
        self._downloads = downloads
        self._progress = progress
        self._commit: str | None = None

    @property
    def revision(self) -> str:
        return self._commit or self.first("config.json").parent.name

    def first(self, *names: str) -> Path:
        path = self._cached(names) or next(filter(None, map(self._download, names)), None)
        if path is None:
            raise RefusedError(f"The hub has no {' or '.join(names)} for {self.name}. {_ANOTHER_MODEL}")
        self._commit = path.parent.name  # so that all files come from one commit
        return path

    def _cached(self, names: tuple[str, ...]) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        places = itertools.product(names, (None, self._downloads))
        found = (try_to_load_from_cache(self.name, name, cache, self._commit) for name, cache in places)
        return next((Path(path) for path in found if isinstance(path, str)), None)

    def _download(self, file: str) -> Path | None:
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, logging

        logging.set_verbosity_error()
        bar = _download_bar(self._progress, f"Downloading {self.name}: {file}")
        try:
            # This fails at once without a network, where the download would try again for half a minute.
            get_hf_file_metadata(hf_hub_url(self.name, file, revision=self._commit))
            return Path(
                hf_hub_download(
                    self.name, file, revision=self._commit, cache_dir=self._downloads, tqdm_class=bar
                )
            )
        except Exception as error:  # the HTTP client and the transfer library each have their own classes
            status = _http_status(error)
            if status == 404:
                return None
            raise self._explain(error, status) from error

    def _explain(self, error: Exception, status: int | None) -> SubfitError:
        if status in (401, 403):  # 401 is what anonymous users get for a name that does not exist
            return RefusedError(f"The hub refused {self.name} (HTTP {status}). {_ANOTHER_MODEL}")
        if isinstance(error, OSError) and error.errno:  # a full disk, say
            return SubfitError(
                f"Cannot download {self.name}: {error.strerror}. Put that right and try again."
            )
        cause = f"the hub answered HTTP {status}" if status else "the hub cannot be reached"
        return SubfitError(
            f"Cannot download {self.name}: {cause}. "
            "Try again when online, or copy SUBFIT_HOME from a machine that has it."
        )


def files_of(name: str, downloads: Path, progress: Progress) -> Files:
    """`name` is an absolute path or a hub id."""
    return FolderFiles(Path(name)) if Path(name).is_absolute() else HubFiles(name, downloads, progress)


def _http_status(error: Exception) -> int | None:
    """Most refusals arrive wrapped in the same error as a lost connection."""
    from huggingface_hub.errors import HfHubHTTPError

    answers = (cause for cause in (error, error.__cause__) if isinstance(cause, HfHubHTTPError))
    return next((answer.response.status_code for answer in answers), None)


def _download_bar(progress: Progress, task: str) -> Any:
    """A tqdm class that draws nothing and tells `progress` instead."""
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *, total: int | None = None, initial: int = 0, **_: Any) -> None:
            super().__init__(total=total, initial=initial, file=io.StringIO(), disable=False)

        def display(self, *_: Any, **__: Any) -> None:
            if self.total:
                progress.update(task, int(self.n), self.total)

    return Bar
