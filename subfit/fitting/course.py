"""The steps that every command takes, whatever supplies its wordings: style, time, then words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise

from subfit.fitting import retiming
from subfit.fitting.arrange import Choice, arrange
from subfit.fitting.candidates import Candidate, Supplier
from subfit.fitting.choice import choose
from subfit.fitting.outcome import as_settled, with_extra_time
from subfit.fitting.pins import Pins, no_pins, pinned, sparing
from subfit.fitting.results import Fitted, SentenceResult
from subfit.progress import Progress
from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.text.dashes import in_dash_style
from subfit.text.rolling import unroll
from subfit.text.script import Script, Sentence, read_script


@dataclass(frozen=True)
class Wordings:
    """Where a command's wordings come from."""

    source_lang: str
    lang: str
    # Each sentence unshortened. Asked again, for mostly the same sentences, if cues are split.
    full: Callable[[Sequence[Sentence]], list[Candidate]]
    shorter: Supplier
    may_move_words: bool = True  # into or out of a cue that fits


def fit(
    cues: Sequence[Cue], wordings: Wordings, limits: Limits, progress: Progress, pins: Pins = no_pins
) -> Fitted:
    """The result names no models; the caller knows them."""
    if (limits.retime or limits.dash) and unroll(cues):  # each cue's time and text hang on its neighbours
        limits = replace(limits, retime=False, dash=None)
    script = read_script([in_dash_style(cue, limits) for cue in cues], wordings.source_lang)
    fulls, settled, starts = _starting_wordings(script, wordings, pins)
    parts = [[cue] for cue in script.cues]
    if limits.retime:
        # By the unshortened wordings even where one is settled, so that a rerun splits the same cues.
        parts = retiming.split_overlong(script, [full.wording for full in fulls], limits, wordings.lang)
        if any(len(own) > 1 for own in parts):
            script = read_script(list(chain.from_iterable(parts)), wordings.source_lang)
            fulls, settled, starts = _starting_wordings(script, wordings, pins)
    roomy = retiming.at_longest(script, limits) if limits.retime else script
    if not wordings.may_move_words:
        roomy = _anchored(roomy, limits)
    pools, shorter = [[start] for start in starts], sparing(wordings.shorter, settled)
    texts, sentences = choose(roomy, pools, shorter, limits, wordings.lang, progress)
    timed = retiming.as_long_as_needed(script.cues, texts, limits) if limits.retime else script.cues
    needs_ms = _needs_ms(roomy, starts, sentences, limits, wordings.lang)
    sentences = tuple(
        as_settled(sentence, fulls[at]) if at in settled else with_extra_time(sentence, needs_ms, timed)
        for at, sentence in enumerate(sentences)
    )
    return Fitted(texts, sentences, {}, retimed=_changes(cues, parts, timed))


def _starting_wordings(
    script: Script, wordings: Wordings, pins: Pins
) -> tuple[list[Candidate], dict[int, Candidate], list[Candidate]]:
    """The unshortened wordings, the settled ones, and each sentence's wording before any cut."""
    fulls = wordings.full(script.sentences)
    settled = pinned(script.sentences, fulls, pins)
    return fulls, settled, [settled.get(at, full) for at, full in enumerate(fulls)]


def _anchored(script: Script, limits: Limits) -> Script:
    fits = [not limits.broken(frame.cue) for frame in script.frames]

    def anchored(sentence: Sentence) -> Sentence:
        later = (
            replace(piece, is_anchored=piece.is_anchored or fits[before.cue] or fits[piece.cue])
            for before, piece in pairwise(sentence.pieces)
        )
        return replace(sentence, pieces=(sentence.pieces[0], *later))

    return replace(script, sentences=tuple(map(anchored, script.sentences)))


def _needs_ms(
    script: Script, fulls: Sequence[Candidate], sentences: Sequence[SentenceResult], limits: Limits, lang: str
) -> Sequence[int | None]:
    """The time that each cue would need if no sentence were shortened."""
    if all(sentence.is_whole_and_fits for sentence in sentences):
        return [0] * len(script.cues)
    return arrange(script, [[Choice(full.wording)] for full in fulls], limits, lang).needs_ms


def _changes(cues: Sequence[Cue], parts: Sequence[list[Cue]], timed: Sequence[Cue]) -> dict[int, list[Cue]]:
    remaining = iter(timed)
    grouped = (list(islice(remaining, len(own))) for own in parts)
    return {
        position: own
        for position, (cue, own) in enumerate(zip(cues, grouped, strict=True))
        if len(own) > 1 or own[0].end_ms != cue.end_ms
    }
