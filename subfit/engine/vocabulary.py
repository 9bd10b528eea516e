"""The neutral description of a translation model's tokens."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from subfit.engine.editing import Editing
from subfit.engine.signals import Signal

ANY_LANGUAGE = "*"
PLAIN_ENGLISH = "en-x-plain"  # a target that adapters can learn
WORD_START = "▁"
HOLE = "\ufffd"  # the piece of a model that writes <unk> for a letter that it lacks

_FILE = "vocabulary.json"
PIECES_FILE = "source.spm"
TARGET_PIECES_FILE = "target.spm"  # only where the target has its own


def head_name(lang: str) -> str:
    """Of the stored head for a target language."""
    return "head.any" if lang == ANY_LANGUAGE else f"head.{lang}"


@dataclass(frozen=True)
class Vocabulary:
    source_ids: list[int | None]  # the model's id for each SentencePiece id; None if it cannot read that
    pieces: list[str]  # the text of each target id; "" for the end and for whatever must not be written
    source_end_id: int
    start_id: int
    end_id: int
    max_tokens: int
    # By language tag: the ids that go before the source for its language, then for the target language.
    source_prefixes: dict[str, list[int]] = field(default_factory=dict)
    target_prefixes: dict[str, list[int]] = field(default_factory=dict)
    # Instead of those: words with {source} and {target} in them, and the pairs that the model knows them for.
    prompt: str = ""
    pairs: Sequence[Sequence[str]] = ()
    forced_ids: dict[str, int] = field(default_factory=dict)  # by target language, to follow the start id
    replacements: dict[str, str] = field(default_factory=dict)  # how the training text was normalised
    signals: Sequence[Signal] = ()  # an adapter's
    editing: Editing | None = None  # likewise, if it post-edits

    @property
    def sources(self) -> list[str]:
        return [*self.source_prefixes, *(source for source, _ in self.pairs)]

    def targets(self, source: str) -> list[str]:
        return [*self.target_prefixes, *(target for other, target in self.pairs if other == source)]

    def adapted(
        self, pairs: Sequence[Sequence[str]], signals: Sequence[Signal], editing: Editing | None = None
    ) -> "Vocabulary":
        """Only a model with a prompt can learn new pairs. It may also be asked, zero-shot, to stay within
        any language that it has learnt to write.
        """
        within = [(target, target) for _, target in pairs]
        known = [*self.pairs, *pairs, *within] if self.prompt else ()
        return replace(self, pairs=known, signals=signals, editing=editing)

    @property
    def apart_after(self) -> int | None:
        """The id that ends the first of two inputs which are encoded apart."""
        return self.source_end_id if self.editing and self.editing.inputs == "apart" else None

    @property
    def output_ids(self) -> list[int]:
        """What the model may write. Other rows are left out of its head, and so take no probability."""
        return [index for index, piece in enumerate(self.pieces) if piece or index == self.end_id]

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(self, ensure_ascii=False, default=vars), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        fields = json.loads((folder / _FILE).read_bytes())
        fields["signals"] = [Signal(**signal) for signal in fields["signals"]]
        fields["editing"] = fields["editing"] and Editing(**fields["editing"])
        return cls(**fields)
