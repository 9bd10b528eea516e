"""Shortens the draft's sentences with their source at hand."""

from collections.abc import Sequence
from dataclasses import replace

from subfit.fitting.candidates import Candidate, Request, Supplier, gather
from subfit.fitting.checks import Facts
from subfit.fitting.cuts.shortener import shorten
from subfit.fitting.loaded import Models
from subfit.fitting.postediting.comparison import Comparison
from subfit.fitting.postediting.second_opinion import SecondOpinion
from subfit.fitting.results import Flag
from subfit.fitting.rewrites import rewrites
from subfit.subtitles.limits import Limits
from subfit.text.align import derived

_SOUND_CUE = Flag("sound-cue", "It changes the words of a cue that fits.")


class Shortening:
    def __init__(self, both: Comparison, limits: Limits, models: Models, opinion: SecondOpinion) -> None:
        self._both, self._limits, self._models, self._opinion = both, limits, models, opinion
        self._sentences = {sentence.text: sentence for sentence in both.draft.script.sentences}
        related = (couple for couple in both.couples if couple.is_related)
        self._couples = {text: couple for couple in related for text in couple.draft.split("\n")}

    def __call__(self, requests: Sequence[Request]) -> list[list[Candidate]]:
        """Cuts come first, since they keep the translator's wording."""
        suppliers: list[Supplier] = [self._cuts]
        if requests[0].last_chance and self._opinion.has_adapter:
            suppliers.append(self._rewrites)
        return gather(suppliers, [self._with_terms(request) for request in requests])

    def _with_terms(self, request: Request) -> Request:
        couple = self._couples.get(request.source)
        return replace(request, terms=self._models.glossary.terms_in(couple.source) if couple else ())

    def _cuts(self, requests: Sequence[Request]) -> list[list[Candidate]]:
        pools = shorten(self._models.cutter(), self._both.draft.lang, requests)
        return [self._checked(request.source, pool) for request, pool in zip(requests, pools, strict=True)]

    def _checked(self, text: str, pool: Sequence[Candidate]) -> list[Candidate]:
        """With the faults that the source shows in them and not in the draft, or that layout will."""
        source, lang = self._both.source, self._both.draft.lang
        checked = [
            one if self._spares_sound_cues(text, one) else replace(one, faults=(*one.faults, _SOUND_CUE))
            for one in pool
        ]
        if not (couple := self._couples.get(text)):
            return checked
        facts = Facts(couple.source, source.lang, source.names)
        known = {flag.kind for flag in facts.faults(couple.draft, lang)}
        found = (facts.faults(couple.draft.replace(text, one.text, 1), lang) for one in pool)
        return [
            replace(one, faults=(*one.faults, *(flag for flag in flags if flag.kind not in known)))
            for one, flags in zip(checked, found, strict=True)
        ]

    def _spares_sound_cues(self, text: str, candidate: Candidate) -> bool:
        """Whether the words that the sentence has in cues that fit are all still there."""
        if not (sentence := self._sentences.get(text)):
            return True
        frames, words = self._both.draft.script.frames, sentence.wording.words
        sound = (piece for piece in sentence.pieces if not self._limits.broken(frames[piece.cue].cue))
        new = "".join(candidate.wording.words)
        return all("".join(words[piece.start : piece.end]) in new for piece in sound)

    def _rewrites(self, requests: Sequence[Request]) -> list[list[Candidate]]:
        asked = {
            number: replace(request, source=couple.source, last_chance=False)
            for number, request in enumerate(requests)
            if (couple := self._couples.get(request.source))
            if "\n" not in couple.source + couple.draft and couple.is_exact
        }
        pools: list[list[Candidate]] = [[] for _ in requests]
        if asked and (pair := self._opinion.pair) and pair.translator.is_length_aware:
            found = rewrites(pair, self._models.cutter(), list(asked.values()))
            for (number, request), pool in zip(asked.items(), found, strict=True):
                placed = [replace(one, wording=derived(request.full, one.text)) for one in pool]
                pools[number] = self._checked(request.full.text, placed)
        return pools
