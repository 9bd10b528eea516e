"""The models that subfit knows: their names, licences and languages."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from subfit.engine import store


@dataclass(frozen=True)
class Model:
    id: str
    licence: str
    sources: frozenset[str]
    targets: frozenset[str]

    @property
    def short_name(self) -> str:
        return self.id.partition("/")[2]


@cache
def models() -> list[Model]:
    """Best first."""
    catalog = tomllib.loads((files(__package__) / "catalog.toml").read_text(encoding="utf-8"))
    return [model for table in catalog["model"] for model in _expand(table)]


def ranked(source_lang: str, target_lang: str) -> list[Model]:
    """Within one language, only a model that is listed for just that."""
    source, target = (tag.partition("-")[0] for tag in (source_lang, target_lang))
    return [
        model
        for model in models()
        if source in model.sources
        and target in model.targets
        and (source != target or len(model.sources) == 1)
    ]


def resolve(model: str) -> str:
    """The store's name for a folder, a short name or a hub id."""
    known = (
        one.id for one in models() if one.short_name.lower() == model.lower() and not Path(model).is_dir()
    )
    return store.full_name(next(known, model))


def licence(name: str) -> str | None:
    return next((model.licence for model in models() if model.id == name), None)


def is_non_commercial(name: str) -> bool:
    """True of every NLLB model, in the catalog or not."""
    return "nllb" in Path(name).name.lower()


def _expand(table: dict) -> list[Model]:
    if "pairs" not in table:
        languages = frozenset(table.get("among", "").split())
        return [Model(table["id"], table["licence"], languages, languages)]
    return [
        Model(
            table["id"].format(source=source, target=target),
            table["licence"],
            frozenset([source]),
            frozenset([target]),
        )
        for source, targets in table["pairs"].items()
        for target in targets.split()
    ]
