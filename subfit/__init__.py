"""Subtitles that can be read in their time on screen."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from subfit.errors import SubfitError
from subfit.progress import Progress

if TYPE_CHECKING:
    from subfit.api import Report, check, compress, translate

__all__ = ["Progress", "Report", "SubfitError", "check", "compress", "translate"]


def __getattr__(name: str) -> Any:
    """Loads the API on first use, so that `subfit --help` starts at once."""
    if name in __all__:
        return getattr(import_module("subfit.api"), name)
    raise AttributeError(f"module 'subfit' has no attribute {name!r}")
