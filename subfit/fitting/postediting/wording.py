"""Better wordings from a model that reads source and draft together, where it is sure of them."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from subfit.engine.editing import changes, two_lines
from subfit.engine.translator import Order, Search, Translation, Translator
from subfit.fitting.checks import Facts
from subfit.fitting.checks.terms import term_faults
from subfit.fitting.postediting.comparison import Comparison, Couple
from subfit.fitting.postediting.edit_kinds import kind_of
from subfit.fitting.postediting.findings import Fault, mended, quoted
from subfit.fitting.results import Flag
from subfit.progress import Progress
from subfit.text.glossary import Glossary

# In log probability:
_DOUBT = 1.0  # a draft is searched only if the model prefers another token by more than this
_GAINS = {"grammar": 1.0, "words": 2.0}  # how much likelier than the draft a new wording must be
_CREDIT = 4.5  # how much more in a good file
_WORTH_A_FLAG = 1.5  # and how much more to be shown there all the same
_DOUBTED_SHARES = (0.12, 0.18)  # of the sentences of a good file, and of a rough one
_PRESUMED_SOUND = 20  # sentences, so that a short file does not count as rough by chance
_SEARCH = Search(margin=2.5)


class Suggestion(NamedTuple):
    text: str
    is_sure: bool


Suggestions = Mapping[tuple[str, str], Suggestion]  # by source and draft


def suggestions(editor: Translator, couples: Sequence[Couple], lang: str, progress: Progress) -> Suggestions:
    """Only for single sentences that the model can copy as they stand."""
    asked = {
        (two_lines(couple.source, couple.draft), couple.draft): couple
        for couple in couples
        if couple.is_related and couple.is_exact and "\n" not in couple.source
        if couple.draft == " ".join(unicodedata.normalize("NFKC", couple.draft).split())
    }
    as_given = editor.likelihoods(list(asked), partial(progress.update, "Proofreading", total=len(asked)))
    doubted = [texts for texts, likelihood in as_given.items() if likelihood.doubt > _DOUBT]
    report = partial(progress.update, "Post-editing", total=len(doubted))
    found = editor.translate([Order(lines) for lines, _ in doubted], _SEARCH, report)
    credit, suggested = credit_of(len(doubted), len(as_given)), {}
    for (lines, draft), some in zip(doubted, found, strict=True):
        text, surplus = surest(draft, lang, as_given[lines, draft].log_prob, some)
        if surplus > min(credit, _WORTH_A_FLAG):
            suggested[asked[lines, draft].source, draft] = Suggestion(text, surplus > credit)
    return suggested


def credit_of(doubted: int, sentences: int) -> float:
    """Where the model doubts few of a file's sentences, it is more often the one that is wrong."""
    return float(np.interp(doubted / (sentences + _PRESUMED_SOUND), _DOUBTED_SHARES, (_CREDIT, 0)))


def surest(draft: str, lang: str, log_prob: float, found: Sequence[Translation]) -> tuple[str, float]:
    """The best wording, and its gain over the draft's `log_prob` beyond what its kind needs."""
    scores = {one.text: one.log_prob * (one.tokens + 1) for one in found if one.ended and one.is_whole}
    given = max(log_prob, scores.pop(draft, log_prob))
    kinds = {text: kind for text in scores if (kind := kind_of(draft, text, lang))}
    surpluses = {draft: 0.0} | {text: scores[text] - given - _GAINS[kind] for text, kind in kinds.items()}
    return max(surpluses.items(), key=itemgetter(1))


def check_wording(
    both: Comparison, glossary: Glossary, suggested: Suggestions, couple: Couple, text: str
) -> Fault | None:
    """A suggestion must keep the facts of the draft, and of the source as far as the draft does."""
    (new, is_sure), lang = suggested.get((couple.source, text), (text, False)), both.draft.lang
    if new == text or Facts(text, lang, both.draft.names).faults(new, lang):
        return None
    facts = Facts(couple.source, both.source.lang, both.source.names)
    terms = [term for term in glossary.terms_in(couple.source) if term.is_in(text)]
    if term_faults(terms, new) or set(facts.faults(new, lang)) - set(facts.faults(text, lang)):
        return None
    may_cross_cues = len(both.draft.cues_of(couple.match.second)) > 1 and len(changes(text, new)) > 1
    if not is_sure or may_cross_cues:
        return Fault(Flag("wording", f"The post-editing model would write {quoted(new)}"))
    return Fault(mended("wording", f"the post-editing model was sure of a fault in {quoted(text)}"), new)
