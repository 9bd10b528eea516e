"""Examples from source text alone: the model's translations of what the cutter leaves of each sentence."""

import math
from collections.abc import Sequence
from functools import partial

from subfit.engine.adapter import Pair as Languages
from subfit.engine.translator import load_translator
from subfit.fitting.candidates import RISK_FLAGGED, Goal, Request
from subfit.fitting.cuts.shortener import shorten
from subfit.fitting.cutter.model import load_cutter
from subfit.fitting.options import Options
from subfit.fitting.translation import Pair
from subfit.progress import Progress
from subfit.text.wording import Wording
from subfit.training.adapters.settings import Example

_CUT_SHARES = (0.1, 0.22, 0.35)
_AT_ONCE = 192


def self_taught(
    sources: Sequence[str], languages: Languages, options: Options, progress: Progress
) -> list[Example]:
    """Only cuts that would not be flagged, and only translations in which the checks find no fault."""
    versions = _versions(sources, languages[0], progress)
    texts = list(dict.fromkeys(text for some in versions for text in some))
    results = dict(zip(texts, texts, strict=True))
    if languages[0] != languages[1]:
        translator = load_translator(*languages, options.model, options.adapter, options.device, progress)
        plains = Pair(translator, *languages, options).plain(
            texts, partial(progress.update, "Translating", total=len(texts))
        )
        results = {
            text: plain.best.text for text, plain in zip(texts, plains, strict=True) if not plain.faults
        }
    return [
        Example(*languages, some[0], results[text], shortened=text != some[0])
        for some in versions
        for text in some
        if text in results
    ]


def _versions(sources: Sequence[str], lang: str, progress: Progress) -> list[list[str]]:
    """Each sentence, then its best cut at each depth."""
    cutter, versions = load_cutter(progress), []
    for start in range(0, len(sources), _AT_ONCE):
        requests = [
            Request(
                text, Wording(text), tuple(Goal((math.ceil(len(text) * share),)) for share in _CUT_SHARES)
            )
            for text in sources[start : start + _AT_ONCE]
        ]
        for request, pool in zip(requests, shorten(cutter, lang, requests), strict=True):
            safe = [one.text for one in pool if one.is_allowed and one.risk < RISK_FLAGGED]
            longest = (len(request.source) - goal.chars for goal in request.goals)
            best = (next((text for text in safe if len(text) <= chars), request.source) for chars in longest)
            versions.append(list(dict.fromkeys([request.source, *best])))
        progress.update("Cutting", len(versions), len(sources))
    return versions
