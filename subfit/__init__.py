"""Subtitles that can be read in their time on screen."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from subfit.errors import SubfitError
from subfit.progress import Progress

if TYPE_CHECKING:
    from subfit.api import Failure, Report, check, compress, postedit, run_batch, translate

__all__ = [
    "Failure",
    "Progress",
    "Report",
    "SubfitError",
    "check",
    "compress",
    "postedit",
    "run_batch",
    "translate",
]


def __getattr__(name: str) -> Any:
    """Loads the API on first use, so that `subfit --help` starts at once."""
    if name in __all__:
        return getattr(import_module("subfit.api"), name)
    raise AttributeError(f"module 'subfit' has no attribute {name!r}")
