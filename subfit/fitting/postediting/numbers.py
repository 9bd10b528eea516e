"""Puts the source's number in where the draft has another."""

import re

from subfit.fitting.checks.amounts import number_fault
from subfit.fitting.checks.numbers import Number
from subfit.fitting.checks.passage import Passage
from subfit.fitting.postediting.comparison import Comparison, Couple
from subfit.fitting.postediting.findings import Fault, mended, quoted
from subfit.fitting.results import Flag

_DIGITS = re.compile(r"\d+(?:[.,:'\s]\d+)*")
_ROUNDING = 0.05
_YEAR = re.compile(r"[12]\d{3}")
_MARKS = re.compile(r"\D")


def check_numbers(both: Comparison, couple: Couple, text: str) -> Fault | None:
    """A number that is only left out is no fault: subtitlers condense."""
    source, draft = both.passages(couple.source, text)
    if not number_fault(source, draft):
        return None
    lost, new = _not_in(source.numbers, draft), _not_in(draft.numbers, source)
    around = both.passages(couple.source_around, couple.draft_around)
    gained, missed = _not_in(around[1].numbers, around[0]), _not_in(around[0].numbers, around[1])
    lost = [number for number in lost if not any(number.readings & other.readings for other in gained)]
    new = [number for number in new if not any(number.readings & other.readings for other in missed)]
    if not new or not (lost or _spelt(new[0], draft)[0].isdigit()):
        return None
    wrong = quoted(_spelt(new[0], draft))
    if not lost:
        return Fault(Flag("number", f"The number {wrong} is not in the source."))
    fault = f"{wrong} where the source has {quoted(_spelt(lost[0], source))}."
    may_be_meant = _is_rounded(source, lost[0], new[0]) or _is_recounted(source, lost[0], draft, new[0])
    if len(lost) == len(new) == 1 and couple.is_related and not may_be_meant:
        mend = _with_number(source, lost[0], draft, new[0])
        if mend and not number_fault(source, Passage(mend, draft.lang)):
            return Fault(mended("number", f"the draft had {fault}"), mend)
    return Fault(Flag("number", f"The draft has {fault}"))


def _not_in(numbers: list[Number], other: Passage) -> list[Number]:
    given = {value for number in other.numbers for value in number.readings}
    return [number for number in numbers if number.firm and given.isdisjoint(number.readings)]


def _spelt(number: Number, passage: Passage) -> str:
    return passage.text[passage.tokens[number.first].start : passage.tokens[number.last].end]


def _is_rounded(source: Passage, right: Number, given: Number) -> bool:
    """Subtitlers write 1,200 for 1,187 on purpose, and a decimal more where the picture shows it."""
    old, new = (f"{number.value:e}".partition("e")[0].rstrip("0") for number in (right, given))
    is_year = _YEAR.fullmatch(_spelt(right, source))
    is_coarser, is_finer = len(new) < len(old) and not is_year, new.startswith(old) and given.value % 1 > 0
    return (is_coarser or is_finer) and abs(right.value - given.value) <= _ROUNDING * right.value


def _is_recounted(source: Passage, right: Number, draft: Passage, given: Number) -> bool:
    """In words, and counted another way: number 5 is Dutch "op vier na", and 14 days "quinze jours"."""
    is_reworded = _spelt(right, source)[0].isdigit() and not _spelt(given, draft)[0].isdigit()
    return is_reworded and abs(right.value - given.value) == 1


def _with_number(source: Passage, right: Number, draft: Passage, wrong: Number) -> str | None:
    """None where the two differ in more than their figures, as a price in another currency does."""
    if (right.unit and wrong.unit and right.unit != wrong.unit) or right.scale != wrong.scale:
        return None
    start, old = draft.tokens[wrong.first].start, _spelt(wrong, draft)
    if figures := _DIGITS.search(old):
        start, old = start + figures.start(), figures[0]
        new = _in_figures(_spelt(right, source), right, old)
    else:
        new = _in_words(right, old, draft)
    return new and draft.text[:start] + new + draft.text[start + len(old) :]


def _in_figures(spelt: str, number: Number, old: str) -> str | None:
    """With the draft's own marks between its digits."""
    figures = _DIGITS.search(spelt)
    groups = _MARKS.split(figures[0]) if figures else [f"{number.value / number.scale:g}"]
    marks = _MARKS.findall(old)
    if len(marks) == len(groups) - 1:
        return "".join(group + mark for group, mark in zip(groups, [*marks, ""], strict=True))
    return "".join(groups) if all(len(group) == 3 for group in groups[1:]) else None


def _in_words(number: Number, old: str, draft: Passage) -> str | None:
    """Only a plain count is replaced, since "third" or "twice" would need its ending. One needs a plural."""
    plain: dict[float, str] = {}
    for word, values in draft.lexicon.values.items():
        plain.setdefault(values[0], word)
    if old.lower() not in plain.values() or number.value == 1 or not float(number.value).is_integer():
        return None
    new = plain.get(number.value, "") if number.value < 100 else ""
    return (new.capitalize() if old[0].isupper() else new) or str(int(number.value))
