"""Better wordings from a model that reads source and draft together, where it is sure of them."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher

from subfit.engine.editing import two_lines
from subfit.engine.translator import Order, Search, Translation, Translator
from subfit.fitting.checks import Facts
from subfit.fitting.checks.terms import term_faults
from subfit.fitting.postediting.comparison import Comparison, Couple
from subfit.fitting.postediting.findings import Fault, mended, quoted
from subfit.text.glossary import Glossary

PRICE = 2.0  # in log probability: how much likelier each changed word must make the sentence
SEARCH = Search(margin=5.0)
_MOST_WORDS = 3  # changed in a sentence

Suggestions = Mapping[tuple[str, str], str]  # by source and draft


def suggestions(
    editor: Translator, couples: Sequence[Couple], on_progress: Callable[[int, int], None]
) -> Suggestions:
    """Only for single sentences that the model can copy as they stand."""
    asked = [
        (couple.source, couple.draft)
        for couple in couples
        if couple.is_related and couple.is_exact and "\n" not in couple.source
        if couple.draft == " ".join(unicodedata.normalize("NFKC", couple.draft).split())
    ]
    orders = [Order(two_lines(*texts)) for texts in asked]
    found = editor.translate(orders, SEARCH, lambda done: on_progress(done, len(orders)))
    return {texts: surest(texts[1], some) for texts, some in zip(asked, found, strict=True)}


def surest(draft: str, found: Sequence[Translation], price: float = PRICE) -> str:
    """The draft, unless another wording is worth its changes."""
    scores = {one.text: one.log_prob * (one.tokens + 1) for one in found if one.ended and one.is_whole}
    if scores and draft not in scores:  # it can be no likelier than what the search left out
        is_full = len(found) == SEARCH.beam
        scores[draft] = min(scores.values()) if is_full else max(scores.values()) - (SEARCH.margin or 0)
    changes = {text: _changed_words(draft, text) for text in scores}
    near = [text for text in scores if changes[text] <= _MOST_WORDS]
    return max(near, key=lambda text: scores[text] - price * changes[text], default=draft)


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


def _changed_words(old: str, new: str) -> int:
    steps = SequenceMatcher(None, old.split(), new.split(), autojunk=False).get_opcodes()
    return sum(max(j - i, m - k) for step, i, j, k, m in steps if step != "equal")
