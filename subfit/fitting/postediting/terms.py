"""Puts the glossary's term in where the draft has another word for it."""

from collections.abc import Iterator, Sequence

from subfit.fitting.checks.terms import term_faults
from subfit.fitting.postediting.comparison import Couple
from subfit.fitting.postediting.findings import Fault, mended, quoted
from subfit.fitting.postediting.meanings import closeness
from subfit.fitting.postediting.overlap import content, partners
from subfit.text.function_words import function_words
from subfit.text.glossary import Glossary, Term
from subfit.text.words import Token, tokenize

_TRANSLATES = 0.4  # the closeness of a term to the draft's word for it
_LITERAL = 0.6  # of its content words. Only such a draft loses little by a new translation


def missed_terms(glossary: Glossary, couple: Couple, text: str) -> list[Term]:
    """Not those that may have moved to a neighbouring sentence."""
    terms = [term for term in glossary.terms_in(couple.source) if not term.is_in(text)]
    return [term for term in terms if couple.is_exact or not term.is_in(couple.draft_around)]


def check_terms(
    glossary: Glossary, lang: str, couple: Couple, text: str, translations: Sequence[str]
) -> Fault | None:
    if not (missed := missed_terms(glossary, couple, text)):
        return None
    for term in missed if couple.is_related else ():
        for mend in _with_term(text, term, _stand_ins(couple, term), translations, lang):
            if mend.count("\n") == text.count("\n") and set(missed_terms(glossary, couple, mend)) < set(
                missed
            ):
                reason = f"the glossary asks for {quoted(term.wanted)}. It read {quoted(text)}"
                return Fault(mended("glossary", reason), mend)
    return Fault(term_faults(missed, text)[0])


def _stand_ins(couple: Couple, term: Term) -> set[str]:
    """The draft's words for the term. It has none if it leaves the thing out."""
    spelt = term.spelt.lower().split()
    close = closeness(couple.draft_words, couple.source_words)  # [draft, source]
    return {
        word.text.lower().replace("’", "'").rpartition("'")[2]
        for at, (word, row) in enumerate(zip(couple.draft_words, close, strict=True))
        if couple.source_words[best := int(row.argmax())].text.lower() in spelt
        if close[:, best].argmax() == at and row[best] >= _TRANSLATES
    }


def _with_term(
    text: str, term: Term, stand_ins: set[str], translations: Sequence[str], lang: str
) -> Iterator[str]:
    """A new translation shows the term's ending and article. It replaces the draft only as a last resort."""
    old = tokenize(text, lang)
    places = [at for at, token in enumerate(old) if token.key in stand_ins]
    if not places:
        return
    for new in translations if places[-1] - places[0] < len(term.spelt.split()) else ():
        if mend := _swapped(text, old, range(places[0], places[-1] + 1), new, term, lang):
            yield mend
    kept = content([token for token in old if token.key not in stand_ins], lang)
    for new in translations:
        if len(kept & content(tokenize(new, lang), lang)) >= _LITERAL * len(kept):
            yield new


def _swapped(text: str, old: Sequence[Token], gone: range, new: str, term: Term, lang: str) -> str | None:
    """From the last word before it that both share, so that article and adjectives agree with the term."""
    tokens = tokenize(new, lang)
    size = len(tokenize(term.wanted, lang))
    ends = (at + size for at in range(len(tokens) - size + 1))
    end = next((at for at in ends if term.is_in(new[tokens[at - size].start : tokens[at - 1].end])), None)
    if end is None:
        return None
    same, articles = partners(tokens, old), function_words(lang).determiners
    start, first = end - size, gone.start
    while start and first and tokens[start - 1].key != old[first - 1].key:
        are_articles = {tokens[start - 1].key, old[first - 1].key} <= articles
        if not are_articles and same.get(start - 1) != first - 1:
            return None
        start, first = start - 1, first - 1
        if are_articles:
            break
    if bool(start) != bool(first):
        return None
    return (
        text[: old[first].start] + new[tokens[start].start : tokens[end - 1].end] + text[old[gone[-1]].end :]
    )
