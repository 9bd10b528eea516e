"""Keeps the models in memory from one file to the next."""

from subfit.engine.translator import Translator, load_translator
from subfit.fitting.cutter.model import Cutter, load_cutter
from subfit.fitting.options import Options
from subfit.progress import Progress

_cutters: list[Cutter] = []
_translators: dict[tuple[str, str, str | None, str], Translator] = {}


def cutter(progress: Progress) -> Cutter:
    if not _cutters:
        _cutters.append(load_cutter(progress))
    return _cutters[0]


def translator(source_lang: str, target_lang: str, options: Options, progress: Progress) -> Translator:
    key = (source_lang, target_lang, options.model, options.device)
    if key not in _translators:
        _translators.clear()  # one at a time: each takes hundreds of megabytes
        _translators[key] = load_translator(*key, progress)
    return _translators[key]
