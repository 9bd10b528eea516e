"""Gives translations what layout needs: where they may break, and where their words come from."""

from collections.abc import Iterator, Sequence
from itertools import groupby, repeat

from subfit.fitting.cutter.inputs import LANGUAGES
from subfit.fitting.cutter.model import Cutter, Reading
from subfit.text.align import translated_origins
from subfit.text.phrasing import break_costs
from subfit.text.wording import Wording


def aligned_wordings(
    cutter: Cutter, sources: Sequence[str], source_lang: str, texts: Sequence[str], lang: str
) -> Iterator[Wording]:
    """A source that comes several times in a row is read once."""
    if lang not in LANGUAGES:
        return map(Wording, texts)
    runs = [(source, len(list(run))) for source, run in groupby(sources)]
    distinct = [source for source, _ in runs]
    readings = cutter.read(distinct, source_lang) if source_lang in LANGUAGES else repeat(None)
    originals = (reading for (_, count), reading in zip(runs, readings, strict=False) for _ in range(count))
    return map(_aligned, originals, cutter.read(texts, lang))


def _aligned(source: Reading | None, translation: Reading) -> Wording:
    tree = translation.tree
    if source is None:
        return Wording(tree.text, break_costs(tree))
    likeness = translation.meanings @ source.meanings.T
    origins = translated_origins(source.tree.text, source.tree.tokens, tree.text, tree.tokens, likeness)
    return Wording(tree.text, break_costs(tree), origins)
