"""Which model a pair of languages uses. It keeps its first one, so that results do not change unasked."""

import os
from pathlib import Path

from subfit.engine import catalog, shipped, store
from subfit.engine.adapter import Adapter, read_adapter
from subfit.engine.hub import FolderFiles, RefusedError
from subfit.engine.prepare import prepare
from subfit.engine.tokenizer import Tokenizer
from subfit.errors import SubfitError
from subfit.progress import Progress

NO_ADAPTER = "none"


def obtain_for_pair(
    source_lang: str,
    target_lang: str,
    model: str | None,
    adapter: str | None,
    precision: str,
    progress: Progress,
) -> store.Entry:
    """A named model or adapter leaves the pair's choice alone; else the remembered one; else the best."""
    name = named(source_lang, target_lang, model, adapter)
    if name is None:
        name = choose(source_lang, target_lang, None, precision, progress).name
    return obtain_named(name, precision, progress, adapter_for(name, source_lang, target_lang, adapter))


def named(source_lang: str, target_lang: str, model: str | None, adapter: str | None) -> str | None:
    if model:
        return catalog.resolve(model)
    if adapter is None or adapter == NO_ADAPTER:
        return chosen(source_lang, target_lang)
    base = read_adapter(Path(adapter)).base
    if "/" not in base:
        raise SubfitError(
            f"{adapter} was trained on the model in a folder named {base}. Give it with --model."
        )
    return store.full_name(base)


def adapter_for(name: str, source_lang: str, target_lang: str, wanted: str | None) -> Adapter | None:
    if wanted is None:
        own = shipped.adapter_for(name)
        return own if own and own.covers(source_lang, target_lang) else None
    return None if wanted == NO_ADAPTER else read_adapter(Path(wanted))


def editor(source_lang: str, target_lang: str, model: str | None, wanted: str | None) -> Adapter | None:
    """The adapter that post-edits, if there is one: the user's, or the one that ships."""
    if wanted is None:
        return shipped.editor_for(source_lang, target_lang, model and catalog.resolve(model))
    return users_editor(source_lang, target_lang, wanted)


def editor_base(source_lang: str, target_lang: str) -> str | None:
    """The pair's model, if the editor that ships is for it. A folder then spares a download."""
    name = chosen(source_lang, target_lang)
    return name if name and shipped.editor_for(source_lang, target_lang, name) else None


def users_editor(source_lang: str, target_lang: str, wanted: str | None) -> Adapter | None:
    if wanted is None or wanted == NO_ADAPTER:
        return None
    adapter = read_adapter(Path(wanted))
    if adapter.editing and not adapter.covers(source_lang, target_lang):
        raise SubfitError(
            f"{wanted} has not learnt to post-edit {source_lang} to {target_lang}. Leave it out."
        )
    return adapter if adapter.editing else None


def choose(
    source_lang: str, target_lang: str, model: str | None, precision: str, progress: Progress
) -> store.Entry:
    """Stores the named model, or else the best, and makes it the pair's."""
    if model:
        name = catalog.resolve(model)
        entry = obtain_named(name, precision, progress, adapter_for(name, source_lang, target_lang, None))
    else:
        entry = _obtain_best(source_lang, target_lang, precision, progress)
    Tokenizer.stored(entry, source_lang, target_lang)  # refuses a model that lacks one of the languages
    _remember(_pair(source_lang, target_lang), entry.name)
    return entry


def obtain_named(name: str, precision: str, progress: Progress, adapter: Adapter | None) -> store.Entry:
    if catalog.is_non_commercial(name):
        progress.say(f"{name} is licensed for non-commercial use only (CC BY-NC 4.0).")
    return prepare(name, precision, progress, adapter)


def _obtain_best(source_lang: str, target_lang: str, precision: str, progress: Progress) -> store.Entry:
    """Only a refusal leads to the next model. A lost connection must not settle a pair on a worse one."""
    names = [model.id for model in catalog.ranked(source_lang, target_lang)]
    if not names:
        raise no_model_error(source_lang, target_lang)
    for index, name in enumerate(names):
        if index:
            progress.say(f"The hub refused {names[index - 1]}; trying {name}.")
        try:
            return prepare(name, precision, progress, adapter_for(name, source_lang, target_lang, None))
        except RefusedError:
            continue
    raise SubfitError(
        f"The hub refused every model for {source_lang} to {target_lang} ({', '.join(names)}). "
        "Give a folder with --model."
    )


def remembered() -> dict[str, str]:
    """Model names by pair, such as "en-de"."""
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(_folder().glob("*.txt"))}


def chosen(source_lang: str, target_lang: str) -> str | None:
    return remembered().get(_pair(source_lang, target_lang))


def fingerprint(source_lang: str, target_lang: str, model: str | None, adapter: str | None) -> str:
    """Stands for the model that would translate now, and its revisions. Nothing is loaded or downloaded."""
    if (name := named(source_lang, target_lang, model, adapter)) is None:
        return ""
    used = adapter_for(name, source_lang, target_lang, adapter)
    if Path(name).is_absolute() and Path(name).is_dir():
        revisions = {FolderFiles(Path(name)).revision}
    else:
        revisions = {entry.revision for entry in store.entries() if entry.name == name}
    return f"{name} {sorted(revisions)} {used and used.id}"


def editor_fingerprint(source_lang: str, target_lang: str, model: str | None, adapter: str | None) -> str:
    """It changes when the editor is stored, so that a run that had to do without it is done again."""
    used = editor(source_lang, target_lang, model, adapter)
    return str(used and (used.id, any(entry.variant.endswith(used.id) for entry in store.entries())))


def no_model_error(source_lang: str, target_lang: str) -> SubfitError:
    return SubfitError(f"No known model translates {source_lang} to {target_lang}. Give one with --model.")


def remove(model: str) -> int:
    """Deletes every stored form of a model, and the choices of it. Gives the bytes freed."""
    names = {entry.name for entry in store.entries()} | set(remembered().values())
    # By the last part too, as signatures show it, and without needing a source folder to exist still.
    matches = [
        name for name in names if model in (name, Path(name).name) or name == str(Path(model).resolve())
    ]
    if len(matches) != 1:
        raise SubfitError(f"{model} does not name one stored model. See `subfit models list`.")
    entries = [entry for entry in store.entries() if entry.name == matches[0]]
    freed_bytes = sum(entry.size_bytes for entry in entries)
    for entry in entries:
        store.remove(entry)
    for pair, name in remembered().items():
        if name == matches[0]:
            (_folder() / f"{pair}.txt").unlink(missing_ok=True)
    return freed_bytes


def _remember(pair: str, name: str) -> None:
    """Each pair has its own file, so that processes cannot undo each other's choices."""
    path = _folder() / f"{pair}.txt"
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(name, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise SubfitError(f"Cannot write {path}: {error.strerror}. Name the model with --model.") from error


def _folder() -> Path:
    return store.home() / "pairs"


def _pair(source_lang: str, target_lang: str) -> str:
    return f"{source_lang}-{target_lang}"
