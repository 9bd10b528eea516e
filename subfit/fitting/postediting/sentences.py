"""Holds each sentence of the draft against its source: terms, negation, numbers, names and wording."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from subfit.fitting.checks import shape
from subfit.fitting.postediting.comparison import Comparison, Couple
from subfit.fitting.postediting.cue_texts import reworded
from subfit.fitting.postediting.findings import Fault, Finding
from subfit.fitting.postediting.names import Names
from subfit.fitting.postediting.negations import check_negation, lost_negation
from subfit.fitting.postediting.numbers import check_numbers
from subfit.fitting.postediting.second_opinion import SecondOpinion
from subfit.fitting.postediting.terms import check_terms, missed_terms
from subfit.fitting.postediting.wording import check_wording
from subfit.fitting.results import Flag
from subfit.text.glossary import Glossary

# From a couple, and its draft as the checks before have mended it.
Check = Callable[[Couple, str], Fault | None]

_MOST_MENDS = 3  # of one kind in a couple


def mend_sentences(
    both: Comparison, glossary: Glossary, opinion: SecondOpinion
) -> tuple[Comparison, list[Finding]]:
    couples, findings = _translated(both)
    found = opinion.translations(
        [
            _on_one_line(couple.source)
            for couple in couples
            if couple.is_related
            if lost_negation(both, couple, couple.draft) or missed_terms(glossary, couple, couple.draft)
        ]
    )
    names, passed = Names(both), []
    texts: dict[int, str] = {}

    def passes(couple: Couple, checks: Sequence[Check]) -> bool:
        faults = list(_faults(couple, checks))
        for flag, changed in faults:
            texts.update(changed)
            findings.extend(_finding(both, n, flag, texts.get(n)) for n in changed or couple.match.second)
        return not faults

    for couple in couples:
        translations = found.get(_on_one_line(couple.source), [])
        checks: list[Check] = [
            partial(check_terms, glossary, both.draft.lang, translations=translations, score=opinion.scores),
            partial(check_negation, both, translations=translations, score=opinion.scores),
            partial(check_numbers, both),
            names.check,
            partial(_check_loop, both),
        ]
        if passes(couple, checks):
            passed.append(couple)
    # Only now, or the faults above would count against the file's other sentences.
    wording = partial(check_wording, both, glossary, opinion.suggestions(passed))
    for couple in passed:
        passes(couple, [wording])
    return both.with_texts(reworded(both.draft.script, texts)), findings


def _translated(both: Comparison) -> tuple[list[Couple], list[Finding]]:
    """The couples that can be checked, and flags for those that are partly in the source's language."""
    couples, findings = [], []
    for couple in both.couples:
        source, draft = both.passages(couple.source, couple.draft)
        if not (reason := shape.untranslated_fault(source, draft)):
            couples.append(couple)
        elif source.words != draft.words:  # a plain copy has been dealt with
            findings += [_finding(both, n, Flag("untranslated", reason)) for n in couple.match.second]
    return couples, findings


def _faults(couple: Couple, checks: Sequence[Check]) -> Iterator[tuple[Flag, dict[int, str]]]:
    """Each with the sentences that its mend changes."""
    text = couple.draft
    for check in checks:
        for _ in range(_MOST_MENDS):
            if not (fault := check(couple, text)):
                break
            old, text = text, fault.mend or text
            lines = zip(couple.match.second, old.split("\n"), text.split("\n"), strict=True)
            yield fault.flag, {number: new for number, was, new in lines if new != was}
            if not fault.mend:
                break


def _check_loop(both: Comparison, couple: Couple, text: str) -> Fault | None:
    """One that runs over several cues."""
    is_checked = couple.is_related and couple.is_exact
    reason = shape.loop_fault(*both.passages(couple.source, text)) if is_checked else None
    return Fault(Flag("loop", reason)) if reason else None


def _finding(both: Comparison, number: int, flag: Flag, text: str | None = None) -> Finding:
    sentence = both.draft.script.sentences[number]
    return Finding(sentence.cues[0], flag, text or sentence.text)


def _on_one_line(text: str) -> str:
    return text.replace("\n", " ")
