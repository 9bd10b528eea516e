"""Where the wordings of a translation come from."""

from collections.abc import Sequence
from functools import partial

from subfit.fitting.candidates import Candidate, Supplier
from subfit.fitting.loaded import Models
from subfit.fitting.restricted import restricted_translations
from subfit.fitting.shorter_translations import ShorterTranslations
from subfit.fitting.translation import Plain
from subfit.fitting.wordings import aligned_wordings
from subfit.subtitles.markup import count_chars
from subfit.text.script import Sentence
from subfit.text.wording import Wording


class Translating:
    def __init__(self, models: Models, source_lang: str, lang: str) -> None:
        self._models, self._pair = models, models.pair(source_lang, lang)
        self._plains: dict[str, Plain] = {}  # by source
        self._aligned: dict[str, Wording] = {}  # likewise, for the sentences that need origins
        self.shorter: Supplier = (
            partial(restricted_translations, self._pair)
            if models.options.restricted
            else ShorterTranslations(self._pair, self._plains, self._aligned, models.cutter)
        )

    def full(self, sentences: Sequence[Sentence]) -> list[Candidate]:
        pair, plains, aligned = self._pair, self._plains, self._aligned
        if new := list(dict.fromkeys(each.text for each in sentences if each.text not in plains)):
            report = partial(self._models.progress.update, "Translating", total=len(new))
            plains.update(zip(new, pair.plain(new, report), strict=True))
        if new := list(dict.fromkeys(s.text for s in sentences if s.needs_origins and s.text not in aligned)):
            texts = [plains[source].best.text for source in new]
            wordings = aligned_wordings(self._models.cutter(), new, pair.source_lang, texts, pair.target_lang)
            aligned.update(zip(new, wordings, strict=True))
        return [self._candidate(sentence) for sentence in sentences]

    @property
    def chars_per_token(self) -> float | None:
        tokens = sum(plain.best.tokens for plain in self._plains.values())
        return (
            sum(count_chars(plain.best.text) for plain in self._plains.values()) / tokens if tokens else None
        )

    def _candidate(self, sentence: Sentence) -> Candidate:
        plain = self._plains[sentence.text]
        wording = self._aligned[sentence.text] if sentence.needs_origins else Wording(plain.best.text)
        return Candidate(wording, faults=plain.faults)
