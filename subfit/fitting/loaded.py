"""Keeps the models in memory from one file to the next."""

from subfit.engine import choice, store
from subfit.engine.encoder import changes_id
from subfit.engine.translator import Translator, load_translator
from subfit.fitting.cutter.model import WEIGHTS, Cutter, load_cutter
from subfit.fitting.options import Options
from subfit.progress import Progress

_cutters: list[Cutter] = []
_translators: dict[tuple[str, ...], Translator] = {}


def cutter(progress: Progress) -> Cutter:
    if not _cutters:
        _cutters.append(load_cutter(progress))
    return _cutters[0]


def translator(source_lang: str, target_lang: str, options: Options, progress: Progress) -> Translator:
    if kept := _translators.get(_key(source_lang, target_lang, options)):
        return kept
    _translators.clear()  # one at a time: each takes hundreds of megabytes
    fresh = load_translator(
        source_lang, target_lang, options.model, options.adapter, options.device, progress
    )
    _translators[_key(source_lang, target_lang, options)] = fresh  # loading may have settled the pair's model
    return fresh


def fingerprint(source_lang: str, target_lang: str, options: Options) -> str:
    """Stands for the models that a job would use now. Nothing is loaded or downloaded."""
    uses_translator = source_lang != target_lang or options.paraphrase
    translating = (
        choice.fingerprint(source_lang, target_lang, options.model, options.adapter)
        if uses_translator
        else ""
    )
    return f"{translating} {changes_id(WEIGHTS)}"


def _key(source_lang: str, target_lang: str, options: Options) -> tuple[str, ...]:
    model = choice.fingerprint(source_lang, target_lang, options.model, options.adapter)
    return source_lang, target_lang, options.device, str(store.home()), model
