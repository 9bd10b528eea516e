"""Which edits to make together."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import combinations

import numpy as np

from subfit.fitting.candidates import Goal
from subfit.fitting.cuts.edits import Edit

_MAX_EDITS = 14  # every set of these is weighed
_MAX_TOGETHER = 7
_REUSE_PRICE = 0.03  # keeps one misjudged edit from spoiling every plan


def plans(saved_chars: Mapping[Edit, int], goal: Goal) -> Iterator[list[Edit]]:
    """Sets of edits that reach the goal: the cheapest, then others that lean less on edits already tried."""
    needed = np.array(goal.excess_chars)
    edits, saved = _most_useful(saved_chars, goal)
    firsts, lasts = np.array([e.change.first for e in edits]), np.array([e.change.last for e in edits])
    overlap = np.triu((firsts[:, None] <= lasts) & (firsts <= lasts[:, None]), 1).astype(np.float32)
    subsets = _subsets(len(edits))  # [subsets, edits]
    subsets = subsets[(subsets @ saved > needed - 0.5).all(1)]
    subsets = subsets[((subsets @ overlap) * subsets).sum(1) == 0]
    prices = np.array([edit.price for edit in edits], np.float32)
    totals = subsets @ prices
    while len(subsets):
        best = subsets[totals.argmin()]
        yield [edit for edit, chosen in zip(edits, best, strict=True) if chosen]
        totals = totals + subsets @ (best * (_REUSE_PRICE + prices / 2))
        others = subsets @ best < best.sum()  # a plan that only adds to this one is no better
        subsets, totals = subsets[others], totals[others]


def compatible(edits: Iterable[Edit]) -> list[Edit]:
    """Each edit that overlaps none before it."""
    plan: list[Edit] = []
    for edit in edits:
        if all(edit.end <= other.start or other.end <= edit.start for other in plan):
            plan.append(edit)
    return plan


def _most_useful(saved_chars: Mapping[Edit, int], goal: Goal) -> tuple[list[Edit], np.ndarray]:
    """The edits that give most for their price, and what they save in each part [edits, parts]."""
    edits = list(saved_chars)
    starts, ends = np.array([[e.start for e in edits], [e.end for e in edits]])[..., None]
    part_starts = np.array(goal.part_starts)
    part_ends = np.append(part_starts[1:], np.inf)
    inside = (np.minimum(ends, part_ends) - np.maximum(starts, part_starts)).clip(min=0)
    saved = inside / inside.sum(1, keepdims=True).clip(min=1) * np.array(list(saved_chars.values()))[:, None]
    useful = np.minimum(saved, goal.excess_chars).sum(1) / [edit.price for edit in edits]
    order = [index for index in np.argsort(-useful, kind="stable")[:_MAX_EDITS] if useful[index] > 0]
    return [edits[index] for index in order], saved[order].astype(np.float32)


@cache
def _subsets(count: int) -> np.ndarray:
    sizes = range(1, min(count, _MAX_TOGETHER) + 1)
    chosen = [subset for size in sizes for subset in combinations(range(count), size)]
    table = np.zeros((len(chosen), count), np.float32)
    for row, subset in enumerate(chosen):
        table[row, subset] = 1
    return table
