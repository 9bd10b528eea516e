"""Loads each model when it is first needed, and keeps it in memory from one file to the next."""

from dataclasses import dataclass, field

from subfit.engine import choice, store
from subfit.engine.encoder import changes_id
from subfit.engine.translator import Translator, load_translator
from subfit.engine.vocabulary import PLAIN_ENGLISH
from subfit.errors import SubfitError
from subfit.fitting.cutter.model import WEIGHTS, Cutter, load_cutter
from subfit.fitting.options import Options
from subfit.fitting.translation import Pair
from subfit.progress import Progress
from subfit.text.glossary import Glossary

_cutters: list[Cutter] = []
_translators: dict[tuple[str, ...], Translator] = {}


@dataclass(frozen=True)
class Models:
    """Those of one file's run."""

    options: Options
    glossary: Glossary
    progress: Progress
    used: dict[str, str] = field(default_factory=dict)  # signatures by role

    def cutter(self) -> Cutter:
        if not _cutters:
            _cutters.append(load_cutter(self.progress))
        self.used["cutter"] = _cutters[0].signature
        return _cutters[0]

    def pair(self, source_lang: str, target_lang: str) -> Pair:
        found = translator(source_lang, target_lang, self.options, self.progress)
        self.used["translator"] = found.signature
        return Pair(found, source_lang, target_lang.replace(PLAIN_ENGLISH, "en"), self.options, self.glossary)


def translator(source_lang: str, target_lang: str, options: Options, progress: Progress) -> Translator:
    if kept := _translators.get(_key(source_lang, target_lang, options)):
        return kept.between(source_lang, target_lang)
    if choice.users_editor(source_lang, target_lang, options.adapter):
        raise SubfitError(f"The adapter {options.adapter} post-edits. Use it with subfit postedit.")
    _translators.clear()  # one at a time: each takes hundreds of megabytes
    fresh = load_translator(
        source_lang, target_lang, options.model, options.adapter, options.device, progress
    )
    _translators[_key(source_lang, target_lang, options)] = fresh  # loading may have settled the pair's model
    return fresh


def fingerprint(source_lang: str, target_lang: str, options: Options) -> str:
    """Stands for the models that a job would use now. Nothing is loaded or downloaded."""
    if options.simplify and source_lang == target_lang == "en":
        target_lang = PLAIN_ENGLISH
    uses_translator = source_lang != target_lang or options.paraphrase
    return f"{_key(source_lang, target_lang, options)[0] if uses_translator else ''} {changes_id(WEIGHTS)}"


def _key(source_lang: str, target_lang: str, options: Options) -> tuple[str, ...]:
    model = choice.fingerprint(source_lang, target_lang, options.model, options.adapter)
    return model, options.device, str(store.home())
