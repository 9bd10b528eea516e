"""A review's cues as they stand now, and what an edit would make of them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from subfit.errors import SubfitError
from subfit.jobs.review_file import Review, Work
from subfit.review.layout import lay_out, wording_in
from subfit.review.owners import OwnedCue, Said, read_changed, read_cue
from subfit.subtitles.cue import Cue
from subfit.subtitles.markup import visible
from subfit.subtitles.slots import MAX_CUE_CHARS
from subfit.text.labels import Labels
from subfit.text.rolling import newly_shown, roll_up, unroll
from subfit.text.rules import Verdict, verdicts
from subfit.text.usage import Usage

_BLANKS = re.compile("[\x00-\x20\x7f-\x9f\u2028\u2029]+")
_MAX_TYPED_CHARS = MAX_CUE_CHARS // 10


class Sheet:
    """`cues` give the times and the format, and the review gives the texts."""

    def __init__(self, review: Review, cues: tuple[Cue, ...]) -> None:
        self.review = review
        self.limits = review.report.signature.limits
        self.lang = review.report.signature.target_lang or "en"
        self.cues = [replace(cue, text=text) for cue, text in zip(cues, review.cue_texts, strict=True)]
        self.verdicts = verdicts(self.cues, self.limits)
        self._rolls = unroll(self.cues) is not None
        self.sentences_in: list[list[int]] = [[] for _ in cues]
        for number, sentence in enumerate(review.report.sentences):
            for position in sentence.cues:
                self.sentences_in[position].append(number)

    def show(self, work: Work) -> None:
        """Takes on another state of the work."""
        self.review = replace(self.review, work=work)
        changed = {at: text for at, text in enumerate(self.review.cue_texts) if text != self.cues[at].text}
        for at, verdict in self.judged(changed).items():
            self.verdicts[at], self.cues[at] = verdict, verdict.cue

    def judged(self, texts: Mapping[int, str]) -> dict[int, Verdict]:
        """How these cues would fare with these texts."""
        if self._rolls:
            every = verdicts(self._with(texts), self.limits)
            return {at: every[at] for at in texts}
        return {at: self._verdict(at, text) for at, text in texts.items()}

    def laid_out(self, number: int, text: str) -> dict[int, str]:
        """The cue texts that would give the sentence this wording."""
        said = self._said(number)
        if not text:
            raise SubfitError("A sentence needs words; to remove one, edit the text of its cue.")
        _check_length(text)
        if text == said.text:
            return {at: self.cues[at].text for at in said.cues}
        fresh = self._fresh(self.cues)
        owned = [self._read(fresh, at) for at in said.cues]
        texts = lay_out(said, text, owned, self.limits, self.lang, self._rolls)
        if not (unrolled := self._rolls and unroll(self.cues)):
            return texts
        whole = roll_up(self.cues, *unrolled, [texts.get(at, cue.text) for at, cue in enumerate(fresh)])
        return {at: each for at, each in enumerate(whole) if at in texts or each != self.cues[at].text}

    def wordings(self, texts: Mapping[int, str]) -> dict[int, str]:
        """The wording that each sentence of these cues would have, if they had these texts."""
        for text in texts.values():
            _check_length(text, MAX_CUE_CHARS)
        before, after = self._fresh(self.cues), self._fresh(self._with(texts))
        found = {}
        for number in {number for at in texts for number in self.sentences_in[at]}:
            said = self._said(number)
            old = [self._read(before, at) for at in said.cues]
            new = [
                read_changed(cue, after[at], at, self._said_in(at), self._labels) if at in texts else cue
                for at, cue in zip(said.cues, old, strict=True)
            ]
            was, now = (wording_in(number, each, self.lang) for each in (old, new))
            found[number] = said.text if now == was else now
        return found

    def _verdict(self, position: int, text: str) -> Verdict:
        """Only the gap depends on other cues, and no edit changes it."""
        old = self.verdicts[position]
        [verdict] = verdicts([replace(old.cue, text=text)], self.limits)
        gap = tuple(limit for limit in old.broken if limit == "gap")
        return replace(verdict, gap_ms=old.gap_ms, broken=verdict.broken + gap)

    def _with(self, texts: Mapping[int, str]) -> list[Cue]:
        return [replace(cue, text=texts[at]) if at in texts else cue for at, cue in enumerate(self.cues)]

    def _fresh(self, cues: list[Cue]) -> list[Cue]:
        return newly_shown(cues) if self._rolls else cues

    def _said(self, number: int) -> Said:
        return Said(number, self.review.sentence_text(number), self.review.report.sentences[number].cues)

    def _said_in(self, position: int) -> list[Said]:
        return [self._said(number) for number in self.sentences_in[position]]

    def _read(self, cues: list[Cue], position: int) -> OwnedCue:
        return read_cue(cues[position], position, self._said_in(position), self._labels)

    @cached_property
    def _labels(self) -> Labels:
        texts = [visible(cue) for cue in self.cues]
        return Labels(texts, Usage(texts, self.lang))


def one_line(text: str) -> str:
    """A no-break space stays: French needs it."""
    return _BLANKS.sub(" ", text).strip()


def _check_length(text: str, most_chars: int = _MAX_TYPED_CHARS) -> None:
    if len(text) > most_chars:
        raise SubfitError(f"The text has more than {most_chars:,} characters; shorten it.")
