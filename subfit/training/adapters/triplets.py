"""Examples for a model that post-edits: a source, a draft, and what the draft should become."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice

from subfit.engine.adapter import Pair
from subfit.engine.editing import two_lines
from subfit.engine.translator import Order, Search, load_translator
from subfit.progress import SILENT, Progress
from subfit.training.adapters.settings import Example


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
    drafts = translated(sources, *pair, model)
    return [triplet(pair, *row) for row in zip(sources, drafts, texts, strict=True) if all(row)]


def balanced(real: Sequence[Example], synthetic: Sequence[Example]) -> list[Example]:
    """The real ones are repeated until they are as many as the others."""
    return [*islice(cycle(real), max(len(real), len(synthetic))), *synthetic]
