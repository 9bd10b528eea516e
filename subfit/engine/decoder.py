"""Drives a translation model's graphs for the search, and looks after their caches."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from subfit.engine.batches import pad, padding_bias
from subfit.engine.runtime import Session, Tensor
from subfit.engine.search import NextTokens

_MIN_SHARE_ALIVE = 0.7  # below this, copying the source keys costs less than attending to finished sentences


class Graphs:
    """The loaded graphs of one model, shared by all threads."""

    def __init__(self, folder: Path, device: str) -> None:
        self.encoder = Session(folder / "encoder.onnx", device)
        self.step = Session(folder / "step.onnx", device)
        self._take = Session(folder / "take.onnx", device)
        self.cache_count = sum(name.startswith("cache.") for name in self.step.input_shapes)
        _, self.heads, _, self.head_size = self.step.input_shapes["source.0"]

    @property
    def cache_bytes_per_token(self) -> int:
        return self.cache_count * self.heads * self.head_size * 4

    def take(self, tensors: list[Tensor], rows: np.ndarray) -> list[Tensor]:
        return [self._take.run_on_device({"tensor": tensor, "rows": rows})[0] for tensor in tensors]


class BatchDecoder:
    """The decoder's state for one batch of sources. Rows are hypotheses, grouped by sentence."""

    def __init__(
        self, graphs: Graphs, sources: Sequence[Sequence[int]], opening: Sequence[int], beam: int, count: int
    ) -> None:
        """`opening` is what every hypothesis begins with. A step gives each row's best `count` tokens."""
        self._graphs, self._opening, self._beam = graphs, opening, beam
        self._binding = graphs.step.binding()
        self._binding.set_inputs({"count": np.array([count], np.int64)})
        ids, padding = pad(sources), padding_bias(sources)
        positions = np.tile(np.arange(ids.shape[1], dtype=np.int64), (len(ids), 1))
        self._set_source(
            graphs.encoder.run_on_device({"ids": ids, "positions": positions, "padding": padding}), padding
        )
        lines = (ids.size + len(ids) * beam) * graphs.heads  # hypotheses share most of their past
        self._set_caches([graphs.step.allocate(lines, graphs.head_size) for _ in range(graphs.cache_count)])
        self._sentences = np.arange(len(ids))  # [rows]: where each row's sentence is in the source keys
        self._paths = np.zeros((len(ids), 0), np.int64)  # [rows, steps]: the cache slot of each earlier token

    def start(self) -> NextTokens:
        rows = np.arange(len(self._sentences))
        return [self._step(rows, np.full(len(rows), token), 1) for token in self._opening][-1]

    def advance(self, parents: np.ndarray, tokens: np.ndarray) -> NextTokens:
        # A grid of constant width takes the same arithmetic path whatever else is in the batch.
        return self._step(parents, tokens, self._beam)

    def _step(self, parents: np.ndarray, tokens: np.ndarray, grid_width: int) -> NextTokens:
        self._sentences, paths = self._sentences[parents], self._paths[parents]
        self._drop_finished_sentences()
        self._paths = np.column_stack([paths, self._free_slots(paths)])
        rows = np.arange(len(parents), dtype=np.int64)
        places = self._sentences * grid_width + rows - np.searchsorted(self._sentences, self._sentences)
        grid = np.zeros((len(self._padding), grid_width), np.int64)
        grid.flat[places] = rows
        self._binding.set_inputs(
            {
                "tokens": tokens.astype(np.int64)[:, None],
                "position": np.array([[paths.shape[1]]], np.int64),
                "paths": self._paths[:, None],
                "grid": grid,
                "places": places,
            }
        )
        outputs = self._binding.run(["ids", "log_probs"], "cpu")
        return NextTokens(*(output.numpy() for output in outputs))

    def _drop_finished_sentences(self) -> None:
        alive, renumbered = np.unique(self._sentences, return_inverse=True)
        if len(alive) < _MIN_SHARE_ALIVE * len(self._padding):
            self._set_source(self._graphs.take(self._source, alive), self._padding[alive])
            self._sentences = renumbered

    def _free_slots(self, paths: np.ndarray) -> np.ndarray:
        """One slot for each row that no living hypothesis needs. A full cache doubles."""
        lines = self._caches[0].shape()[0]
        free = np.ones(lines // self._graphs.heads, bool)
        free[paths] = False
        if len(slots := np.flatnonzero(free)) >= len(paths):
            return slots[: len(paths)]
        self._set_caches(self._graphs.take(self._caches, np.arange(2 * lines, dtype=np.int64) % lines))
        return self._free_slots(paths)

    def _set_source(self, source: list[Tensor], padding: np.ndarray) -> None:
        self._source, self._padding = source, padding
        self._binding.set_inputs({"padding": padding} | _numbered("source", source))

    def _set_caches(self, caches: list[Tensor]) -> None:
        self._caches = caches
        self._binding.set_inputs(_numbered("cache", caches))
        self._binding.set_outputs(_numbered("filled", caches))


def _numbered(name: str, tensors: list[Tensor]) -> dict[str, Tensor]:
    return {f"{name}.{index}": tensor for index, tensor in enumerate(tensors)}
