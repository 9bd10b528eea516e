"""Plainer wordings within one language, for every sentence and not only for those that are too long."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from subfit.engine.translator import Order
from subfit.engine.vocabulary import PLAIN_ENGLISH
from subfit.fitting import risk
from subfit.fitting.candidates import UNGUIDED, Candidate, Request, stacked
from subfit.fitting.compressing import Compressing
from subfit.fitting.cuts.shortener import shorten
from subfit.fitting.cutter.inputs import LANGUAGES
from subfit.fitting.loaded import Models
from subfit.fitting.rewrites import rewritten
from subfit.fitting.translation import stops_early
from subfit.text import language
from subfit.text.align import derived
from subfit.text.script import Sentence
from subfit.text.wording import Wording

_AT_ONCE = 192
_JUDGED = 2  # of the model's wordings for a sentence


class Simplifying:
    def __init__(self, models: Models, lang: str) -> None:
        self._models, self._lang, self._compressing = models, lang, Compressing(models, lang)
        self._fulls: dict[str, Candidate] = {}  # by source

    @property
    def notes(self) -> tuple[str, ...]:
        name = language.name(self._lang)
        if self._lang not in LANGUAGES:
            return (f"subfit cannot simplify {name}; it only shortened what was too long.",)
        note = f"In {name}, --simplify only drops fillers and shortens phrases; readability hardly changes."
        return () if self._lang == "en" else (note,)

    def full(self, sentences: Sequence[Sentence]) -> list[Candidate]:
        new = list(
            dict.fromkeys(s.text for s in sentences if s.kind == "speech" and s.text not in self._fulls)
        )
        plainer = self._by_model if self._lang == "en" else self._by_cutter
        report = partial(self._models.progress.update, "Simplifying", total=len(new))
        for start in range(0, len(new) if self._lang in LANGUAGES else 0, _AT_ONCE):
            some = new[start : start + _AT_ONCE]
            self._fulls.update(
                (text, pool[0]) for text, pool in zip(some, plainer(some), strict=True) if pool
            )
            report(start + len(some))
        return [self._fulls.get(sentence.text) or Candidate(sentence.wording) for sentence in sentences]

    def shorter(self, requests: Sequence[Request]) -> list[list[Candidate]]:
        pools = self._compressing.shorter(requests)
        return [
            [stacked(full, cut) for cut in pool] if (full := self._fulls.get(request.source)) else pool
            for request, pool in zip(requests, pools, strict=True)
        ]

    def _by_model(self, sources: Sequence[str]) -> list[list[Candidate]]:
        """The sound wordings of each, likeliest first. None if the model would leave it as it is."""
        pair, cutter = self._models.pair("en", PLAIN_ENGLISH), self._models.cutter()
        found = pair.translate([Order(source) for source in sources], [UNGUIDED] * len(sources))
        drafts = [
            (number, one)
            for number, (source, some) in enumerate(zip(sources, found, strict=True))
            if some and some[0].text != source
            for one in [
                one
                for one in some
                if one.ended
                and one.is_whole
                and not stops_early(one, some)
                and not pair.new_faults(source, one.text, ())
            ][:_JUDGED]
        ]
        verdicts = cutter.judge([(sources[number], one.text) for number, one in drafts], "en")
        pools: list[list[Candidate]] = [[] for _ in sources]
        for (number, one), verdict in zip(drafts, verdicts, strict=True):
            evidence = risk.of_rewrite(verdict, one, len(sources[number]), "simplification")
            candidate = rewritten(sources[number], one.text, "en", verdict, evidence)
            if candidate.is_allowed:
                pools[number].append(replace(candidate, wording=derived(Wording(sources[number]), one.text)))
        return pools

    def _by_cutter(self, sources: Sequence[str]) -> list[list[Candidate]]:
        terms_in = self._models.glossary.terms_in
        requests = [Request(text, Wording(text), (), True, terms_in(text)) for text in sources]
        pools = shorten(self._models.cutter(), self._lang, requests)
        return [[one for one in pool if one.is_harmless] for pool in pools]
