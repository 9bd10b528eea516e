"""Text to ids and back, for one model and one pair of languages."""

from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor

from subfit.engine.signals import Count, Widths
from subfit.engine.store import Entry
from subfit.engine.vocabulary import (
    ANY_LANGUAGE,
    HOLE,
    PIECES_FILE,
    PLAIN_ENGLISH,
    TARGET_PIECES_FILE,
    WORD_START,
    Vocabulary,
)
from subfit.errors import SubfitError
from subfit.subtitles.markup import count_chars

_MAX_LANGUAGE_DISTANCE = 6  # in CLDR's units: another region is near enough, another script is not
# Adapters are trained on these words, so they must not change. Any other language goes by its tag.
_PROMPT_NAMES = {
    "en": "English",
    "de": "German",
    "fr": "French",
    "ro": "Romanian",
    PLAIN_ENGLISH: "plain English",
}


class Tokenizer:
    def __init__(
        self, name: str, vocabulary: Vocabulary, files: tuple[Path, Path], source_lang: str, target_lang: str
    ) -> None:
        """`files` are the SentencePiece models of the source and the target."""
        self.vocabulary = vocabulary
        self._splitter = SentencePieceProcessor(model_proto=files[0].read_bytes())
        self._target_file = files[1]
        self._replacements = str.maketrans(vocabulary.replacements)
        self._widths: dict[Count, Widths] = {}
        # A model that reads one script of a language, such as Simplified Chinese, makes sense of the other.
        sources = vocabulary.sources
        source = _closest(source_lang, sources) or _closest(source_lang.partition("-")[0], sources)
        target = source and _closest(target_lang, vocabulary.targets(source))
        if not source or not target:
            raise SubfitError(
                f"{name} does not translate {source_lang} to {target_lang}. Choose another --model."
            )
        self.target = target
        carrier = [vocabulary.source_end_id] * any(signal.is_in_source for signal in vocabulary.signals)
        self._prefix = carrier + self._task(source, target)
        self.opening = [
            vocabulary.start_id,
            *([vocabulary.forced_ids[target]] if vocabulary.forced_ids else []),
        ]
        self.end_id = vocabulary.end_id
        self.max_tokens = vocabulary.max_tokens

    @classmethod
    def stored(cls, entry: Entry, source_lang: str, target_lang: str) -> "Tokenizer":
        vocabulary = Vocabulary.load(entry.folder)
        source, target = entry.folder / PIECES_FILE, entry.folder / TARGET_PIECES_FILE
        files = (source, target if target.exists() else source)
        return cls(entry.name, vocabulary, files, source_lang, target_lang)

    def can_read(self, text: str) -> bool:
        return None not in self._ids(text)

    def length(self, source: str, count: Count) -> int:
        if count == "pieces":
            return sum(map(_continues_word, self._splitter.encode(source, out_type=str)))
        return count_chars(source) if count == "chars" else len(self._ids(source))

    def encode(self, text: str) -> list[int]:
        """The model's whole input, for a text that it can read."""
        ids = [*self._prefix]
        for line in text.split("\n") if self.vocabulary.editing else [text]:
            ids += [*(index for index in self._ids(line) if index is not None), self.vocabulary.source_end_id]
        return ids

    def encode_target(self, source: str, text: str) -> list[int]:
        """What the model would write for `text`, without the end. Empty if it cannot."""
        editing, hole = self.vocabulary.editing, self._by_piece.get(HOLE, -1)
        pieces = self._split(self._target_splitter, editing.target(source, text) if editing else text)
        ids = [self._by_piece.get(piece, hole) for piece in pieces]
        return [] if -1 in ids else ids

    def target_ids(self, words: Sequence[str]) -> list[int]:
        """The ids with which the model would copy these words."""
        pieces = (piece for word in words for piece in self._target_splitter.encode(word, out_type=str))
        return [self._by_piece[piece] for piece in pieces if piece in self._by_piece]

    def decode(self, ids: Sequence[int]) -> str:
        text = "".join(self.vocabulary.pieces[index] for index in ids)
        return " ".join(text.replace(WORD_START, " ").split())

    def widths(self, count: Count) -> Widths:
        if count not in self._widths:
            pieces = self.vocabulary.pieces
            later = np.array([_WIDTH[count](piece) if piece else 0 for piece in pieces])
            self._widths[count] = Widths(later, later - self._starts_word * (count == "chars"))
        return self._widths[count]

    @cached_property
    def _target_splitter(self) -> SentencePieceProcessor:
        return SentencePieceProcessor(model_proto=self._target_file.read_bytes())

    @cached_property
    def _by_piece(self) -> dict[str, int]:
        return {piece: index for index, piece in enumerate(self.vocabulary.pieces)}

    @cached_property
    def _starts_word(self) -> np.ndarray:
        return np.array([piece.startswith(WORD_START) for piece in self.vocabulary.pieces])

    def _task(self, source: str, target: str) -> list[int]:
        vocabulary = self.vocabulary
        if not vocabulary.prompt:
            return vocabulary.source_prefixes[source] + vocabulary.target_prefixes[target]
        source, target = (_PROMPT_NAMES.get(tag, tag) for tag in (source, target))
        return self._splitter.encode(vocabulary.prompt.format(source=source, target=target))

    def _split(self, splitter: SentencePieceProcessor, text: str) -> list[str]:
        """Into the model's units."""
        pieces, editing = splitter.encode(text, out_type=str), self.vocabulary.editing
        return list("".join(pieces)) if editing and editing.units == "chars" else pieces

    def _ids(self, text: str) -> list[int | None]:
        pieces = self._split(self._splitter, text.translate(self._replacements))
        return [self.vocabulary.source_ids[piece] for piece in self._splitter.piece_to_id(pieces)]


def _continues_word(piece: str) -> bool:
    return piece[0].isalpha()


def _chars(piece: str) -> int:
    # After a letter, so that a piece that begins with a combining mark joins it as it will in the text.
    text = piece.replace(WORD_START, " ")
    return len(text) if text.isascii() else count_chars("a" + text) - 1


_WIDTH = {"chars": _chars, "tokens": bool, "pieces": _continues_word}


def _closest(language: str, known: Collection[str]) -> str | None:
    for tag in (language, ANY_LANGUAGE):
        if tag in known:
            return tag
    import langcodes  # slow to load, and seldom needed

    real = [tag for tag in known if tag != PLAIN_ENGLISH]
    return langcodes.closest_supported_match(language, real, _MAX_LANGUAGE_DISTANCE)
