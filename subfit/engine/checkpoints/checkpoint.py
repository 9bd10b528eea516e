"""What a family's reader returns, and the parts of a vocabulary that all families build alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor

from subfit.engine.network import EncoderDecoder
from subfit.engine.vocabulary import Vocabulary


@dataclass(frozen=True)
class Checkpoint:
    network: EncoderDecoder
    vocabulary: Vocabulary
    pieces_file: Path  # the SentencePiece model of the source side
    target_pieces_file: Path
    # By target language: the ids that it needs. The search adds each source's own, for names and loan words.
    shortlists: dict[str, np.ndarray] = field(default_factory=dict)


def load_splitter(path: Path) -> SentencePieceProcessor:
    return SentencePieceProcessor(model_proto=path.read_bytes())


def text_pieces(splitter: SentencePieceProcessor) -> list[str]:
    """The piece of each SentencePiece id, or "" where it stands for no text."""
    return [
        "" if splitter.is_unknown(index) or splitter.is_control(index) else splitter.id_to_piece(index)
        for index in range(len(splitter))
    ]


def pieces_by_id(ids: Mapping[str, int], count: int) -> list[str]:
    """Turns a vocab.json round, leaving out special tokens such as <unk> and >>deu<<."""
    pieces = [""] * count
    for piece, index in ids.items():
        if piece not in ("<s>", "</s>", "<pad>", "<unk>") and not is_target_token(piece):
            pieces[index] = piece
    return pieces


def is_target_token(piece: str) -> bool:
    return piece.startswith(">>") and piece.endswith("<<")
