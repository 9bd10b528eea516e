"""The numbers in a text, whether in digits or in words."""

import itertools
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from subfit.fitting.checks.lexicon import Lexicon
from subfit.text.words import Token

_GROUPED = re.compile(r"[1-9]\d{0,2}([.,'])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?")
_DIGITS = re.compile(r"(\d+(?:[.,']\d+)*)([^\W\d]*)")
_CLOCK = re.compile(r"(\d\d?)(?::|h|\.(?=[0-5][05]$))(\d\d)?(?:[ap]m)?")
_SPACED_GROUPS = re.compile(r"\d{1,3}(?:\s\d{3}(?!\d))+(?:[.,]\d+)?")
_DECADE = re.compile(r"(?:19|20)[1-9]0")
_ABBREVIATED_SCALES = {"k": 1e3, "m": 1e6, "bn": 1e9}
_OF = frozenset(["of", "de", "d'", "di", "von", "van"])
_MAX_WORD_CHARS = 60


class _Piece(NamedTuple):
    values: tuple[float, ...]  # the usual reading first
    firm: bool
    digits: bool = False
    unit: str = ""


@dataclass
class Number:
    first: int  # tokens
    last: int
    value: float
    others: set[float]  # further readings: 5 for "17 Uhr", 90 for "1990s"
    firm: bool  # otherwise it may be no number at all: "one", "second"
    digits: bool
    unit: str = ""
    scale: float = 1  # of its last word: 1e6 for "3 million"

    @property
    def readings(self) -> set[float]:
        return {round(value, 4) for value in (self.value, *self.others)}


def read_numbers(text: str, tokens: list[Token], keys: list[str], lexicon: Lexicon) -> list[Number]:
    numbers: list[Number] = []
    read_to = 0
    for index, key in enumerate(keys):
        pieces = _pieces(key, lexicon)
        if not pieces or f"{keys[index - 1]}_{key}" in lexicon.units:  # "per cent"
            continue
        if tokens[index].start < read_to:
            numbers[-1].last = index
            continue
        if pieces[0].digits and (groups := _SPACED_GROUPS.match(text, tokens[index].start)):
            parts = tuple(_digit_values(part)[0] for part in groups[0].split())
            whole = _digit_values("".join(groups[0].split()))
            pieces, read_to = (_Piece(whole + parts, firm=True, digits=True),), groups.end()
        for piece in pieces:
            if not (numbers and _extend(numbers[-1], piece, index, keys, lexicon)):
                value, *others = piece.values
                numbers.append(Number(index, index, value, set(others), piece.firm, piece.digits, piece.unit))
    for number in numbers:
        _read_unit(number, keys, lexicon)
    for before, after in itertools.pairwise(numbers):
        _read_together(before, after)
    return numbers


def _extend(number: Number, piece: _Piece, index: int, keys: list[str], lexicon: Lexicon) -> bool:
    """Make `piece` a part of the number before it, if the two are one."""
    between = keys[number.last + 1 : min(index, number.last + 4)]
    if piece.digits or len(between) > 2:
        return False
    value = piece.values[0]
    counted = _counted(number, piece)
    if counted and (not between or (counted >= 10 and _OF.issuperset(between))):  # "hundreds of millions"
        number.others = {other * value for other in number.others}
        number.value += counted * (value - 1)
        number.scale = value
        number.firm |= piece.firm
    elif not (lexicon.joiners.issuperset(between) and _has_room(number, value)):
        return False
    elif piece.firm or number.last == index:
        number.value, number.others, number.scale = number.value + value, set(), 1
        number.firm |= piece.firm
    else:
        number.others.add(number.value + value)
        return False
    number.last = index
    return True


def _counted(number: Number, piece: _Piece) -> float:
    """The part of `number` that `piece` multiplies: the 2 of "a million two thousand"."""
    scale = piece.values[0]
    if not _is_scale(scale) or scale == number.scale or not (piece.firm or number.value == 1):
        return 0
    return number.value % (1000 if scale == 100 else scale * 1000)


def _is_scale(value: float) -> bool:
    return value in (100, 1e3, 1e6, 1e9, 1e12)


def _has_room(number: Number, value: float) -> bool:
    """Whether `value` can be added: five after twenty, but not after two."""
    if number.digits or not number.value or not value:
        return False
    if number.value % 100 in (60, 80) and 10 <= value < 20:  # "soixante-douze"
        return True
    place = next(power for power in (10, 100, 1e3, 1e6, 1e9, 1e12, float("inf")) if value < power)
    return number.value % place == 0


def _read_unit(number: Number, keys: list[str], lexicon: Lexicon) -> None:
    after = keys[number.last + 1 : number.last + 3]
    if len(after) == 2 and after[0] in _OF:
        del after[0]
    before = keys[number.first - 1] if number.first else ""
    spelling = before if before in ("$", "€", "£") else after[0] if after else ""
    number.unit = number.unit or lexicon.units.get(spelling) or lexicon.units.get("_".join(after), "")
    if number.unit in ("clock", "hour") and 12 < number.value < 24:
        number.others.add(number.value - 12)
    if number.value == 0.5 and not number.digits:
        number.others |= {30, 50}  # minutes, percent
    if not number.digits and number.scale == 1 and _is_scale(number.value):
        number.others |= {number.value * 10, number.value * 100}  # "tens of thousands"


