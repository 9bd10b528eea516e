"""Our own versions of some sentences. Each model is loaded when its first is asked for."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial

from subfit.engine import catalog, choice
from subfit.engine.translator import load_translator
from subfit.errors import SubfitError
from subfit.fitting.loaded import Models
from subfit.fitting.postediting.comparison import Couple
from subfit.fitting.postediting.wording import Suggestions, suggestions
from subfit.fitting.translation import Pair, stops_early

# From sources and texts, to the log probability of each text as the translation of its source.
Scorer = Callable[[Sequence[tuple[str, str]]], list[float]]

_PULL = "subfit models pull --from {} --to {} --postedit"


class SecondOpinion:
    def __init__(self, models: Models, source_lang: str, lang: str) -> None:
        self._langs = (source_lang, lang)
        self._editor = choice.editor(source_lang, lang, models.options.model, models.options.adapter)
        self._is_own_editor = bool(self._editor and models.options.adapter)
        options = replace(models.options, adapter=None) if self._editor else models.options
        self._models = replace(models, options=options)
        self.notes: tuple[str, ...] = ()

    @cached_property
    def pair(self) -> Pair | None:
        """None if there is no model. One that the user named has to load."""
        try:
            return self._models.pair(*self._langs)
        except SubfitError as error:
            if self._models.options.model or self._models.options.adapter not in (None, choice.NO_ADAPTER):
                raise
            self.notes += (f"Faults that need a new translation are only flagged. {error}",)
            return None

    @cached_property
    def has_adapter(self) -> bool:
        """Nothing is loaded to find out."""
        options = self._models.options
        name = choice.named(*self._langs, options.model, options.adapter)
        names = [name] if name else [model.id for model in catalog.ranked(*self._langs)[:1]]
        return any(choice.adapter_for(each, *self._langs, options.adapter) for each in names)

    def suggestions(self, couples: Sequence[Couple]) -> Suggestions:
        """The audit goes on without the editor that ships, but not without the user's."""
        if not self._editor:
            return {}
        options, progress = self._models.options, self._models.progress
        base = options.model or (None if self._is_own_editor else choice.editor_base(*self._langs))
        try:
            editor = load_translator(*self._langs, base, str(self._editor.path), options.device, progress)
        except SubfitError as error:
            if self._is_own_editor:
                raise
            self.notes += (
                f"Grammar was not checked: `{_PULL.format(*self._langs)}` gets the model. {error}",
            )
            return {}
        self._models.used["editor"] = editor.signature
        return suggestions(editor, couples, self._langs[1], progress)

    def scores(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """A `Scorer`. What the model cannot write has no chance."""
        lines = [(source.replace("\n", " "), text.replace("\n", " ")) for source, text in pairs]
        found = self.pair.translator.likelihoods(lines) if self.pair else {}
        return [found[each].log_prob if each in found else -math.inf for each in lines]

    def translations(self, sources: Sequence[str]) -> dict[str, list[str]]:
        """Those of each source that pass the checks, best first."""
        texts = list(dict.fromkeys(sources))
        if not texts or not (pair := self.pair):
            return {text: [] for text in texts}
        report = partial(self._models.progress.update, "Translating", total=len(texts))
        found = {}
        for text, plain in zip(texts, pair.plain(texts, report), strict=True):
            every = (plain.best, *plain.others)
            others = [
                one.text
                for one in plain.others
                if one.ended and one.is_whole and not stops_early(one, every)
                if not pair.new_faults(text, one.text, ())
            ]
            found[text] = [] if plain.faults else [plain.best.text, *others]
        return found
