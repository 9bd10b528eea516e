"""From a file's cues to their new texts."""

from collections.abc import Sequence
from functools import partial

from subfit.fitting import loaded
from subfit.fitting.candidates import Candidate, Request, Supplier
from subfit.fitting.choice import choose
from subfit.fitting.cuts.fillers import without_fillers
from subfit.fitting.cuts.shortener import shorten
from subfit.fitting.cutter.inputs import LANGUAGES
from subfit.fitting.options import Options
from subfit.fitting.restricted import restricted_translations
from subfit.fitting.results import Fitted
from subfit.fitting.shorter_translations import ShorterTranslations
from subfit.fitting.translation import Pair
from subfit.fitting.wordings import aligned_wordings
from subfit.progress import Progress
from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.subtitles.markup import count_chars
from subfit.text.script import read_script


def compress(cues: Sequence[Cue], lang: str, limits: Limits, options: Options, progress: Progress) -> Fitted:
    script = read_script(cues, lang)
    models = {}

    def supplier(requests: Sequence[Request]) -> list[list[Candidate]]:
        if lang not in LANGUAGES:
            return without_fillers(requests, lang)
        cutter = loaded.cutter(progress)  # a file that fits needs no model
        models["cutter"] = cutter.signature
        return shorten(cutter, lang, requests)

    pools = [[Candidate(sentence.wording)] for sentence in script.sentences]
    return Fitted(*choose(script, pools, supplier, limits, lang, progress), models)


def translate(
    cues: Sequence[Cue], source_lang: str, lang: str, limits: Limits, options: Options, progress: Progress
) -> Fitted:
    script = read_script(cues, source_lang)
    pair = Pair(loaded.translator(source_lang, lang, options, progress), source_lang, lang, options)
    cutter = loaded.cutter(progress)
    sources = list(dict.fromkeys(sentence.text for sentence in script.sentences))
    found = pair.plain(sources, lambda done: progress.update("Translating", done, len(sources)))
    plains = dict(zip(sources, found, strict=True))
    wordings = aligned_wordings(cutter, sources, source_lang, [plain.best.text for plain in found], lang)
    fulls = {
        source: Candidate(wording, faults=plains[source].faults)
        for source, wording in zip(sources, wordings, strict=True)
    }
    pools = [[fulls[sentence.text]] for sentence in script.sentences]
    supplier: Supplier = (
        partial(restricted_translations, pair)
        if options.restricted
        else ShorterTranslations(pair, plains, cutter)
    )
    tokens = sum(plain.best.tokens for plain in found)
    chars_per_token = sum(count_chars(plain.best.text) for plain in found) / tokens if tokens else None
    models = {"translator": pair.translator.signature, "cutter": cutter.signature}
    return Fitted(*choose(script, pools, supplier, limits, lang, progress), models, chars_per_token)
