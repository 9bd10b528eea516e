"""From a file's cues to their new texts."""

from collections.abc import Sequence
from dataclasses import replace

from subfit.fitting.compressing import Compressing
from subfit.fitting.course import Wordings, fit
from subfit.fitting.loaded import Models
from subfit.fitting.options import Options
from subfit.fitting.pins import Pins, no_pins
from subfit.fitting.postediting.audit import audit
from subfit.fitting.postediting.comparison import Comparison, Side
from subfit.fitting.postediting.meanings import Meanings
from subfit.fitting.postediting.reporting import explained, summary
from subfit.fitting.postediting.second_opinion import SecondOpinion
from subfit.fitting.postediting.shortening import Shortening
from subfit.fitting.results import Fitted
from subfit.fitting.simplifying import Simplifying
from subfit.fitting.translating import Translating
from subfit.progress import Progress
from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.text.glossary import NO_GLOSSARY, Glossary


def compress(
    cues: Sequence[Cue],
    lang: str,
    limits: Limits,
    options: Options,
    progress: Progress,
    glossary: Glossary = NO_GLOSSARY,
    pins: Pins = no_pins,
) -> Fitted:
    models = Models(options, glossary, progress)
    work = Simplifying(models, lang) if options.simplify else Compressing(models, lang)
    fitted = fit(cues, Wordings(lang, lang, work.full, work.shorter), limits, progress, pins)
    return replace(fitted, models=models.used, notes=work.notes)


def translate(
    cues: Sequence[Cue],
    source_lang: str,
    lang: str,
    limits: Limits,
    options: Options,
    progress: Progress,
    glossary: Glossary = NO_GLOSSARY,
    pins: Pins = no_pins,
) -> Fitted:
    models = Models(options, glossary, progress)
    work = Translating(models, source_lang, lang)
    fitted = fit(cues, Wordings(source_lang, lang, work.full, work.shorter), limits, progress, pins)
    return replace(fitted, models=models.used, chars_per_token=work.chars_per_token)


def postedit(
    source: Sequence[Cue],
    draft: Sequence[Cue],
    langs: tuple[str, str],
    limits: Limits,
    options: Options,
    progress: Progress,
    glossary: Glossary = NO_GLOSSARY,
    pins: Pins = no_pins,
) -> Fitted:
    """The new texts of the draft's cues: first mended, then fitted."""
    models, (source_lang, lang) = Models(options, glossary, progress), langs
    meanings, opinion = Meanings(models.cutter(), progress), SecondOpinion(models, source_lang, lang)
    both = Comparison(Side(source, source_lang, meanings), Side(draft, lang, meanings))
    both, findings, notes = audit(both, glossary, opinion)
    progress.say(summary(findings))
    shorter = Shortening(both, limits, models, opinion)
    wordings = Wordings(lang, lang, Compressing(models, lang).full, shorter, may_move_words=False)
    fitted = explained(fit(both.draft.cues, wordings, limits, progress, pins), both, findings, pins)
    return replace(fitted, models=models.used, notes=notes + opinion.notes)
