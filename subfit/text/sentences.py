"""Groups a file's words into sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import regex
import sentencex

from subfit.subtitles.markup import count_chars
from subfit.text.breaks import guess_break_costs
from subfit.text.shown import Shown
from subfit.text.turns import Speech, Word
from subfit.text.usage import SENTENCE_END, Usage
from subfit.text.wording import core, has_letters, has_wide, split_words

MAX_SENTENCE_CHARS = 250
LONG_GAP_MS = 2500
_WIDE_CHAR_WEIGHT = 3  # a Chinese or Japanese character says about as much as three letters
_MAX_TAIL_WORDS = 3
_RUN_ON_WORDS = 26
_LEAST_CLAUSE_WORDS = 5

_LEADING_DOTS = regex.compile(r"(?:\.{2,}|…+) ?(?=.*[\p{L}\p{N}])")
_TRAILING_DOTS = regex.compile(r"(?r)(?<=[^.!?… ]) ?(?:\.{2,}|…+)$")
_COMMA = regex.compile(r"[,;、，；،؛]$")
_QUOTES = regex.compile(r"[\"“”„«»‹›()「」『』（）]")
_BREAKS_OFF = regex.compile(r"(?:[:：\"”»]|--|—)$")
_ONE_STOP = regex.compile(r"\w\.$")
_GERMAN_ENDING = regex.compile(r"e[mnrs]?$")
_PLACE = regex.compile(r"\\(?:an?\d+|pos\([^)]*\))")
_COLOUR = regex.compile(
    r"<font[^>]*color[^>]*>|(?<=^|\n)<(?:\w+:)?span [^>]*(?:color|\bstyle)=[^>]*>", regex.IGNORECASE
)
_VOICE = regex.compile(r"<v[ .\t][^>]*>")


def find_sentences(cues: Sequence[Shown], speeches: Sequence[Speech], usage: Usage) -> list[list[Word]]:
    """The sentences with letters in them, in order. `speeches[i]` is what `cues[i]` says."""
    sentences: list[list[Word]] = []
    for index, (shown, speech) in enumerate(zip(cues, speeches, strict=True)):
        may_continue = index > 0 and not speeches[index - 1].is_closed and _follows(cues[index - 1], shown)
        for position, word in enumerate(speech.words):
            is_free = not word.starts_turn and (position > 0 or may_continue)
            coming = speech.words[position : position + _MAX_TAIL_WORDS + 1]
            if is_free and _continues(sentences[-1], coming, usage):
                _extend(sentences[-1], word)
            else:
                sentences.append([_without_leading_dots(word) if position == 0 else word])
    times = {speech.words[0].cue: shown for shown, speech in zip(cues, speeches, strict=True) if speech.words}
    clauses = (part for sentence in sentences for part in _main_clauses(sentence, usage))
    bounded = (part for clause in clauses for part in _bounded(clause, times, usage.lang))
    return [sentence for sentence in bounded if any(has_letters(word.text) for word in sentence)]


def _follows(before: Shown, after: Shown) -> bool:
    """Whether the same person may be speaking on."""
    first, second = before.cue, after.cue
    voice = _VOICE.findall("".join(after.hidden.get(0, ())))[:1]
    return (
        first.start_ms < first.end_ms <= second.start_ms < second.end_ms
        and second.start_ms - first.end_ms <= LONG_GAP_MS
        and first.voice == second.voice
        and _PLACE.findall(first.text) == _PLACE.findall(second.text)
        and _COLOUR.findall(first.text)[-1:] == _COLOUR.findall(second.text)[:1]
        and (not voice or voice == _VOICE.findall(first.text)[-1:])
    )


def _continues(sentence: Sequence[Word], coming: Sequence[Word], usage: Usage) -> bool:
    last, word = sentence[-1], coming[0]
    in_new_cue = last.cue != word.cue
    if in_new_cue and (last.text.endswith(";") or not _can_be_joined(last, word)):
        return False
    if _TRAILING_DOTS.search(last.text):
        if in_new_cue and _LEADING_DOTS.match(word.text):
            return not _opens(word, usage)
        return core(word.text)[0].islower() or not (in_new_cue or core(word.text)[0].isupper())
    if SENTENCE_END.search(last.text):
        return not _stop_ends_sentence(sentence, word, usage)
    if in_new_cue and _LEADING_DOTS.match(word.text):
        return bool(_COMMA.search(last.text)) or _dangles(last, usage)
    if not word.starts_line or _dangles(last, usage):
        return True
    if _opens(word, usage):
        return False
    if in_new_cue:
        return _runs_on(sentence, coming, usage)
    return not (last.text.endswith(('"', "”")) and word.text.istitle() and not usage.is_name(word.text))


def _runs_on(sentence: Sequence[Word], coming: Sequence[Word], usage: Usage) -> bool:
    """Whether a cue continues the one before it, when neither a stop nor a telling capital says."""
    last, word = sentence[-1].text, core(coming[0].text)
    if word[0].islower() or _COMMA.search(last):
        return True
    if not any(has_letters(each.text) for each in coming) or not any(
        has_letters(w.text) for w in sentence[-4:]
    ):
        return False
    if _BREAKS_OFF.search(last):
        return False
    if word[0].isdigit() or last.lower() in usage.lists.leaners - usage.lists.finals:
        return True
    if not usage.omits_stops:
        return not _is_strange_capital(word, usage) or _completes(last, coming[0].text, usage)
    # Joining two sentences garbles both, while half a sentence is still translated well enough.
    is_name = usage.is_name(word) and not usage.is_pronoun_i(word)
    return is_name and (len(coming) <= _MAX_TAIL_WORDS or usage.lang == "de" or last.istitle())


def _is_strange_capital(word: str, usage: Usage) -> bool:
    """Whether the word has a capital that nothing in the file explains, so that it may start a sentence."""
    is_capitalised = word[0].isupper() and not word.isupper()
    return is_capitalised and not usage.is_name(word) and not usage.is_pronoun_i(word)


def _completes(last: str, word: str, usage: Usage) -> bool:
    """Whether a capitalised word is the name or the German noun that the word before it was leading to."""
    follows_adjective = usage.lang == "de" and bool(_GERMAN_ENDING.search(last))
    return last.islower() and (
        follows_adjective or last in usage.lists.prepositions or bool(_ONE_STOP.search(word))
    )


def _opens(word: Word, usage: Usage) -> bool:
    """Whether the word has a capital that only the start of a sentence explains."""
    text = core(word.text)
    return text[0].isupper() and text[1:] == text[1:].lower() and len(text) > 1 and usage.is_ordinary(text)


def _dangles(word: Word, usage: Usage) -> bool:
    """Whether the word calls for another after it."""
    return word.text.lower() in usage.lists.unfinished


def _stop_ends_sentence(sentence: Sequence[Word], word: Word, usage: Usage) -> bool:
    last, first = sentence[-1].text, core(word.text)
    if last.endswith(".") and core(last).lower() in usage.lists.titles:
        return False
    if first[0].islower() and _QUOTES.match(last[-1]):  # "Why?" she asked.
        return False
    is_abbreviation = last.endswith(".") and not last.endswith("..")
    if not is_abbreviation or _opens(word, usage) or usage.is_pronoun_i(first):
        return True
    in_capitals = last.isupper() and first.isupper()
    is_time = sentence[-2:][0].text[0].isdigit()
    if in_capitals and word.cue != sentence[-1].cue and (is_time or usage.is_ordinary(first)):
        return True  # in capitals, the end of the cue is the only sign
    if core(last).lower() in usage.lists.every:  # "No." and "I." are seldom abbreviations
        return not first[0].isdigit()
    # Without its quotes: sentencex would keep a whole quotation together, however long.
    before = _QUOTES.sub("", " ".join(each.text for each in sentence[-2:])).strip()
    found = sentencex.get_sentence_boundaries(usage.lang, f"{before} {first}")
    return any(boundary["start_index"] >= len(before) for boundary in found)


def _joint(last: str, first: str) -> str:
    return "" if has_wide(last[-1]) and has_wide(first[0]) else " "


def _can_be_joined(last: Word, word: Word) -> bool:
    """Joined text must come apart again at the same place."""
    pair = [_without_trailing_dots(last).text, _without_leading_dots(word).text]
    return split_words(_joint(*pair).join(pair)) == pair


def _extend(sentence: list[Word], word: Word) -> None:
    if word.cue != sentence[-1].cue:
        sentence[-1] = _without_trailing_dots(sentence[-1])
        word = _without_leading_dots(word)
        word = replace(word, joint=_joint(sentence[-1].text, word.text))
    sentence.append(word)


def _without_leading_dots(word: Word) -> Word:
    match = _LEADING_DOTS.match(word.text)
    return word.part(match.end(), len(word.text)) if match else word


def _without_trailing_dots(word: Word) -> Word:
    match = _TRAILING_DOTS.search(word.text)
    return word.part(0, match.start()) if match else word


def _main_clauses(words: list[Word], usage: Usage) -> Iterator[list[Word]]:
    """A run-on sentence, split where a cue opens with "and we" or the like. The parts translate better."""
    start = 0
    for at in range(1, len(words) - _LEAST_CLAUSE_WORDS + 1) if len(words) > _RUN_ON_WORDS else ():
        joint, subject = (word.text.lower().replace("’", "'") for word in words[at : at + 2])
        restarts = joint in usage.lists.coordinators and subject in usage.lists.subjects
        if restarts and words[at].cue != words[at - 1].cue and at - start >= _LEAST_CLAUSE_WORDS:
            yield words[start:at]
            start = at
    yield words[start:]


def _bounded(words: list[Word], cues: dict[int, Shown], lang: str) -> Iterator[list[Word]]:
    """The sentence in parts that a model reads in full."""
    weights = [
        count_chars(w.text) * (_WIDE_CHAR_WEIGHT if has_wide(w.text) else 1) + len(w.joint) for w in words
    ]
    ends = [0, *accumulate(weights)]
    start = 0
    if ends[-1] > MAX_SENTENCE_CHARS:
        costs = guess_break_costs([word.text for word in words], lang)
        pauses = [_pause_bonus(before, after, cues) for before, after in pairwise(words)]
    while ends[-1] - ends[start] > MAX_SENTENCE_CHARS and start + 1 < len(words):
        ideal = ends[start] + min((ends[-1] - ends[start]) / 2, 0.7 * MAX_SENTENCE_CHARS)
        reach = range(start + 2, min(len(words), start + MAX_SENTENCE_CHARS))
        within = [start + 1, *(at for at in reach if ends[at] - ends[start] <= MAX_SENTENCE_CHARS)]
        _, end = min(
            (costs[at - 1] - pauses[at - 1] + 4 * ((ends[at] - ideal) / MAX_SENTENCE_CHARS) ** 2, at)
            for at in within
        )
        yield words[start:end]
        start = end
    yield words[start:]


def _pause_bonus(before: Word, after: Word, cues: dict[int, Shown]) -> float:
    if before.cue == after.cue:
        return 0.0
    gap_ms = cues[after.cue].cue.start_ms - cues[before.cue].cue.end_ms
    return 0.3 + 0.3 * gap_ms / LONG_GAP_MS
