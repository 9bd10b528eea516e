"""The audit's steps, in order. Each works on the draft as those before it have left it."""

import numpy as np

from subfit.errors import SubfitError
from subfit.fitting.cutter.inputs import LANGUAGES
from subfit.fitting.postediting.comparison import Comparison
from subfit.fitting.postediting.findings import Finding
from subfit.fitting.postediting.gaps import mend_gaps, omissions
from subfit.fitting.postediting.loops import mend_loops
from subfit.fitting.postediting.second_opinion import SecondOpinion
from subfit.fitting.postediting.sentences import mend_sentences
from subfit.fitting.postediting.shifts import mend_shifts
from subfit.text.glossary import Glossary

# The median couple's coverage is over 0.5 in real pairs, and up to 0.36 for two talks on one subject.
_MEDIAN = 0.42
_UPPER_QUARTILE = 0.5  # enough for a draft with the source's times, of which a part may be out of step
_IN_STEP = 0.5  # of the draft's cues
_LEAST_SENTENCES = 3  # fewer may all be free translations
_BLIND = "The meanings of the two files could not be compared, so few faults can be found or mended."


def audit(
    both: Comparison, glossary: Glossary, opinion: SecondOpinion
) -> tuple[Comparison, list[Finding], tuple[str, ...]]:
    """The mended draft, what was found, and notes on the files as a whole."""
    if not (both.source.speech_count and both.draft.speech_count):
        raise SubfitError("The source or the draft holds no speech; for an empty draft use subfit translate.")
    both, shifts = mend_shifts(both)
    is_comparable = _is_comparable(both)
    both, loops = mend_loops(both)
    both, gaps = mend_gaps(both, opinion)
    both, faults = mend_sentences(both, glossary, opinion)
    left_out = omissions(both) if is_comparable else ()
    return both, [*shifts, *loops, *gaps, *faults, *left_out], () if is_comparable else (_BLIND,)


def _is_comparable(both: Comparison) -> bool:
    """Refuses files of different programmes. False where only their times show that they are of one."""
    cues, sentences = range(len(both.draft.cues)), min(both.source.speech_count, both.draft.speech_count)
    is_in_step = sum(map(both.is_in_step, cues)) >= _IN_STEP * len(cues)
    median, upper = np.quantile([sum(couple.coverages) / 2 for couple in both.couples] or [0], [0.5, 0.75])
    if median >= _MEDIAN or (is_in_step and upper >= _UPPER_QUARTILE):
        return True
    is_known = both.source.lang in LANGUAGES and both.draft.lang in LANGUAGES
    if is_in_step and (not is_known or sentences < _LEAST_SENTENCES):
        return False
    raise SubfitError(
        "The source and the draft seem to be of different programmes, or out of step: they do not say the"
        " same things at the same times; give the source that the draft was made from."
    )
