"""The table of shorter wordings that ships with the cutter."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import regex

from subfit.fitting.cutter.inputs import LANGUAGES, phrase_key, phrases
from subfit.fitting.cutter.model import Rewording
from subfit.text.words import Token, tokenize
from subfit.training.judgements import Judged
from subfit.training.marks import Marked, changed_spans

_MARKED_PER_PHRASE = 2
# A short phrase's rewording mostly suits only its own sentence, unless it is usual or has been vetted.
_SPECIFIC_TOKENS = 4
_USUAL_SHARE = 0.34


def shorter_wordings(
    marked: Sequence[Marked],
    judged: Iterable[list[Judged]],
    lexicon: Iterable[list[str]],
    vetted: Iterable[list[str]],
) -> dict[str, dict[str, list[Rewording]]]:
    """By language and phrase: the lexicon's entries and the marked ones, less those that mostly did harm."""
    entries = _from_marks(marked, set(map(tuple, vetted)))
    for lang, phrase, shorter in lexicon:
        entries[lang, phrase_key(tokenize(phrase, lang))][shorter] = Rewording(shorter, 1, None)
    record = _record(judged)
    table: dict[str, dict[str, list[Rewording]]] = {lang: {} for lang in LANGUAGES}
    for (lang, phrase), options in entries.items():
        changes = {one: _change(tokenize(phrase, lang), tokenize(one.text, lang)) for one in options.values()}
        if sound := [one for one, change in changes.items() if record[lang, change] >= 0]:
            table[lang][phrase] = sound
    return table


def _from_marks(
    marked: Sequence[Marked], vetted: set[tuple[str, ...]]
) -> dict[tuple[str, str], dict[str, Rewording]]:
    levels: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for sentence in marked:
        for first, last, level, shorter in sentence.marks:
            if shorter:
                opens = not any(token.is_word for token in sentence.tokens[:first])
                if opens and not regex.match(r"I\b", shorter):
                    shorter = shorter[0].lower() + shorter[1:]
                levels[sentence.lang, phrase_key(sentence.tokens[first : last + 1])][shorter].append(level)
    found = ((sentence.lang, phrase) for sentence in marked for *_, phrase in phrases(sentence.tokens))
    seen = Counter(key for key in found if key in levels)
    entries: dict[tuple[str, str], dict[str, Rewording]] = defaultdict(dict)
    for key, times in seen.items():
        for shorter, some in sorted(levels[key].items(), key=lambda each: -len(each[1]))[:_MARKED_PER_PHRASE]:
            share = round(len(some) / (times + 2), 3)
            if share >= _USUAL_SHARE or len(key[1].split()) >= _SPECIFIC_TOKENS or (*key, shorter) in vetted:
                entries[key][shorter] = Rewording(shorter, round(sum(some) / len(some)), share)
    return entries


def _record(judged: Iterable[list[Judged]]) -> Counter[tuple[str, str | None]]:
    """For each rewording that was judged by itself: usable results less harmed ones."""
    record: Counter[tuple[str, str | None]] = Counter()
    for group in judged:
        for one in group:
            if change := _change(one.before, one.after):
                record[one.lang, change] += 1 if one.usable else -1
    return record


def _change(before: list[Token], after: list[Token]) -> str | None:
    match changed_spans(before, after):
        case [(first, last, _, shorter)] if shorter:
            return f"{phrase_key(before[first : last + 1])}|{shorter.lower()}"
    return None
