"""How a sentence, or a change to one, is written for the encoder."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from subfit.text.words import Token

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "ro", "ru")
KEPT, DELETED, INSERTED = range(3)
_START, _END, _BARE_SPACE = 0, 2, 6
_MAX_WORD_PIECES = 6  # more say nothing new about a word
_MAX_POSITION = 511
_MAX_PHRASE_TOKENS = 6

Pieces = Callable[[Sequence[str]], list[list[int]]]


@dataclass(frozen=True)
class Encoded:
    ids: list[int]
    positions: list[int]
    roles: list[int]
    firsts: list[int]  # where the start mark, each token and the end mark begin


def phrase_key(tokens: Sequence[Token]) -> str:
    return " ".join(token.key for token in tokens)


def phrases(tokens: Sequence[Token]) -> Iterator[tuple[int, int, str]]:
    """The first token, last token and key of every run that is short enough to be reworded."""
    keys = [token.key for token in tokens]
    for first in range(len(keys)):
        for last in range(first, min(first + _MAX_PHRASE_TOKENS, len(keys))):
            yield first, last, " ".join(keys[first : last + 1])


def differences(before: Sequence[Token], after: Sequence[Token]) -> list[tuple[str, int, int, int, int]]:
    """The steps from one token list to the other, as difflib's opcodes."""
    matcher = SequenceMatcher(None, [t.key for t in before], [t.key for t in after], autojunk=False)
    return list(matcher.get_opcodes())


def encode_sentence(tokens: Sequence[Token], pieces: Pieces) -> Encoded:
    return _encode([(tokens, KEPT)], pieces)


def encode_change(before: Sequence[Token], after: Sequence[Token], pieces: Pieces) -> Encoded:
    """One sequence for both sentences: `after`, with what it dropped marked in between."""
    runs: list[tuple[Sequence[Token], int]] = []
    for step, i, j, k, m in differences(before, after):
        runs += [(after[k:m], KEPT)] if step == "equal" else [(before[i:j], DELETED), (after[k:m], INSERTED)]
    return _encode(runs, pieces)


def _encode(runs: list[tuple[Sequence[Token], int]], pieces: Pieces) -> Encoded:
    ids, positions, roles, firsts = [_START], [0], [KEPT], [0]
    resume = 1
    for tokens, role in runs:
        begin = len(ids)
        for word in pieces([token.text for token in tokens]):
            firsts.append(len(ids))
            ids += ([piece for piece in word if piece != _BARE_SPACE] or word)[:_MAX_WORD_PIECES]
        count = len(ids) - begin
        positions += range(resume, resume + count)
        roles += [role] * count
        # Deleted words take up no positions, so the result reads as unbroken text.
        resume += 0 if role == DELETED else count
    positions = [min(position, _MAX_POSITION) for position in [*positions, resume]]
    return Encoded([*ids, _END], positions, [*roles, KEPT], [*firsts, len(ids)])
