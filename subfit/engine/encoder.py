"""A fine-tuned multilingual text encoder: words in, one vector for each piece out."""

import itertools
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from safetensors import safe_open
from sentencepiece import SentencePieceProcessor

from subfit.engine import store
from subfit.engine.batches import pad, padding_bias, plan_batches, run_batches
from subfit.engine.hub import Files, RefusedError
from subfit.engine.runtime import Session
from subfit.errors import SubfitError
from subfit.progress import SILENT, Progress

_GRAPH = "encoder.onnx"
PIECES_FILE = "sentencepiece.bpe.model"
_HEADS = "heads."
_UNKNOWN_ID = 3
_BATCH_TOKENS = 512
_WINDOW_INPUTS = 512  # how many inputs are sorted together, and so how many results are held at once

States = tuple[np.ndarray, np.ndarray]  # after the middle layer and after the last, each [tokens, width]


@dataclass(frozen=True)
class EncoderInput:
    """Three lists of the same length. Positions may repeat."""

    ids: Sequence[int]
    positions: Sequence[int]
    roles: Sequence[int]


class Encoder:
    def __init__(self, entry: store.Entry, heads: dict[str, np.ndarray], metadata: dict[str, str]) -> None:
        self.signature = entry.signature
        self.heads = heads
        self.metadata = metadata
        self._session = Session(entry.folder / _GRAPH)
        self._splitter = SentencePieceProcessor(model_proto=(entry.folder / PIECES_FILE).read_bytes())

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        return word_pieces(self._splitter, words)

    def run(self, inputs: Sequence[EncoderInput]) -> Iterator[States]:
        for start in range(0, len(inputs), _WINDOW_INPUTS):
            window = inputs[start : start + _WINDOW_INPUTS]
            batches = plan_batches([len(one.ids) for one in window], _BATCH_TOKENS)
            states = dict(run_batches(partial(self._run_batch, window), batches))
            yield from (states[index] for index in range(len(window)))

    def _run_batch(self, inputs: Sequence[EncoderInput], batch: list[int]) -> list[States]:
        ids = [inputs[index].ids for index in batch]
        middle, last = self._session.run(
            {
                "ids": pad(ids),
                "positions": pad([inputs[index].positions for index in batch]),
                "roles": pad([inputs[index].roles for index in batch]),
                "padding": padding_bias(ids),
            }
        )
        return [(middle[row, : len(one)], last[row, : len(one)]) for row, one in enumerate(ids)]


def word_pieces(splitter: SentencePieceProcessor, words: Sequence[str]) -> list[list[int]]:
    """At least one id for each word. The model's ids are one above SentencePiece's."""
    split = (splitter.encode(word) or [0] for word in words)
    return [[piece + 1 if piece else _UNKNOWN_ID for piece in word] for word in split]


def load_encoder(base: str, changes: Path, progress: Progress = SILENT) -> Encoder:
    """`base` is a BERT model's hub id or folder. `changes` holds differences to add, and task heads."""
    with safe_open(changes, "numpy") as file:
        metadata = file.metadata()
        names = [name for name in file.offset_keys() if name.startswith(_HEADS)]
        heads = {name.removeprefix(_HEADS): file.get_tensor(name).astype(np.float32) for name in names}
    export = partial(_export, changes, progress)
    try:
        entry = store.obtain(store.full_name(base), f"int8+{changes_id(changes)}", export, progress)
    except RefusedError as error:  # its own remedy, --model, is for translators
        raise SubfitError(
            f"The hub refused {base}, which subfit needs. Check HF_ENDPOINT and HF_TOKEN, "
            "or copy SUBFIT_HOME from a machine that has it."
        ) from error
    return Encoder(entry, heads, metadata)


def changes_id(changes: Path) -> str:
    """Tells one training run's weights from another's."""
    with safe_open(changes, "numpy") as file:
        return file.metadata()["id"]


def _export(changes: Path, progress: Progress, files: Files, folder: Path) -> None:
    # Imported here because onnx is slow to load, and a stored model does not need it.
    from subfit.engine.checkpoints.bert import read_bert
    from subfit.engine.export.encoder import write_text_encoder

    shutil.copyfile(files.first(PIECES_FILE), folder / PIECES_FILE)
    stack = read_bert(files, changes)
    task, done = f"Preparing {files.name}", itertools.count(1)
    write_text_encoder(
        stack, folder / _GRAPH, True, lambda: progress.update(task, next(done), len(stack.layers))
    )
