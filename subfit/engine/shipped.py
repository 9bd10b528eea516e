"""The weights that come with subfit."""

from pathlib import Path

from subfit.engine.adapter import Adapter, read_adapter

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the weights inside the package, and a checkout beside it.
FOLDER = (_PACKAGE if (_PACKAGE / "models").is_dir() else _PACKAGE.parent) / "models"


def adapter_for(name: str) -> Adapter | None:
    """`name` is a hub id, or a folder, which may hold a copy of an adapter's base."""
    return _for_base(name, _read("adapter"))


def editor_for(source_lang: str, target_lang: str, name: str | None) -> Adapter | None:
    """The adapter that post-edits a pair; with a `name`, only if it is for that model."""
    editors = [one for one in _read("editor") if one.covers(source_lang, target_lang)]
    return _for_base(name, editors) if name and editors else next(iter(editors), None)


def _read(kind: str) -> list[Adapter]:
    return [read_adapter(path) for path in sorted(FOLDER.glob(f"*.{kind}.safetensors"))]


def _for_base(name: str, adapters: list[Adapter]) -> Adapter | None:
    if not (path := Path(name, "model.safetensors")).is_absolute() or not path.is_file():
        return next((adapter for adapter in adapters if adapter.base == name), None)
    from subfit.engine.checkpoints.weights import read_tensors

    tensors = read_tensors(path)
    return next((adapter for adapter in adapters if adapter.is_for(tensors)), None)