def _read_together(before: Number, after: Number) -> None:
    """Add the readings that two neighbours give each other."""
    distance = after.first - before.last
    if distance > 3:
        return
    if after.scale > before.value and before.scale == 1:  # "5 to 10 million"
        before.others.add(before.value * after.scale)
    if after.value == 0.5:  # "two and a half"
        before.others.add(before.value + 0.5)
    if before.value == 0.5:  # "half a million", and "halb sieben", which is half past six
        after.others |= {after.value / 2, after.value - 1}
    if distance == 1 and not after.digits and before.value in range(11, 21) and 10 <= after.value < 100:
        for half in (before, after):  # "nineteen eighty"
            half.others.add(before.value * 100 + after.value)
    if distance <= 1 and before.value > 1000 and after.digits and after.value < 100:  # "1914-18"
        after.others.add(before.value // 100 * 100 + after.value)


@lru_cache(maxsize=50_000)
def _pieces(key: str, lexicon: Lexicon) -> tuple[_Piece, ...]:
    if len(key) > _MAX_WORD_CHARS:
        return ()
    if clock := _CLOCK.fullmatch(key):
        return _clock_pieces(clock)
    if digits := [_digit_piece(match[1], match[2], lexicon) for match in _DIGITS.finditer(key)]:
        words = [piece for part in key.split("-") for piece in _word_pieces(part, lexicon)]
        return (*digits, *(piece for piece in words if _is_scale(piece.values[0])))  # "10-million"
    if key in lexicon.values:
        return _word_pieces(key, lexicon)
    parts = key.replace("quatre-vingt", "quatrevingt").split("-")
    pieces = [piece for part in parts for piece in _word_pieces(part, lexicon)]
    if all(_word_pieces(part, lexicon) or part in lexicon.joiners for part in parts):
        return tuple(pieces)
    return tuple(piece._replace(firm=piece.firm and piece.values[0] > 3) for piece in pieces)  # "two-faced"


def _clock_pieces(clock: re.Match[str]) -> tuple[_Piece, ...]:
    hour, minute = float(clock[1]), float(clock[2] or 0)
    if "." in clock[0]:  # more often a decimal
        return (_Piece((float(clock[0]), hour, minute), firm=True, digits=True),)
    pieces = [_Piece((hour,), firm=True, digits=True, unit="clock")]
    return tuple(pieces + [_Piece((minute,), firm=True, digits=True)] * bool(minute))


def _digit_piece(digits: str, suffix: str, lexicon: Lexicon) -> _Piece:
    values = _digit_values(digits)
    if suffix in _ABBREVIATED_SCALES:
        values = (values[0] * _ABBREVIATED_SCALES[suffix], *values)
    elif suffix and _DECADE.fullmatch(digits):
        values += (values[0] % 100,)
    return _Piece(
        values, firm=True, digits=True, unit=lexicon.units.get(suffix, "") if len(suffix) > 1 else ""
    )


def _digit_values(digits: str) -> tuple[float, ...]:
    """Either mark may group thousands or start decimals: subtitles mix the conventions."""
    if grouped := _GROUPED.fullmatch(digits):
        return (float(digits.replace(grouped[1], "").replace(",", ".")),)
    parts = re.split("[.,']", digits)
    return (float(".".join(parts)),) if len(parts) <= 2 else tuple(map(float, parts))


def _word_pieces(word: str, lexicon: Lexicon) -> tuple[_Piece, ...]:
    if word in lexicon.values:
        return (_Piece(lexicon.values[word], word not in lexicon.weak),)
    morpheme, stem = _number_words(lexicon)
    if not (lexicon.values and (match := stem.match(word))):
        return ()
    parts = [part for part in morpheme.findall(match[0]) if part in lexicon.values]
    inflected = re.fullmatch(f"(?:{lexicon.endings})?", word[match.end() :])
    if not parts or not (inflected or lexicon.compounds):
        return ()
    firm = bool(inflected) and not lexicon.weak.issuperset(parts)
    values = [lexicon.values[part][0] for part in parts]
    for i in range(len(values) - 1):
        if values[i] < 10 and values[i + 1] in range(20, 100, 10):  # "fünfundzwanzig"
            values[i], values[i + 1] = values[i + 1], values[i]
    if not firm and len(values) > 1:
        return (_Piece((_total(values),), firm=False),)
    return tuple(_Piece((value,), firm) for value in values)


def _total(values: list[float]) -> float:
    total = 0.0
    for value in values:
        total = total * value if _is_scale(value) and 0 < total < value else total + value
    return total


@cache
def _number_words(lexicon: Lexicon) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Patterns for one number word, and for those that a longer word starts with."""
    word = "|".join(map(re.escape, sorted(lexicon.values, key=len, reverse=True)))
    more = f"(?:(?:{'|'.join(sorted(lexicon.joiners))})?(?:{word}))*" if lexicon.compounds else ""
    return re.compile(word), re.compile(f"(?:{word}){more}")
