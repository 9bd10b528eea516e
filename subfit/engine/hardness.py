"""What a search for plain words charges for each token, in log probability."""

import re
from collections.abc import Sequence

import numpy as np

from subfit.engine.vocabulary import WORD_START

_CONTINUATION = 0.6  # for a piece that goes on with a word
_SYLLABLE = 0.45  # for each beyond a word's first
_RARITY = 0.3  # for each tenfold of rank, beyond the commonest pieces
_COMMON_PIECES = 2000
_SYLLABLES = re.compile(r"[aeiouyäöüàâáãéèêíîóôõúûăаеёиоуыэюя]+", re.IGNORECASE)


def hardness(pieces: Sequence[str]) -> np.ndarray:
    """[vocabulary]. Every supported family lists its pieces from the commonest to the rarest."""
    is_word = np.array([piece.lstrip(WORD_START)[:1].isalpha() for piece in pieces])
    goes_on = np.array([piece[:1].isalpha() for piece in pieces])
    syllables = np.array([len(_SYLLABLES.findall(piece.removesuffix("e") or piece)) for piece in pieces])
    rarity = np.log10(np.maximum(np.arange(len(pieces)) / _COMMON_PIECES, 1))
    extra_syllables = np.maximum(syllables - ~goes_on, 0)
    return is_word * (_CONTINUATION * goes_on + _SYLLABLE * extra_syllables + _RARITY * rarity)
