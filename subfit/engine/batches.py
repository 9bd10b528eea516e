"""Groups inputs by length and works through the groups on threads."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

Result = TypeVar("Result")

_MAX_WORKERS = 4  # each holds a batch in memory, and all share one interpreter lock between steps
_LEAST_SHARE = 4  # inputs; with fewer, a thread's time goes on reading the weights
_MASKED = -1e9


def plan_batches(lengths: Sequence[int], max_tokens: int) -> list[list[int]]:
    """Indices in groups of at most `max_tokens`, padding included. Longest first, to end evenly."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if batches and (len(batches[-1]) + 1) * lengths[batches[-1][0]] <= max_tokens:
            batches[-1].append(index)
        else:
            batches.append([index])
    return batches


def shared_out(batches: list[list[int]]) -> list[list[int]]:
    """A lone batch is dealt out among the threads."""
    if len(batches) != 1:
        return batches
    count = min(_worker_count(), math.ceil(len(batches[0]) / _LEAST_SHARE))
    return [batches[0][start::count] for start in range(count)]


def run_batches(
    work: Callable[[list[int]], Sequence[Result]], batches: Sequence[list[int]]
) -> Iterator[tuple[int, Result]]:
    """Each index with its result, batch by batch."""
    pool = ThreadPoolExecutor(_worker_count())
    try:
        for batch, results in zip(batches, pool.map(work, batches), strict=True):
            yield from zip(batch, results, strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


def pad(rows: Sequence[Sequence[int]], filling: int = 0) -> np.ndarray:
    """[batch, length]"""
    padded = np.full((len(rows), max(map(len, rows))), filling, np.int64)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return padded


def padding_bias(rows: Sequence[Sequence[int]]) -> np.ndarray:
    """[batch, 1, 1, length]: what to add to attention scores to hide the padding."""
    lengths = np.array([len(row) for row in rows])
    return np.where(np.arange(lengths.max()) < lengths[:, None], 0, _MASKED).astype(np.float32)[:, None, None]


def encoder_bias(rows: Sequence[Sequence[int]], apart_after: int | None) -> np.ndarray:
    """As `padding_bias`. With an id, also hides what follows its first use from the rest, and the reverse."""
    if apart_after is None:
        return padding_bias(rows)
    ends = pad(rows) == apart_after
    is_second = (np.cumsum(ends, axis=1) > ends)[:, None]  # [batch, 1, length]
    return padding_bias(rows) + np.float32(_MASKED) * (is_second[..., None] != is_second[:, :, None])


def _worker_count() -> int:
    if (wanted := os.environ.get("SUBFIT_THREADS", "")).isdecimal() and int(wanted):
        return int(wanted)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MAX_WORKERS)
