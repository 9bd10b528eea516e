"""Examples for a model that post-edits: a source, a draft, and what the draft should become."""

import random
from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice

from subfit.engine.adapter import Pair
from subfit.engine.editing import changes, two_lines, with_changes
from subfit.engine.translator import Order, Search, load_translator
from subfit.progress import SILENT, Progress
from subfit.training.adapters.settings import Example

_MOST_CHANGED = 0.3  # of a synthetic draft's words


def triplet(pair: Pair, source: str, draft: str, edited: str) -> Example:
    return Example(*pair, two_lines(source, draft), " ".join(edited.split()))


def round_trips(
    texts: Sequence[str], pair: Pair, model: str | None, device: str = "auto", progress: Progress = SILENT
) -> list[Example]:
    """Sound text in the target language is translated into a source, and that by `model` into a draft."""

    def translated(some: Sequence[str], source_lang: str, target_lang: str, name: str | None) -> list[str]:
        translator = load_translator(source_lang, target_lang, name, None, device, progress)
        report = partial(progress.update, f"Translating into {target_lang}", total=len(some))
        found = translator.translate([Order(text) for text in some], Search(beam=1), report)
        return [best[0].text if best and best[0].ended else "" for best in found]

    sources = translated(texts, pair[1], pair[0], None)
    drafts = map(_near, texts, translated(sources, *pair, model))
    return [triplet(pair, *row) for row in zip(sources, drafts, texts, strict=True) if all(row)]


def _near(text: str, trip: str) -> str:
    """`text` with some of the round trip's changes. All of them would teach rewriting, not post-editing."""
    found, kept, left = changes(text, trip), [], _MOST_CHANGED * len(text.split())
    for change in random.Random(text).sample(found, len(found)):
        if change.size <= left:
            kept.append(change)
            left -= change.size
    return trip and with_changes(text, kept)


def balanced(real: Sequence[Example], synthetic: Sequence[Example]) -> list[Example]:
    """The real ones are repeated until they are as many as the others."""
    return [*islice(cycle(real), max(len(real), len(synthetic))), *synthetic]
