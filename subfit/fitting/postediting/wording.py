"""Better wordings from a model that reads source and draft together, where it is sure of them."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import partial

import regex

from subfit.engine.editing import changed_words, two_lines
from subfit.engine.translator import Order, Search, Translation, Translator
from subfit.fitting.checks import Facts
from subfit.fitting.checks.terms import term_faults
from subfit.fitting.postediting.comparison import Comparison, Couple
from subfit.fitting.postediting.findings import Fault, mended, quoted
from subfit.progress import Progress
from subfit.text.glossary import Glossary

_DOUBT = 1.5  # in log probability. A draft with no token that is doubted more is not searched
_GAIN = 3.0  # how much likelier than the draft a new wording must be
_SEARCH = Search(margin=2.5)
_MOST_WORDS = 6  # changed in a sentence
_MARKS = regex.compile(r"[^\w\s,'-]")  # stops, quotes and brackets are the translator's choice

Suggestions = Mapping[tuple[str, str], str]  # by source and draft


def suggestions(editor: Translator, couples: Sequence[Couple], progress: Progress) -> Suggestions:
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
    return {
        (asked[lines, draft].source, draft): surest(draft, as_given[lines, draft].log_prob, some)
        for (lines, draft), some in zip(doubted, found, strict=True)
    }


def surest(draft: str, log_prob: float, found: Sequence[Translation]) -> str:
    """The draft, whose `log_prob` is given, unless a wording near to it is far likelier."""
    scores = {
        one.text: one.log_prob * (one.tokens + 1)
        for one in found
        if one.ended and one.is_whole and changed_words(draft, one.text) <= _MOST_WORDS
        if _MARKS.findall(one.text) == _MARKS.findall(draft)
    }
    scores[draft] = log_prob + _GAIN
    return max(scores, key=scores.__getitem__)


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
