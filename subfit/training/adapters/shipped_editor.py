"""Train the post-editing model that ships, from the same arguments as `shipped.py`."""

from subfit.engine.editing import Editing
from subfit.progress import Progress
from subfit.training.adapters.corpus import Corpus, some
from subfit.training.adapters.settings import Example, Settings
from subfit.training.adapters.shipped import run
from subfit.training.adapters.slips import Slips
from subfit.training.adapters.triplets import round_trips, triplet

_PAIR = ("en", "de")
_SETTINGS = Settings("t5-base", (), editing=Editing())
_FOR_TUNING = 1000  # the first of MLQE-PE's training rows


def _real(corpus: Corpus) -> list[Example]:
    """The editors' quotation marks are a house style, which a subtitler's draft need not follow."""
    straight = str.maketrans("„“”‚‘’", "\"\"\"'''")
    rows = corpus.post_edits(*_PAIR)[_FOR_TUNING:]
    return [triplet(_PAIR, *(text.translate(straight) for text in row)) for row in rows]


def _round_trips(corpus: Corpus, progress: Progress) -> list[Example]:
    texts = [
        *some(corpus.public("tatoeba", "de", least_words=8), 500),
        *some(corpus.public("cocoa", "de"), 100),
        *some(corpus.public("bcontrast", "de", least_words=8), 200),
    ]
    return round_trips([one.target for one in texts], _PAIR, "t5-small", progress=progress)


def _slips(corpus: Corpus) -> list[Example]:
    spoken, everyday = corpus.full("de"), corpus.public("tatoeba", "de", least_words=6)
    slips = Slips(one.target for one in (*spoken, *everyday))
    pairs = [*some(spoken, 3000), *some(corpus.shorter("de"), 1000), *some(everyday, 2500)]
    return [triplet(_PAIR, one.source, slips.spoil(one.target), one.target) for one in pairs]


def _sound(corpus: Corpus) -> list[Example]:
    """Free and terse translations, to be left as they are."""
    pairs = [
        *some(corpus.full("de"), 1200),
        *some(corpus.shorter("de"), 1600),
        *some(corpus.public("condensed", "de"), 300),
        *some(corpus.public("tatoeba", "de"), 600),
    ]
    return [triplet(_PAIR, one.source, one.target, one.target) for one in pairs]


def _examples(corpus: Corpus, progress: Progress) -> list[Example]:
    return _real(corpus) + _round_trips(corpus, progress) + _slips(corpus) + _sound(corpus)


if __name__ == "__main__":
    run(__doc__, _examples, _SETTINGS)
