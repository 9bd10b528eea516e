"""Drives a translation model's graphs for the search, and looks after their caches."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from subfit.engine.batches import encoder_bias, pad, padding_bias
from subfit.engine.runtime import Session, Tensor
from subfit.engine.search import NextTokens
from subfit.engine.signals import Steering
from subfit.engine.tokenizer import Tokenizer
from subfit.engine.vocabulary import ANY_LANGUAGE, head_name

_MIN_SHARE_ALIVE = 0.55  # below this, copying the source keys costs less than attending to finished sentences
_ENCODED_AT_ONCE = 320  # tokens; more would not stay in the processor's cache
_SLOTS_PER_SOURCE_TOKEN = 3  # the lowest free slot is used first, so spare ones take no memory


class Head:
    """What the decoder needs for one task."""

    def __init__(self, folder: Path, tokenizer: Tokenizer, device: str) -> None:
        paths = (folder / f"{head_name(lang)}.onnx" for lang in (tokenizer.target, ANY_LANGUAGE))
        path = next(filter(Path.exists, paths))
        self.opening, self._session = tokenizer.opening, Session(path, device)
        self.apart_after = tokenizer.vocabulary.apart_after
        self._listed = np.load(path.with_suffix(".npy"))
        self._unlisted = set(tokenizer.vocabulary.output_ids).difference(self._listed.tolist())

    def copies(self, sources: Sequence[Sequence[int]]) -> np.ndarray:
        """[sentences, any]: what the shortlist lacks of each source, filled up with -1."""
        return pad([[*sorted(self._unlisted.intersection(ids)), -1] for ids in sources], -1)

    def rank(self, states: Tensor, copies: np.ndarray, count: int) -> NextTokens:
        wanted = np.array([min(count, len(self._listed))], np.int64)
        return NextTokens(*self._session.run({"states": states, "count": wanted, "copies": copies}))


class Graphs:
    """The loaded graphs of one model, shared by all threads and languages."""

    def __init__(self, folder: Path, device: str) -> None:
        self.encoder, self._source, self.step, self._take = (
            Session(folder / f"{name}.onnx", device) for name in ("encoder", "source", "step", "take")
        )
        self.cache_count = sum(name.startswith("cache.") for name in self.step.input_shapes)
        _, self.heads, self.head_size, _ = self.step.input_shapes["source.0"]

    @property
    def cache_bytes_per_token(self) -> int:
        return self.cache_count * self.heads * self.head_size * 4

    def project(self, states: np.ndarray) -> list[Tensor]:
        """The source's keys and values, for each decoder layer."""
        (count, length, _), size = states.shape, self.head_size
        shapes = [(count, self.heads, size, length), (count, self.heads, length, size)]
        tensors = self._source.allocate(shapes * (self.cache_count // 2))
        self._source.fill({"states": states}, _numbered("source", tensors))
        return tensors

    def take(self, tensors: list[Tensor], rows: np.ndarray) -> list[Tensor]:
        taken = self._take.allocate([(len(rows), *tensor.shape()[1:]) for tensor in tensors])
        for old, new in zip(tensors, taken, strict=True):
            self._take.fill({"tensor": old, "rows": rows}, {"taken": new})
        return taken


class BatchDecoder:
    """The decoder's state for one batch of sources. Rows are hypotheses, grouped by sentence."""

    def __init__(
        self,
        graphs: Graphs,
        head: Head,
        sources: Sequence[Sequence[int]],
        steering: Steering,
        beam: int,
        in_view: int | None = None,
    ) -> None:
        """A step gives each row's best `in_view` tokens, by default twice the beam."""
        self._in_view = in_view or 2 * beam
        self._graphs, self._head, self._steering, self._beam = graphs, head, steering, beam
        self._binding = graphs.step.binding()
        ids, self._padding = pad(sources), padding_bias(sources)
        self._source = graphs.project(self._encode(ids, encoder_bias(sources, head.apart_after)))
        lines = int(ids.size * _SLOTS_PER_SOURCE_TOKEN + len(ids) * beam) * graphs.heads
        self._caches = graphs.step.allocate([(lines, graphs.head_size)] * graphs.cache_count)
        self._bind()
        self._copies = head.copies(sources)  # [rows, any]
        self._sentences = np.arange(len(ids))  # [rows]: where each row's sentence is in the source keys
        self._paths = np.zeros((len(ids), 0), np.int64)  # [rows, steps]: the cache slot of each earlier token

    def start(self) -> NextTokens:
        rows = np.arange(len(self._sentences))
        return [self._step(rows, np.full(len(rows), token), 1) for token in self._head.opening][-1]

    def advance(self, parents: np.ndarray, tokens: np.ndarray) -> NextTokens:
        self._steering.advance(parents, tokens)
        # A grid of constant width takes the same arithmetic path whatever else is in the batch.
        return self._step(parents, tokens, self._beam)

    def _encode(self, ids: np.ndarray, bias: np.ndarray) -> np.ndarray:
        """[sentences, length, width]. Sentences that differ only in their length are encoded once."""
        positions = np.tile(np.arange(ids.shape[1], dtype=np.int64), (len(ids), 1))
        inputs = {"ids": ids, "positions": positions} | _numbered(
            "signal", self._steering.source_rows(ids.shape)
        )
        _, firsts, places = np.unique(np.hstack([*inputs.values()]), True, True, axis=0)
        parts = np.array_split(firsts, min(len(firsts), 1 + len(firsts) * ids.shape[1] // _ENCODED_AT_ONCE))
        inputs["padding"] = bias
        states = [
            self._graphs.encoder.run({name: all_[part] for name, all_ in inputs.items()})[0] for part in parts
        ]
        return np.concatenate(states)[places.ravel()]

    def _step(self, parents: np.ndarray, tokens: np.ndarray, grid_width: int) -> NextTokens:
        self._sentences, paths, self._copies = (
            self._sentences[parents],
            self._paths[parents],
            self._copies[parents],
        )
        self._drop_finished_sentences()
        self._paths = np.column_stack([paths, self._free_slots(paths)])
        rows, heads = np.arange(len(parents), dtype=np.int64), self._graphs.heads
        ranks = rows - np.searchsorted(self._sentences, self._sentences)
        grid = np.zeros((len(self._padding), 1, grid_width), np.int64)
        grid[self._sentences, 0, ranks] = rows
        self._binding.set_inputs(
            {
                "tokens": tokens.astype(np.int64)[:, None],
                "position": np.array([[paths.shape[1]]], np.int64),
                "paths": self._paths[:, None],
                "grid": grid,
                "places": (self._sentences[:, None] * heads + np.arange(heads)) * grid_width + ranks[:, None],
            }
            | _numbered("signal", self._steering.step_rows())
        )
        [states] = self._binding.run(["states"])
        return self._head.rank(states, self._copies, self._in_view)

    def _drop_finished_sentences(self) -> None:
        alive, renumbered = np.unique(self._sentences, return_inverse=True)
        if len(alive) < _MIN_SHARE_ALIVE * len(self._padding):
            self._source = self._graphs.take(self._source, alive)
            self._sentences, self._padding = renumbered, self._padding[alive]
            self._bind()

    def _free_slots(self, paths: np.ndarray) -> np.ndarray:
        """One slot for each row that no living hypothesis needs. A full cache grows by half."""
        lines, heads = self._caches[0].shape()[0], self._graphs.heads
        free = np.ones(lines // heads, bool)
        free[paths] = False
        if len(slots := np.flatnonzero(free)) >= len(paths):
            return slots[: len(paths)]
        more = np.arange((len(free) * 3 + 1) // 2 * heads, dtype=np.int64) % lines
        self._caches = self._graphs.take(self._caches, more)
        self._bind()
        return self._free_slots(paths)

    def _bind(self) -> None:
        tensors = _numbered("source", self._source) | _numbered("cache", self._caches)
        self._binding.set_inputs({"padding": self._padding} | tensors)
        self._binding.set_outputs(_numbered("filled", self._caches))


def _numbered(name: str, tensors: Sequence[Tensor | np.ndarray]) -> dict[str, Tensor | np.ndarray]:
    return {f"{name}.{index}": tensor for index, tensor in enumerate(tensors)}
