"""Faults in a sentence's form: its mood, length, language and ending."""

import itertools
import re

import regex

from subfit.fitting.checks.passage import Passage
from subfit.text.function_words import function_words

_QUESTION_MARK = re.compile("[?？؟]")
_CLOSERS = " \n\"'’”“»«)]」』"
_FULL_STOPS = tuple(".!?。！？؟")
_PAIRS = (("(", ")"), ("[", "]"), ("「", "」"), ("（", "）"))
_QUOTE = re.compile('["“”„«»]')
# About how many Latin letters one character of these scripts stands for, beyond the first.
_DENSE = ((regex.compile(r"\p{Han}"), 2.0), (regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Hangul}]"), 0.8))
_UNSPACED_LOOP = regex.compile(r"([\p{Han}\p{Hiragana}\p{Katakana}]{2,12}?)(?:\W?\1){2}")
_MARKER = regex.compile(r"\(\p{Lu}{2}\)|^[-–—*•]")
_MAX_LOOP_WORDS = 12
_MIN_SHARE, _SHORT_CHARS = 0.35, 20
_COPIED_SHARE = 0.75


def question_fault(source: Passage, result: Passage) -> str | None:
    if _asks(source) and _states(result):
        return "The question became a statement."
    if _asks(result) and _states(source):
        return "The statement became a question."
    return None


def _asks(passage: Passage) -> bool:
    """A statement with a tag ("..., right?") neither asks nor states."""
    mark = _QUESTION_MARK.search(passage.text.rstrip(_CLOSERS + "!")[-1:])
    return bool(mark) and not passage.find("tag")


def _states(passage: Passage) -> bool:
    return _is_finished(passage) and not _QUESTION_MARK.search(passage.text) and not passage.find("question")


def _is_finished(passage: Passage) -> bool:
    text = passage.text.rstrip(_CLOSERS)
    return text.endswith(_FULL_STOPS) and not text.endswith("..")


def loop_fault(source: Passage, result: Passage) -> str | None:
    phrase, times = _repetition(result)
    if phrase and times > _repetition(source)[1] + _echoes(source, result):
        return f'"{phrase}" is repeated, unlike in the source.'
    if _size(result) > (1.5 if source.lang == result.lang else 2) * _size(source) + 25:
        return "The text is far longer than the source."
    return None


def _echoes(source: Passage, result: Passage) -> bool:
    """Whether the source repeats words in a way that a translation may bring together."""
    return source.lang != result.lang and len(source.vocabulary) < len(source.words) - 1


def _repetition(passage: Passage) -> tuple[str, int]:
    """The phrase that comes most often in a row. A doubled word is often grammar: "nous nous"."""
    words, best = passage.words, ("", 1)
    if not passage.text.isascii() and (loop := _UNSPACED_LOOP.search(passage.text)):
        return loop[1], 3
    if len(set(itertools.pairwise(words))) >= len(words) - 1:
        return best
    for size in range(1, min(_MAX_LOOP_WORDS, len(words) // 2) + 1):
        run = 0
        for index in range(size, len(words)):
            run = run + 1 if words[index] == words[index - size] else 0
            if run > 1 and run // size + 1 > best[1]:
                best = " ".join(words[index - size + 1 : index + 1]), run // size + 1
    return best


def invention_fault(source: Passage, result: Passage) -> str | None:
    """Models that learned from parliamentary records put speakers' markers before short lines."""
    marker = _MARKER.search(result.text)
    return f'"{marker[0]}" is not in the source.' if marker and not _MARKER.search(source.text) else None


def omission_fault(source: Passage, result: Passage) -> str | None:
    if (
        source.lang != result.lang
        and _size(source) > _SHORT_CHARS
        and _size(result) < _MIN_SHARE * _size(source)
    ):
        return "The translation is far too short for the source."
    return None


def _size(passage: Passage) -> float:
    text = passage.text
    if max(text, default="") < "\u3000":
        return len(text)
    return len(text) + sum(extra * len(script.findall(text)) for script, extra in _DENSE)


def untranslated_fault(source: Passage, result: Passage) -> str | None:
    if source.lang == result.lang:
        return None
    plain = [t.text for t in result.tokens if t.text[0].isalpha() and not t.text[0].isupper()]
    copied = [word for word in plain if word.replace("’", "'") in source.vocabulary]
    whole = result.words == source.words and (len(result.words) > 1 or _size(result) > len(result.text) + 8)
    if copied and (whole or len(copied) >= max(3, _COPIED_SHARE * len(plain))):
        return f'"{" ".join(copied[:4])}" is not translated.'
    theirs, ours = function_words(source.lang).every, function_words(result.lang).every
    foreign = [word for word in plain if word in theirs and word not in ours]
    if ours and len(set(foreign)) >= 3 and len(foreign) > 2 * sum(word in ours for word in plain):
        return f'Words such as "{foreign[0]}" are still in the language of the source.'
    return None


def ending_fault(source: Passage, result: Passage) -> str | None:
    if not (source.words and result.words):
        return None
    last = result.words[-1]
    if source.lang == result.lang:
        cut = last != source.words[-1] and _leads_on(source, last, result)
    else:
        cut = _dangles(result) and _is_finished(source) and not _dangles(source)
    if cut or (result.keys[-1] in ",;" and _is_finished(source)):
        return f'It stops after "{last}".'
    return None


def _dangles(passage: Passage) -> bool:
    last = next(token for token in reversed(passage.tokens) if token.text[0].isalnum())
    if last.text[0].isupper():  # "vitamin A"
        return False
    listed = last.key in function_words(passage.lang).unfinished or passage.lexicon.find(
        "dangling", f" {last.key} "
    )
    return bool(listed) and not passage.find("stranded")


def _leads_on(source: Passage, last: str, result: Passage) -> bool:
    """Whether the result's last word needs more, given what follows it in the source."""
    lists = function_words(source.lang)
    if last not in lists.prepositions and not _dangles(result):
        return False
    following = [token for key, token in zip(source.keys, source.tokens[1:], strict=False) if key == last]
    if last in lists.prepositions and any(not token.is_word for token in following):
        return False
    objects = [t.key in lists.determiners or t.text[0].isupper() or t.text[0].isdigit() for t in following]
    return _dangles(result) or (bool(objects) and all(objects))


def bracket_fault(source: Passage, result: Passage) -> str | None:
    for opening, closing in _PAIRS:
        unpaired = result.text.count(opening) - result.text.count(closing)
        if unpaired and source.text.count(opening) == source.text.count(closing):
            return f'The bracket "{opening if unpaired > 0 else closing}" has no partner.'
    if len(_QUOTE.findall(result.text)) % 2 > len(_QUOTE.findall(source.text)) % 2:
        return "A quotation mark has no partner."
    return None
