"""How a length-aware model is told the length that it should write (Niehues 2020, section 2.2).

A signal picks one row of a learned table, which is added to a stack's states. Row 0 is zero and asks for
nothing. Training and search both take their rows from here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

Kind = Literal["ratio", "embedding", "position", "source"]
Count = Literal["chars", "tokens", "pieces"]  # pieces: only the tokens that continue a word

RATIO_ROWS_PER_UNIT = 50
_LONGEST: dict[Count, int] = {"chars": 255, "tokens": 95, "pieces": 31}


@dataclass(frozen=True)
class Signal:
    kind: Kind = "ratio"
    count: Count = "chars"

    @property
    def is_in_source(self) -> bool:
        """Such a signal rides on an extra first token of the source. The others go to every decoder step."""
        return self.kind == "source"

    @property
    def table_rows(self) -> int:
        return 2 + (2 * RATIO_ROWS_PER_UNIT if self.kind == "ratio" else _LONGEST[self.count])

    def rows(self, asked: np.ndarray, source_lengths: np.ndarray, written: np.ndarray | int) -> np.ndarray:
        """All lengths are in this signal's count. `asked` is NaN where the model may choose."""
        if self.kind == "ratio":
            value = RATIO_ROWS_PER_UNIT * asked / np.maximum(source_lengths, 1) + np.zeros_like(written)
        else:
            value = asked - (0 if self.is_in_source else written)
        return np.nan_to_num(np.clip(np.rint(value), 0, self.table_rows - 2) + 1).astype(np.int64)


class Widths(NamedTuple):
    """What each target id adds to a length. Both are [vocabulary]."""

    later: np.ndarray
    first: np.ndarray  # at the start, where a leading space is free

    def running(self, ids: Sequence[int]) -> np.ndarray:
        """The length written before each token, and after the last."""
        return np.cumsum([0, *self.first[list(ids[:1])], *self.later[list(ids[1:])]])


class Steering:
    """Follows the hypotheses of a batch, and gives the rows that its signals pick for them."""

    def __init__(
        self,
        signals: Sequence[Signal],
        widths: Sequence[Widths],
        asked: np.ndarray,
        source_lengths: np.ndarray,
    ) -> None:
        """The arrays are [sentences, signals]."""
        self._signals, self._widths, self._begun = signals, widths, False
        self._lengths = np.stack([asked, source_lengths, np.zeros_like(asked)], axis=2)  # the last is written

    def advance(self, parents: np.ndarray, tokens: np.ndarray) -> None:
        self._lengths = self._lengths[parents]
        for number, widths in enumerate(self._widths):
            self._lengths[:, number, 2] += (widths.later if self._begun else widths.first)[tokens]
        self._begun = True

    def source_rows(self, shape: tuple[int, ...]) -> list[np.ndarray]:
        """Each is [sentences, length]."""
        return [np.pad(rows, [(0, 0), (0, shape[1] - 1)]) for rows in self._rows(in_source=True)]

    def step_rows(self) -> list[np.ndarray]:
        """Each is [rows, 1]."""
        return self._rows(in_source=False)

    def _rows(self, in_source: bool) -> list[np.ndarray]:
        return [
            signal.rows(*self._lengths[:, number].T)[:, None]
            for number, signal in enumerate(self._signals)
            if signal.is_in_source == in_source
        ]
