"""Where wordings come from within one language."""

from collections.abc import Sequence
from dataclasses import replace

from subfit.errors import SubfitError
from subfit.fitting.candidates import Candidate, Request, gather
from subfit.fitting.cuts.fillers import without_fillers
from subfit.fitting.cuts.shortener import shorten
from subfit.fitting.cutter.inputs import LANGUAGES
from subfit.fitting.loaded import Models
from subfit.fitting.rewrites import rewrites
from subfit.text.align import derived
from subfit.text.script import Sentence


class Compressing:
    notes: tuple[str, ...] = ()

    def __init__(self, models: Models, lang: str) -> None:
        self._models, self._lang, self._suppliers = models, lang, [self._cuts]
        if models.options.paraphrase:
            self._pair = models.pair(lang, lang)
            if not self._pair.translator.is_length_aware:
                raise SubfitError("--paraphrase needs a length-aware model. Give an adapter with --adapter.")
            self._suppliers.append(self._paraphrases)

    def full(self, sentences: Sequence[Sentence]) -> list[Candidate]:
        return [Candidate(sentence.wording) for sentence in sentences]

    def shorter(self, requests: Sequence[Request]) -> list[list[Candidate]]:
        glossary = self._models.glossary
        return gather(
            self._suppliers, [replace(one, terms=glossary.terms_in(one.source)) for one in requests]
        )

    def _cuts(self, requests: Sequence[Request]) -> list[list[Candidate]]:
        if self._lang not in LANGUAGES:
            return without_fillers(requests, self._lang)
        return shorten(self._models.cutter(), self._lang, requests)

    def _paraphrases(self, requests: Sequence[Request]) -> list[list[Candidate]]:
        pools = rewrites(self._pair, self._models.cutter(), requests)
        return [
            [replace(one, wording=derived(request.full, one.text)) for one in pool]
            for request, pool in zip(requests, pools, strict=True)
        ]
