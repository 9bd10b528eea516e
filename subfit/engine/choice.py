"""Which model a pair of languages uses. It keeps its first one, so that results do not change unasked."""

import os
from pathlib import Path

from subfit.engine import catalog, store
from subfit.engine.hub import RefusedError
from subfit.engine.prepare import prepare
from subfit.errors import SubfitError
from subfit.progress import Progress


def obtain_for_pair(
    source_lang: str, target_lang: str, model: str | None, precision: str, progress: Progress
) -> store.Entry:
    """The named model, which leaves the pair's choice alone; else the remembered one; else the best."""
    if name := catalog.resolve(model) if model else remembered().get(_pair(source_lang, target_lang)):
        return obtain_named(name, precision, progress)
    entry = obtain_best(source_lang, target_lang, precision, progress)
    remember(source_lang, target_lang, entry.name)
    return entry


def obtain_named(name: str, precision: str, progress: Progress) -> store.Entry:
    if catalog.is_non_commercial(name):
        progress.say(f"{name} is licensed for non-commercial use only (CC BY-NC 4.0).")
    return prepare(name, precision, progress)


def obtain_best(source_lang: str, target_lang: str, precision: str, progress: Progress) -> store.Entry:
    """Only a refusal leads to the next model. A lost connection must not settle a pair on a worse one."""
    names = [model.id for model in catalog.ranked(source_lang, target_lang)]
    if not names:
        raise SubfitError(
            f"No known model translates from {source_lang} to {target_lang}. Give one with --model."
        )
    for index, name in enumerate(names):
        if index:
            progress.say(f"The hub refused {names[index - 1]}; trying {name}.")
        try:
            return prepare(name, precision, progress)
        except RefusedError:
            continue
    raise SubfitError(
        f"The hub refused every model for {source_lang} to {target_lang} ({', '.join(names)}). "
        "Give a folder with --model."
    )


def remembered() -> dict[str, str]:
    """Model names by pair, such as "en-de"."""
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(_folder().glob("*.txt"))}


def remember(source_lang: str, target_lang: str, name: str) -> None:
    """Each pair has its own file, so that processes cannot undo each other's choices."""
    path = _folder() / f"{_pair(source_lang, target_lang)}.txt"
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(name, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise SubfitError(f"Cannot write {path}: {error.strerror}. Name the model with --model.") from error


def forget(name: str) -> None:
    for pair, chosen in remembered().items():
        if chosen == name:
            (_folder() / f"{pair}.txt").unlink(missing_ok=True)


def _folder() -> Path:
    return store.home() / "pairs"


def _pair(source_lang: str, target_lang: str) -> str:
    return f"{source_lang}-{target_lang}"
