"""From a file's cues to their new texts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from subfit.fitting import loaded
from subfit.fitting.candidates import Candidate, Request, Supplier
from subfit.fitting.course import Wordings, fit
from subfit.fitting.cuts.fillers import without_fillers
from subfit.fitting.cuts.shortener import shorten
from subfit.fitting.cutter.inputs import LANGUAGES
from subfit.fitting.options import Options
from subfit.fitting.restricted import restricted_translations
from subfit.fitting.results import Fitted
from subfit.fitting.shorter_translations import ShorterTranslations
from subfit.fitting.translation import Pair, Plain
from subfit.fitting.wordings import aligned_wordings
from subfit.progress import Progress
from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.subtitles.markup import count_chars
from subfit.text.script import Sentence


def compress(cues: Sequence[Cue], lang: str, limits: Limits, options: Options, progress: Progress) -> Fitted:
    models = {}

    def supplier(requests: Sequence[Request]) -> list[list[Candidate]]:
        if lang not in LANGUAGES:
            return without_fillers(requests, lang)
        cutter = loaded.cutter(progress)  # a file that fits needs no model
        models["cutter"] = cutter.signature
        return shorten(cutter, lang, requests)

    def full(sentences: Sequence[Sentence]) -> list[Candidate]:
        return [Candidate(sentence.wording) for sentence in sentences]

    return replace(fit(cues, Wordings(lang, lang, full, supplier), limits, progress), models=models)


def translate(
    cues: Sequence[Cue], source_lang: str, lang: str, limits: Limits, options: Options, progress: Progress
) -> Fitted:
    pair = Pair(loaded.translator(source_lang, lang, options, progress), source_lang, lang, options)
    cutter = loaded.cutter(progress)
    plains: dict[str, Plain] = {}
    fulls: dict[str, Candidate] = {}

    def full(sentences: Sequence[Sentence]) -> list[Candidate]:
        if sources := list(dict.fromkeys(each.text for each in sentences if each.text not in fulls)):
            found = pair.plain(sources, lambda done: progress.update("Translating", done, len(sources)))
            texts = [plain.best.text for plain in found]
            wordings = aligned_wordings(cutter, sources, source_lang, texts, lang)
            for source, plain, wording in zip(sources, found, wordings, strict=True):
                plains[source], fulls[source] = plain, Candidate(wording, faults=plain.faults)
        return [fulls[sentence.text] for sentence in sentences]

    supplier: Supplier = (
        partial(restricted_translations, pair)
        if options.restricted
        else ShorterTranslations(pair, plains, cutter)
    )
    fitted = fit(cues, Wordings(source_lang, lang, full, supplier), limits, progress)
    tokens = sum(plain.best.tokens for plain in plains.values())
    chars = sum(count_chars(plain.best.text) for plain in plains.values())
    models = {"translator": pair.translator.signature, "cutter": cutter.signature}
    return replace(fitted, models=models, chars_per_token=chars / tokens if tokens else None)
