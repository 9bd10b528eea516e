"""Finds an earlier run's sentences in an input that may have been corrected since."""

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

_ALIKE = 0.6  # of their characters
_REACH = 30  # sentences, around the place where one would be expected
_RIVALS = 3  # the sentences on each side of a wanted one that may have a better claim


def match(old: Sequence[str], new: Sequence[str], wanted: Collection[int]) -> dict[int, int]:
    """The position in `old` of each sentence of `new` that has one.

    Only the `wanted` ones of `old` are followed through a correction or to another place.
    """
    if list(old) == list(new):
        return {at: at for at in range(len(new))}
    found: dict[int, int] = {}
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "equal":
            found.update(zip(range(new_start, new_end), range(start, end), strict=True))
        elif kind == "replace":
            found |= _corrected(old, new, range(start, end), range(new_start, new_end), wanted)
    free = {text: at for at, text in enumerate(new) if at not in found}
    for at in sorted(set(wanted) - set(found.values())):
        if old[at] in free:
            found[free.pop(old[at])] = at
    return found


def _corrected(
    old: Sequence[str], new: Sequence[str], were: range, are: range, wanted: Collection[int]
) -> dict[int, int]:
    """Pairs the likest first, so that a deleted sentence does not take its neighbour's place."""
    pairs = []
    for rank, at in enumerate(were):
        if not any(near in wanted for near in range(at - _RIVALS, at + _RIVALS + 1)):
            continue
        expected = rank * len(are) // len(were)
        for other in are[max(expected - _REACH, 0) : expected + _REACH]:
            if (likeness := _likeness(old[at], new[other])) >= _ALIKE:
                pairs.append((-likeness, abs(other - are[expected]), other, at))
    found: dict[int, int] = {}
    taken = set()
    for _, _, other, at in sorted(pairs):
        if other not in found and at not in taken:
            found[other] = at
            taken.add(at)
    return found


def _likeness(one: str, other: str) -> float:
    matcher = SequenceMatcher(None, one.casefold(), other.casefold(), autojunk=False)
    return matcher.ratio() if matcher.real_quick_ratio() >= _ALIKE <= matcher.quick_ratio() else 0.0
