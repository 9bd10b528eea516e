"""Puts the glossary's term in where the draft has another word for it."""

from collections.abc import Iterator, Sequence
from itertools import product

import regex

from subfit.engine.editing import changed_words
from subfit.fitting.checks.passage import Passage
from subfit.fitting.checks.terms import term_faults
from subfit.fitting.postediting.comparison import Couple
from subfit.fitting.postediting.findings import Fault, mended, quoted
from subfit.fitting.postediting.meanings import Word, closeness
from subfit.fitting.postediting.overlap import content, partners
from subfit.fitting.postediting.polarity import negations
from subfit.fitting.postediting.second_opinion import Scorer
from subfit.text.function_words import function_words
from subfit.text.glossary import Glossary, Term
from subfit.text.words import Token, tokenize

_TRANSLATES = 0.4  # the closeness of a term to the draft's word for it
_MAY_TRANSLATE = 0.25  # the same, where a model agrees
_WORDS_TRIED = 3
_OPENS_FROM_LETTERS = 4
_LONG_NAME = regex.compile(r"\p{Lu}\w+(?: \p{Lu}\w+)+")
_GAIN = 1.0  # in log probability: how much likelier the term must make the draft
_PER_WORD = 2.0  # and how much for each word that changes
_LITERAL = 0.6  # of its content words. Only such a draft loses little by a new translation


def missed_terms(glossary: Glossary, couple: Couple, text: str) -> list[Term]:
    """Not those that may have moved to a neighbouring sentence, whose own source does not ask for them."""
    names = [name for name in _LONG_NAME.findall(couple.source) if name in text]
    terms = [
        term
        for term in glossary.terms_in(couple.source)
        if not (term.is_in(text) or _opens_a_word(term, text) or _is_in_a_name(glossary, term, names))
    ]
    sources, drafts = couple.source_around.split("\n"), couple.draft_around.split("\n")
    asked = [wanted for line in sources for wanted in {term.wanted for term in glossary.terms_in(line)}]
    return [
        term for term in terms if couple.is_exact or sum(map(term.is_in, drafts)) <= asked.count(term.wanted)
    ]


def _opens_a_word(term: Term, text: str) -> bool:
    """A compound, or a form with a rare ending. The translator has then used the term."""
    opening = rf"\b{regex.escape(term.wanted)}"
    return len(term.wanted) >= _OPENS_FROM_LETTERS and bool(regex.search(opening, text, regex.IGNORECASE))


def _is_in_a_name(glossary: Glossary, term: Term, names: Sequence[str]) -> bool:
    """A common noun, such as "box", in a name that the draft keeps."""
    is_common = bool(glossary.terms_in(term.spelt.lower()))
    return is_common and any(term.spelt in name.split() for name in names)


def check_terms(
    glossary: Glossary, lang: str, couple: Couple, text: str, translations: Sequence[str], score: Scorer
) -> Fault | None:
    if not (missed := missed_terms(glossary, couple, text)):
        return None
    for term in missed if couple.is_related else ():
        for mend in _with_term(couple, text, term, translations, lang, score):
            left = missed_terms(glossary, couple, mend)
            if _is_like(mend, text, lang) and set(left) < set(missed):
                reason = f"the glossary asks for {quoted(term.wanted)}. It read {quoted(text)}"
                return Fault(
                    mended("glossary", reason), mend[0].upper() + mend[1:] if text[0].isupper() else mend
                )
    return Fault(term_faults(missed, text)[0])


def _is_like(mend: str, text: str, lang: str) -> bool:
    """It has as many sentences and negations."""
    old, new = ((each.count("\n"), len(negations(Passage(each, lang)))) for each in (text, mend))
    return old == new


def _with_term(
    couple: Couple, text: str, term: Term, translations: Sequence[str], lang: str, score: Scorer
) -> Iterator[str]:
    """A new translation shows the term's ending and article. It replaces the draft only as a last resort."""
    old, stand_ins = tokenize(text, lang), _stand_ins(couple, term)
    places = [at for at, token in enumerate(old) if token.key in stand_ins]
    for new in translations if places and places[-1] - places[0] < len(term.spelt.split()) else ():
        if mend := _swapped(text, old, range(places[0], places[-1] + 1), new, term, lang):
            yield mend
    if translations and (tries := list(_tries(couple, text, term, translations, lang))):
        source = couple.source.replace(term.spelt, term.wanted)  # which a model copies
        given, *found = score([(source, each) for each in (text, *tries)])
        values = [v - _PER_WORD * changed_words(text, each) for v, each in zip(found, tries, strict=True)]
        if max(values) > given + _GAIN:
            yield tries[values.index(max(values))]
    kept = content([token for token in old if token.key not in stand_ins], lang)
    for new in translations if places else ():
        if len(kept & content(tokenize(new, lang), lang)) >= _LITERAL * len(kept):
            yield new


def _stand_ins(couple: Couple, term: Term) -> set[str]:
    """The draft's words for the term. It has none if it leaves the thing out."""
    close = closeness(couple.draft_words, couple.source_words)  # [draft, source]
    return {
        word.text.lower().replace("’", "'").rpartition("'")[2]
        for at, (word, row) in enumerate(zip(couple.draft_words, close, strict=True))
        if _is_part(couple.source_words[best := int(row.argmax())], term)
        if close[:, best].argmax() == at and row[best] >= _TRANSLATES
    }


def _is_part(word: Word, term: Term) -> bool:
    return word.text.lower().replace("’", "'").removesuffix("'s") in term.spelt.lower().split()


def _tries(couple: Couple, text: str, term: Term, translations: Sequence[str], lang: str) -> Iterator[str]:
    """The term in place of each word that is like it, with each article. Not after an adjective."""
    old, lists = tokenize(text, lang), function_words(lang)
    asked = [word for word in couple.source_words if _is_part(word, term)]
    if not asked or " " in term.spelt:
        return
    close = sorted(
        zip(-closeness(couple.draft_words, asked).max(1), range(len(couple.draft_words)), strict=True)
    )
    alike = [couple.draft_words[at].text for minus, at in close if -minus >= _MAY_TRANSLATE]
    keys = [key for word in alike if (key := tokenize(word, lang)[-1].key) not in lists.every][:_WORDS_TRIED]
    found = (token.text for new in translations for token in tokenize(new, lang) if term.is_in(token.text))
    forms = dict.fromkeys([term.wanted, *(form for form in found if form.startswith(term.wanted[:3]))])
    for (at, token), form in product(enumerate(old), forms):
        before = old[at - 1] if at else None
        if token.key not in keys or (before and before.is_word and before.key not in lists.every):
            continue
        word = "".join(token.text.rpartition("-")[:2]) + form + text[token.end :]
        if not before or before.key not in lists.determiners:
            yield text[: token.start] + word
            continue
        for article in sorted(each for each in lists.determiners if each[0] == before.key[0]):
            gap = "" if article.endswith("'") else " "
            yield text[: before.start] + before.text[0] + article[1:] + gap + word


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
