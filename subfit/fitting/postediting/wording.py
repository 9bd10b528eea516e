"""Better wordings from a model that reads source and draft together, where it is sure of them."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from subfit.engine.editing import two_lines
from subfit.engine.translator import Order, Search, Translation, Translator
from subfit.fitting.checks import Facts
from subfit.fitting.checks.terms import term_faults
from subfit.fitting.postediting.comparison import Comparison, Couple
from subfit.fitting.postediting.edit_kinds import kind_of
from subfit.fitting.postediting.findings import Fault, mended, quoted
from subfit.progress import Progress
from subfit.text.glossary import Glossary

_DOUBT = 1.0  # in log probability. A draft with no token that is doubted more is not searched
_GAINS = {"grammar": 1.0, "words": 2.0}  # how much likelier than the draft a new wording must be
_CREDIT = 2.5  # and how much more in a good file
_DOUBTED_SHARES = (0.12, 0.2)  # of the sentences of a good file, and of a rough one
_PRESUMED_SOUND = 10  # sentences, so that a short file does not count as rough by chance
_SEARCH = Search(margin=2.5)

Suggestions = Mapping[tuple[str, str], str]  # by source and draft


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
    credit = credit_of(len(doubted), len(as_given))
    return {
        (asked[lines, draft].source, draft): surest(
            draft, lang, as_given[lines, draft].log_prob, credit, some
        )
        for (lines, draft), some in zip(doubted, found, strict=True)
    }


def credit_of(doubted: int, sentences: int) -> float:
    """Where the model doubts few of a file's sentences, it is more often the one that is wrong."""
    return float(np.interp(doubted / (sentences + _PRESUMED_SOUND), _DOUBTED_SHARES, (_CREDIT, 0)))


def surest(draft: str, lang: str, log_prob: float, credit: float, found: Sequence[Translation]) -> str:
    """The draft, whose `log_prob` is given, unless a wording near to it is far likelier."""
    scores = {one.text: one.log_prob * (one.tokens + 1) for one in found if one.ended and one.is_whole}
    worths = {draft: max(log_prob, scores.pop(draft, log_prob)) + credit}
    worths |= {text: scores[text] - _GAINS[kind] for text in scores if (kind := kind_of(draft, text, lang))}
    return max(worths, key=worths.__getitem__)


def check_wording(
    both: Comparison, glossary: Glossary, suggested: Suggestions, couple: Couple, text: str
) -> Fault | None:
    """A suggestion must keep the facts of the draft, and of the source as far as the draft does."""
    new, lang = suggested.get((couple.source, text), text), both.draft.lang
    if new == text or Facts(text, lang, both.draft.names).faults(new, lang):
        return None
    facts = Facts(couple.source, both.source.lang, both.source.names)
    terms = [term for term in glossary.terms_in(couple.source) if term.is_in(text)]
    if term_faults(terms, new) or set(facts.faults(new, lang)) - set(facts.faults(text, lang)):
        return None
    return Fault(
        mended("wording", f"the post-editing model was sure of a better wording: {quoted(text)}"), new
    )
