"""Puts a lost negation back, where the draft says the opposite of its source."""

from collections.abc import Iterator, Sequence

from subfit.fitting.checks.markers import negation_fault
from subfit.fitting.checks.passage import Passage
from subfit.fitting.postediting.comparison import Comparison, Couple
from subfit.fitting.postediting.findings import Fault, mended, quoted
from subfit.fitting.postediting.overlap import clause, content
from subfit.fitting.postediting.polarity import affirmed, listed, negated, negation_places, negations
from subfit.fitting.postediting.second_opinion import Scorer
from subfit.fitting.results import Flag
from subfit.text.words import tokenize

_SAME_CLAUSE = 0.66  # share of content words in common
_MOST_TOKENS = 60  # each is a place to try
# In log probability. How much better the draft must translate the source without its negation:
_OPPOSED_IF_LITERAL, _OPPOSED_IF_FREE = 1.0, 4.0
_AWKWARD = 2.5  # how much worse than that the mended draft may translate the source itself
_FAR_FETCHED = -4.0  # for each word. Below this the model makes no sense of the draft


def lost_negation(both: Comparison, couple: Couple, text: str) -> str | None:
    """The reason, unless the negation may have moved to a neighbouring sentence."""
    source, draft = both.passages(couple.source, text)
    if not couple.is_related or len(negations(source)) <= len(negations(draft)):
        return None
    around = both.passages(couple.source_around, couple.draft_around)
    has_moved = not couple.is_exact and len(negations(around[1])) > len(negations(around[0]))
    return None if has_moved else negation_fault(source, draft)


def check_negation(
    both: Comparison, couple: Couple, text: str, translations: Sequence[str], score: Scorer
) -> Fault | None:
    if not (reason := lost_negation(both, couple, text)):
        return None
    source, draft = both.passages(couple.source, text)
    news = [Passage(new, draft.lang) for new in translations]
    for mend in _mends(source, draft, news, score) if news and not _is_bounded(source) else ():
        if mend.count("\n") == text.count("\n") and not negation_fault(source, Passage(mend, draft.lang)):
            return Fault(mended("negation", f"the draft had lost a negation: {quoted(text)}"), mend)
    return Fault(Flag("negation", reason))


def _is_bounded(source: Passage) -> bool:
    keys = {token.key for at in negation_places(source) for token in clause(source.tokens, at)}
    return not keys.isdisjoint(listed("bounds", source.lang))


def _mends(source: Passage, draft: Passage, news: Sequence[Passage], score: Scorer) -> Iterator[str]:
    """ "I hate it" must not get the "not" of "I do not like it": it is no translation of "I do like it"."""
    if len(draft.tokens) > _MOST_TOKENS:
        return
    literal = content(tokenize(" ".join(one.text for one in (source, *news)), draft.lang), draft.lang)
    given, *others = score([(text, draft.text) for text in (source.text, *affirmed(source))])
    opposite, is_literal = max(others, default=given), content(draft.tokens, draft.lang) <= literal
    is_asked = "?" in source.text  # "Can't we go?" is as good as "Can we go?"
    is_plain = not is_asked and opposite > _FAR_FETCHED * len(draft.words)
    if opposite - given > (_OPPOSED_IF_LITERAL if is_literal else _OPPOSED_IF_FREE) and (
        is_literal or is_plain
    ):
        texts = list(negated(draft, [word for new in news for word in negations(new)]))
        scored = zip(score([(source.text, text) for text in texts]), texts, strict=True)
        yield from (text for value, text in sorted(scored, reverse=True)[:1] if value > opposite - _AWKWARD)
        yield from filter(None, (_with_clause(draft, new, literal) for new in news))


def _with_clause(draft: Passage, new: Passage, literal: set[str]) -> str | None:
    """The new translation's negated clause, in place of the draft's one that has the same words."""
    places = negation_places(new)
    theirs = clause(new.tokens, places[0]) if places else []
    wanted = content([token for token in theirs if token.key not in negations(new)], new.lang)
    for at, token in enumerate(draft.tokens):
        if token.key[:1].isalnum() and (own := clause(draft.tokens, at))[0] is token:
            had = content(own, draft.lang)
            if had and had <= literal and len(had & wanted) >= _SAME_CLAUSE * len(had | wanted):
                words = new.text[theirs[0].start : theirs[-1].end]
                is_like = bool(token.start) == bool(theirs[0].start) or token.text == theirs[0].text
                return draft.text[: token.start] + words + draft.text[own[-1].end :] if is_like else None
    return None
