"""Text to ids and back, for one model and one pair of languages."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from sentencepiece import SentencePieceProcessor

from subfit.engine.store import Entry
from subfit.engine.vocabulary import ANY_LANGUAGE, PIECES_FILE, WORD_START, Vocabulary
from subfit.errors import SubfitError
from subfit.subtitles.markup import count_chars

_MAX_LANGUAGE_DISTANCE = 6  # in CLDR's units: another region is near enough, another script is not


class Tokenizer:
    def __init__(self, entry: Entry, source_lang: str, target_lang: str) -> None:
        self._vocabulary = vocabulary = Vocabulary.load(entry.folder)
        self._splitter = SentencePieceProcessor(model_proto=(entry.folder / PIECES_FILE).read_bytes())
        self._replacements = str.maketrans(vocabulary.replacements)
        # A model that reads one script of a language, such as Simplified Chinese, makes sense of the other.
        sources = vocabulary.source_prefixes
        source = _closest(source_lang, sources) or _closest(source_lang.partition("-")[0], sources)
        target = _closest(target_lang, vocabulary.target_prefixes)
        if source is None or target is None:
            raise SubfitError(
                f"{entry.name} does not translate {source_lang} to {target_lang}. Choose another --model."
            )
        self._prefix = sources[source] + vocabulary.target_prefixes[target]
        self.opening = [
            vocabulary.start_id,
            *([vocabulary.forced_ids[target]] if vocabulary.forced_ids else []),
        ]
        self.end_id = vocabulary.end_id
        self.max_tokens = vocabulary.max_tokens
        self.output_count = len(vocabulary.output_ids)

    def can_read(self, text: str) -> bool:
        return None not in self._ids(text)

    def count(self, text: str) -> int:
        return len(self._ids(text))

    def encode(self, text: str) -> list[int]:
        """The model's whole input, for a text that it can read."""
        ids = [index for index in self._ids(text) if index is not None]
        return [*self._prefix, *ids, self._vocabulary.source_end_id]

    def decode(self, ids: Sequence[int]) -> str:
        text = "".join(self._vocabulary.pieces[index] for index in ids)
        return " ".join(text.replace(WORD_START, " ").split())

    @cached_property
    def char_widths(self) -> tuple[np.ndarray, np.ndarray]:
        """The characters that each target id adds to a text: in general, and as the first token."""
        pieces = self._vocabulary.pieces
        # After a letter, so that a piece that begins with a combining mark joins it as it will in the text.
        widths = np.array([count_chars("a" + piece.replace(WORD_START, " ")) - 1 for piece in pieces])
        return widths, widths - [piece.startswith(WORD_START) for piece in pieces]

    @property
    def token_widths(self) -> np.ndarray:
        return (np.arange(len(self._vocabulary.pieces)) != self.end_id).astype(int)

    def _ids(self, text: str) -> list[int | None]:
        return [
            self._vocabulary.source_ids[piece]
            for piece in self._splitter.encode(text.translate(self._replacements))
        ]


def _closest(language: str, known: Collection[str]) -> str | None:
    for tag in (language, ANY_LANGUAGE):
        if tag in known:
            return tag
    import langcodes  # slow to load, and seldom needed

    return langcodes.closest_supported_match(language, list(known), _MAX_LANGUAGE_DISTANCE)
