"""The neutral description of a translation model's tokens."""

import json
from dataclasses import dataclass, field
from pathlib import Path

ANY_LANGUAGE = "*"
WORD_START = "▁"
HOLE = "\ufffd"  # the piece of a model that writes <unk> for a letter that it lacks

_FILE = "vocabulary.json"
PIECES_FILE = "source.spm"


@dataclass(frozen=True)
class Vocabulary:
    source_ids: list[int | None]  # the model's id for each SentencePiece id; None if it cannot read that
    pieces: list[str]  # the text of each target id; "" for the end and for whatever must not be written
    source_end_id: int
    start_id: int
    end_id: int
    max_tokens: int
    # By language tag: the ids that go before the source for its language, then for the target language.
    source_prefixes: dict[str, list[int]]
    target_prefixes: dict[str, list[int]]
    forced_ids: dict[str, int] = field(default_factory=dict)  # by target language, to follow the start id
    replacements: dict[str, str] = field(default_factory=dict)  # how the training text was normalised

    @property
    def output_ids(self) -> list[int]:
        """What the model may write. Other rows are left out of its head, and so take no probability."""
        return [index for index, piece in enumerate(self.pieces) if piece or index == self.end_id]

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(vars(self), ensure_ascii=False), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        return cls(**json.loads((folder / _FILE).read_bytes()))
