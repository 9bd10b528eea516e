"""Whether two texts give the same numbers, with the same units."""

from subfit.fitting.checks.numbers import Number
from subfit.fitting.checks.passage import Passage

# Translators convert these, and round the result.
_CONVERSIONS = {
    "mile": (1.609, 1609),
    "foot": (0.3048, 30.48),
    "yard": (0.914,),
    "inch": (2.54, 25.4),
    "pound": (0.4536, 453.6),
    "gallon": (3.785,),
    "acre": (0.405, 4047),
    "week": (7,),
    "year": (12,),
    "hour": (60,),
    "decade": (10,),
    "century": (100,),
}
_ROUNDING = 0.12
_TIMES_OF_DAY = {"clock", "hour", "am", "pm"}


def number_fault(source: Passage, result: Passage) -> str | None:
    lost, new = _unmatched(source, result), _unmatched(result, source)
    if source.lang != result.lang:
        lost = [a for a in lost if not any(_converts(a, b) or _converts(b, a) for b in result.numbers)]
        new = [b for b in new if not any(_converts(a, b) or _converts(b, a) for a in source.numbers)]
        lost = [a for a in lost if _spelling(a, source) not in result.text.split()]  # "Fifth Avenue"
        if not (source.lexicon.values and result.lexicon.values):
            # Either text may hold a number or a scale in words that cannot be read.
            lost, new = _other_digits(lost, new), _other_digits(new, lost)
            if not (lost and new):
                return None
    if lost and new:
        return f'The number "{_spelling(lost[0], source)}" became "{_spelling(new[0], result)}".'
    if lost:
        return f'The number "{_spelling(lost[0], source)}" is lost.'
    if new:
        return f'The number "{_spelling(new[0], result)}" is not in the source.'
    return _unit_fault(source, result)


def _unmatched(passage: Passage, other: Passage) -> list[Number]:
    firm = [number for number in passage.numbers if number.firm]
    given = {value for number in other.numbers for value in number.readings} if firm else set()
    return [number for number in firm if given.isdisjoint(number.readings)]


def _converts(number: Number, other: Number) -> bool:
    if number.unit == other.unit == "degree":
        return abs((number.value - 32) / 1.8 - other.value) < 2
    expected = (number.value * factor for factor in _CONVERSIONS.get(number.unit, ()))
    return other.unit != number.unit and any(
        abs(other.value - value) <= _ROUNDING * value for value in expected
    )


def _other_digits(numbers: list[Number], others: list[Number]) -> list[Number]:
    """The numbers in digits that differ from all `others` by more than a power of ten."""
    leading = {f"{other.value:e}".split("e")[0] for other in others}
    return [
        number for number in numbers if number.digits and f"{number.value:e}".split("e")[0] not in leading
    ]


def _unit_fault(source: Passage, result: Passage) -> str | None:
    for number in source.numbers:
        if not (number.firm and number.unit) or number.unit in result.units:
            continue
        if source.lang == result.lang and number.unit != "clock":
            return f'The number "{_spelling(number, source)}" loses its unit ({number.unit}).'
        for other in result.numbers:
            changed = (
                other.unit and other.unit not in source.units and {number.unit, other.unit} - _TIMES_OF_DAY
            )
            if changed and other.value == number.value:
                return (
                    f'The unit of "{_spelling(number, source)}" changes from {number.unit} to {other.unit}.'
                )
    return None


def _spelling(number: Number, passage: Passage) -> str:
    return passage.text[passage.tokens[number.first].start : passage.tokens[number.last].end]
