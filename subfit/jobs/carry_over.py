"""Takes a person's work from the review of one run into the next run."""

from collections.abc import Sequence
from dataclasses import replace

from subfit.fitting.results import Flag, SentenceResult
from subfit.jobs.matching import match
from subfit.jobs.review_file import Decision, Review, Work
from subfit.report.measure import sentences_by_cue
from subfit.report.model import Report
from subfit.subtitles.cue import Cue

SOURCE_CHANGED = "source-changed"
_MOST_ALTERNATIVES = 4  # they would otherwise grow with every rerun


class CarryOver:
    def __init__(self, earlier: Review | None) -> None:
        self._earlier = earlier
        work = earlier.work if earlier else Work()
        self._old = earlier.report.sentences if earlier else ()
        self._decisions = work.decisions | dict(enumerate(work.strays, len(self._old)))
        self._sources = [each.source for each in self._old] + [each.source for each in work.strays]
        self._matches: dict[tuple[str, ...], dict[int, int]] = {}
        self._kept = {at: each for at, each in self._decisions.items() if each.is_kept}

    def pins(self, sources: Sequence[str]) -> dict[int, str]:
        return {new: self._kept[old].text for new, old in self._match(sources).items() if old in self._kept}

    def sentences(self, results: Sequence[SentenceResult]) -> tuple[SentenceResult, ...]:
        """The results, with what was known of each kept sentence."""
        places = self._places(results)
        return tuple(
            self._dressed(result, places[at]) if places.get(at) in self._kept else result
            for at, result in enumerate(results)
        )

    def work(self, results: Sequence[SentenceResult]) -> Work:
        """A sentence stays accepted for as long as it and its source read the same."""
        places, decisions = self._places(results), {}
        for at, result in enumerate(results):
            if decision := self._decisions.get(places.get(at, -1)):
                is_same = (decision.source, decision.text) == (result.source, result.text)
                if is_same or decision.is_kept:
                    decisions[at] = replace(decision, accepted=decision.accepted and is_same)
        found = set(places.values())
        return Work(decisions, strays=tuple(each for at, each in self._kept.items() if at not in found))

    def cue_texts(self, report: Report, cues: Sequence[Cue]) -> list[str]:
        """The text of each written cue, with the line breaks and tags that kept sentences had."""
        texts = [cue.text for cue in cues]
        if not self._earlier or not self._kept:
            return texts
        places, reviewed = self._places(report.sentences), self._earlier.cue_texts
        by_cue = sentences_by_cue(report.sentences)
        numbers = {id(sentence): at for at, sentence in enumerate(report.sentences)}
        kept = [each for at, each in enumerate(report.sentences) if places.get(at) in self._kept]
        for stretch in _stretches(kept):
            touching = {numbers[id(sentence)] for cue in stretch for sentence in by_cue[cue]}
            were = self._same_cues(self._earlier, report, touching, places)
            # A neighbour's words must not have moved into or out of the stretch.
            if were and all(texts[at] == reviewed[was] for at, was in were.items() if at not in stretch):
                old = {at: reviewed[were[at]] for at in stretch}
                if all(self._suits(report, cues[at], text, were[at]) for at, text in old.items()):
                    for at, text in old.items():
                        texts[at] = text
        return texts

    def _same_cues(
        self, earlier: Review, report: Report, numbers: set[int], places: dict[int, int]
    ) -> dict[int, int]:
        """The earlier position of each cue of these sentences. Empty unless they are all as they were."""
        were: dict[int, int] = {}
        for number in numbers:
            sentence, old = report.sentences[number], places.get(number, len(self._old))
            if old >= len(self._old) or len(self._old[old].cues) != len(sentence.cues):
                return {}
            if earlier.sentence_text(old) != sentence.text:
                return {}
            were.update(zip(sentence.cues, self._old[old].cues, strict=True))
        is_same = all(report.cues[at].source == earlier.report.cues[was].source for at, was in were.items())
        return were if is_same else {}

    def _suits(self, report: Report, cue: Cue, text: str, was: int) -> bool:
        """False where new limits or times call for another layout."""
        assert self._earlier
        limits, before = report.signature.limits, self._earlier.report.cues[was]
        then = replace(cue, start_ms=before.start_ms, end_ms=before.end_ms, text=text)
        tolerated = {*self._earlier.report.signature.limits.broken(then), *limits.broken(cue)}
        return tolerated.issuperset(limits.broken(replace(cue, text=text)))

    def _dressed(self, result: SentenceResult, old: int) -> SentenceResult:
        decision = self._kept[old]
        if old < len(self._old) and decision.source == result.source:
            before = self._old[old]
            others = dict.fromkeys((before.text, *before.alternatives))
            others.pop(result.text, None)
            result = replace(result, alternatives=tuple(others)[:_MOST_ALTERNATIVES])
            if not decision.edited:
                doubts = [flag for flag in before.flags if flag.kind not in ("too-long", SOURCE_CHANGED)]
                flags = tuple(dict.fromkeys((*doubts, *result.flags)))
                result = replace(result, risk=before.risk, dropped=before.dropped, flags=flags)
        if decision.source != result.source:
            result = replace(result, flags=(_source_changed(decision), *result.flags))
        return result

    def _places(self, results: Sequence[SentenceResult]) -> dict[int, int]:
        return self._match([result.source for result in results])

    def _match(self, sources: Sequence[str]) -> dict[int, int]:
        if (key := tuple(sources)) not in self._matches:
            self._matches[key] = match(self._sources, sources, self._kept) if self._decisions else {}
        return self._matches[key]


def _source_changed(decision: Decision) -> Flag:
    return Flag(
        SOURCE_CHANGED, f"Your wording was kept, but its source has changed. It was: “{decision.source}”"
    )


def notes_on_kept(work: Work) -> tuple[str, ...]:
    notes = []
    if kept := len(work.kept) - len(work.strays):
        notes.append(f"Locked or edited sentences kept from the review: {kept}.")
    if work.strays:
        notes.append(
            f"Locked or edited sentences whose source is gone: {len(work.strays)}; subfit review shows them."
        )
    return tuple(notes)


def _stretches(sentences: Sequence[SentenceResult]) -> list[set[int]]:
    """The cues of the sentences, grouped where they share some."""
    found: list[set[int]] = []
    for sentence in sentences:
        if not found or found[-1].isdisjoint(sentence.cues):
            found.append(set())
        found[-1].update(sentence.cues)
    return found
