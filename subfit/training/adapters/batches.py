"""Examples as tensors. Training is pseudo-supervised: each pair is labelled with its own length."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import torch

from subfit.engine.batches import encoder_bias, pad
from subfit.engine.checkpoints.checkpoint import Checkpoint
from subfit.engine.stand_ins import disguise
from subfit.engine.tokenizer import Tokenizer
from subfit.training.adapters.settings import Example

IGNORED = -100
MAX_TOKENS = 256  # on either side
_BATCH_TOKENS = (400, 1100)  # of source and target together
_STEPS_WANTED = 400  # a short run takes smaller batches, to come near this
_DRILL_SHARE = 0.2
_SORTED_AT_ONCE = 12_000


@dataclass(frozen=True)
class Encoded:
    source: list[int]
    target: list[int]  # with the opening, and with the end
    opening: int  # how many of its first ids are given
    rows: list[np.ndarray]  # for each signal, its table's row at each source id or decoder step
    shortened: bool
    apart_after: int | None

    @property
    def tokens(self) -> int:
        return len(self.source) + len(self.target)


class Batch(NamedTuple):
    source: torch.Tensor  # [batch, length]
    mask: torch.Tensor
    bias: torch.Tensor  # for the encoder's own attention
    given: torch.Tensor  # [batch, steps]: the decoder's input
    wanted: torch.Tensor
    rows: list[torch.Tensor]

    def to(self, device: str) -> "Batch":
        source, mask, bias, given, wanted = (tensor.to(device) for tensor in self[:5])
        return Batch(source, mask, bias, given, wanted, [rows.to(device) for rows in self.rows])


def encode(name: str, checkpoint: Checkpoint, examples: Sequence[Example]) -> list[Encoded]:
    """Examples that are too long, or that the model cannot spell, are left out."""
    vocabulary, files = checkpoint.vocabulary, (checkpoint.pieces_file, checkpoint.target_pieces_file)
    pairs = {(example.source_lang, example.target_lang) for example in examples}
    tokenizers = {pair: Tokenizer(name, vocabulary, files, *pair) for pair in pairs}
    counts_down = any(
        one.kind in ("embedding", "position") and one.count != "pieces" for one in vocabulary.signals
    )
    encoded, rng = [], random.Random(0)
    for example in examples:
        tokenizer = tokenizers[example.source_lang, example.target_lang]
        target = tokenizer.encode_target(example.source, example.target)
        source = disguise(example.source, tokenizer.can_read)
        if target and not source.labels:
            encoded.append(_labelled(tokenizer, source.text, target, example.shortened))
            if counts_down and rng.random() < _DRILL_SHARE:
                encoded.append(_drill(tokenizer, source.text, target[: rng.randint(1, len(target))]))
    longest = min(MAX_TOKENS, vocabulary.max_tokens)
    return [one for one in encoded if max(len(one.source), len(one.target)) <= longest]


def _labelled(tokenizer: Tokenizer, text: str, target: list[int], shortened: bool) -> Encoded:
    source, opening, rows = tokenizer.encode(text), tokenizer.opening, []
    for signal in tokenizer.vocabulary.signals:
        written = np.pad(tokenizer.widths(signal.count).running(target), (len(opening) - 1, 0))
        found = signal.rows(
            written[-1:].astype(float), np.array(tokenizer.length(text, signal.count)), written
        )
        rows.append(np.pad(found, (0, len(source) - 1)) if signal.is_in_source else found)
    whole = [*opening, *target, tokenizer.end_id]
    return Encoded(source, whole, len(opening), rows, shortened, tokenizer.vocabulary.apart_after)


def _drill(tokenizer: Tokenizer, text: str, beginning: list[int]) -> Encoded:
    """Teaches only the end at a count of zero. A pretrained model would go by the full stop instead."""
    drill = _labelled(tokenizer, text, beginning, shortened=True)
    return replace(drill, opening=len(drill.target) - 1)


def plan(examples: Sequence[Encoded], epochs: float, rng: random.Random) -> list[list[Encoded]]:
    """Every step's examples. Those of a step are alike in length, so that little is padding."""
    steps: list[list[Encoded]] = []
    left = max(round(len(examples) * epochs), 1)
    tokens = int(np.clip(sum(one.tokens for one in examples) * epochs / _STEPS_WANTED, *_BATCH_TOKENS))
    while left:
        epoch = rng.sample(examples, min(left, len(examples)))
        left -= len(epoch)
        for start in range(0, len(epoch), _SORTED_AT_ONCE):
            groups = _groups(epoch[start : start + _SORTED_AT_ONCE], tokens)
            steps += rng.sample(groups, len(groups))
    return steps


def _groups(examples: list[Encoded], tokens: int) -> list[list[Encoded]]:
    def place(one: Encoded) -> tuple[int, int]:
        """Target lengths rise in one band of source lengths and fall in the next, so neighbours are alike."""
        band = len(one.source) // 3
        return band, len(one.target) * (-1) ** band

    ordered = sorted(examples, key=place)
    numbers = np.cumsum([one.tokens for one in ordered]) // tokens
    return [
        [one for _, one in group] for _, group in groupby(zip(numbers, ordered, strict=True), itemgetter(0))
    ]


def collate(examples: Sequence[Encoded], unlabelled_share: float, rng: random.Random) -> Batch:
    def tensor(rows: Sequence) -> torch.Tensor:
        return torch.from_numpy(pad(rows))

    def kept(one: Encoded, signal: int) -> bool:
        return (one.shortened and not signal) or rng.random() >= unlabelled_share

    wanted = tensor([one.target[1:] for one in examples])
    for row, one in zip(wanted, examples, strict=True):
        row[: one.opening - 1] = row[len(one.target) - 1 :] = IGNORED
    return Batch(
        source=tensor([one.source for one in examples]),
        mask=tensor([[1] * len(one.source) for one in examples]),
        bias=torch.from_numpy(encoder_bias([one.source for one in examples], examples[0].apart_after)),
        given=tensor([one.target[:-1] for one in examples]),
        wanted=wanted,
        rows=[
            tensor([one.rows[signal] * kept(one, signal) for one in examples])
            for signal in range(len(examples[0].rows))
        ],
    )
