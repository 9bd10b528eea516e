"""Lines that the draft leaves empty, leaves in the source's language, or leaves out."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from subfit.fitting.postediting.comparison import Comparison, Side
from subfit.fitting.postediting.cue_texts import reworded
from subfit.fitting.postediting.findings import Finding, mended, quoted
from subfit.fitting.postediting.meanings import UNRELATED, Word, coverage
from subfit.fitting.postediting.second_opinion import SecondOpinion
from subfit.fitting.results import Flag
from subfit.subtitles.markup import escape
from subfit.subtitles.ttml_clock import clock_time
from subfit.text.function_words import function_words
from subfit.text.script import Piece, Sentence
from subfit.text.wording import core, has_letters, is_spaced

_LEAST_OMITTED_WORDS = 3  # subtitlers leave out "Oh, well" on purpose
_SAID_ELSEWHERE = 0.5
_TITLE_CAPITALS = 4
_MOST_KEPT = 0.5  # of a line's words, names aside


class Copy(NamedTuple):
    """Words of a sentence of the draft that are the source's own."""

    sentence: int
    pieces: list[Piece]
    text: str


def mend_gaps(both: Comparison, opinion: SecondOpinion) -> tuple[Comparison, list[Finding]]:
    """An empty cue gets the source's words first, and is then mended like any untranslated one."""
    empty = dict(_fillings(both))
    filled = {at: text for at, text in empty.items() if not _is_said_nearby(both, at)}
    findings = [
        Finding(
            at, Flag("shifted", f"The cue for {quoted(text)} is empty; its neighbour seems to have that.")
        )
        for at, text in empty.items()
        if at not in filled
    ]
    trial = both.with_texts(filled)
    copies = _copies(trial, frozenset(filled))
    found = _translations(copies, opinion, both.draft)
    failed = {piece.cue for copy in copies if copy.text not in found for piece in copy.pieces}
    texts: dict[int, str] = {}
    for copy in reversed(copies):
        cues = {piece.cue for piece in copy.pieces}
        kind, fault = "untranslated", f"{quoted(copy.text)} was not translated."
        if cues & filled.keys():
            kind, fault = "missing", f"the cue for {quoted(copy.text)} was empty."
        if copy.text not in found or cues & failed & filled.keys():
            findings.append(Finding(min(cues), Flag(kind, fault[0].upper() + fault[1:])))
        elif (new := found[copy.text]) != copy.text or kind == "missing":
            sentence = trial.draft.script.sentences[copy.sentence]
            texts[copy.sentence] = _replaced(sentence, texts.get(copy.sentence, sentence.text), copy, new)
            findings.append(Finding(min(cues), mended(kind, f"{fault} It is translated anew."), new))
    emptied = {at: both.draft.cues[at].text for at in failed & filled.keys()}
    return trial.with_texts(reworded(trial.draft.script, texts) | emptied), findings[::-1]


def _translations(copies: Sequence[Copy], opinion: SecondOpinion, draft: Side) -> dict[str, str]:
    """A title or a line of code comes back half translated, which is no mend."""
    small = {word.text for words in draft.words for word in words if word.text.islower()}
    found = {}
    for text, some in opinion.translations([copy.text for copy in copies]).items():
        keys = {core(word) for word in text.split()}
        keys -= draft.names if sum(key.istitle() for key in keys) < _TITLE_CAPITALS else set()
        for new in some:
            kept = keys & {core(word) for word in new.split()}
            if new == text or len(kept) <= _MOST_KEPT * len(keys):
                goes_on = text[0].islower() and core(new.split()[0]).lower() in small
                found[text] = new[0].lower() + new[1:] if goes_on else new
                break
    return found


def _fillings(both: Comparison) -> Iterator[tuple[int, str]]:
    source, draft = both.source, both.draft
    for at, cue in enumerate(draft.cues):
        if cue.text.strip() or draft.script.rolling or not both.is_in_step(at):
            continue
        is_speech = any(source.script.frames[other].slots for other in both.opposite[at])
        if is_speech:
            yield at, escape("\n".join(source.shown[other].plain for other in both.opposite[at]), cue)


def _is_said_nearby(both: Comparison, at: int) -> bool:
    """Whether a neighbouring cue has the words, and has them for no other reason."""
    said, near = both.said_in(at), [n for n in (at - 1, at + 1) if 0 <= n < len(both.draft.cues)]
    given = coverage(said, both.draft.words_in(near))
    return given >= _SAID_ELSEWHERE and given > coverage(said, [w for n in near for w in both.said_in(n)])


def _copies(both: Comparison, filled: frozenset[int]) -> list[Copy]:
    """Names, code and loan words stay the same in a translation, so a copy needs more than those."""
    sentences = both.draft.script.sentences
    same = {
        (number, piece): piece.cue in filled or _stands_in(_keys(sentence, [piece]), both.said_in(piece.cue))
        for number, sentence in enumerate(sentences)
        for piece in sentence.pieces
    }
    own = {key for (n, piece), is_same in same.items() if not is_same for key in _keys(sentences[n], [piece])}
    foreign = _ordinary_words(both.source) - own
    telling = function_words(both.source.lang).every - function_words(both.draft.lang).every
    copies = []
    for (number, is_same), slots in groupby(same, lambda slot: (slot[0], same[slot])):
        pieces = [piece for _, piece in slots]
        keys, text = _keys(sentences[number], pieces), _text(sentences[number], pieces)
        is_whole = len(pieces) == len(sentences[number].pieces)
        evidence = sum((key in foreign) + (key in telling) for key in set(keys))
        is_filled = any(piece.cue in filled for piece in pieces)
        if is_same and has_letters(text) and (is_filled or evidence >= (2 if is_whole else 3)):
            copies.append(Copy(number, pieces, text))
    return copies


def _ordinary_words(side: Side) -> set[str]:
    texts = (word.text for words in side.words for word in words if not word.is_name)
    return {text.lower() for text in texts if text.replace("'", "").isalpha() and text not in side.names}


def _keys(sentence: Sentence, pieces: Sequence[Piece]) -> list[str]:
    return [core(word).lower() for word in sentence.wording.words[pieces[0].start : pieces[-1].end]]


def _text(sentence: Sentence, pieces: Sequence[Piece]) -> str:
    wording = sentence.wording
    places = range(pieces[0].start, pieces[-1].end)
    return "".join(wording.joints[at] + wording.words[at] for at in places).lstrip()


def _stands_in(keys: Sequence[str], said: Sequence[Word]) -> bool:
    spoken = " ".join(key for key in keys if key[0].isalnum())
    return f" {spoken} " in f" {' '.join(word.text.lower() for word in said)} "


def _replaced(sentence: Sentence, text: str, copy: Copy, new: str) -> str:
    """`text` is the sentence's, with only later words changed."""
    start = len(_text(sentence, [Piece(0, 0, copy.pieces[-1].end)])) - len(copy.text)
    return text[:start] + new + text[start + len(copy.text) :]


def omissions(both: Comparison) -> Iterator[Finding]:
    """Sentences of the source that nothing in the draft says. Only a person can tell if that was meant."""
    source, draft = both.source, both.draft
    least = _LEAST_OMITTED_WORDS * (1 if is_spaced(source.lang) else 2)
    for sentence in source.script.sentences:
        for piece in sentence.pieces if sentence.kind == "speech" else ():
            cue, keys = source.cues[piece.cue], set(_keys(sentence, [piece]))
            said = [word for word in source.words[piece.cue] if word.text.lower() in keys]
            shown = draft.during(cue)
            if len(said) < least or (shown and not draft.words_in(shown)):
                continue
            nearest = min(draft.near(cue), key=lambda at: abs(draft.cues[at].start_ms - cue.start_ms))
            given = coverage(said, draft.words_in([*shown, nearest - 1, nearest, nearest + 1]))
            if given < (UNRELATED if shown else _SAID_ELSEWHERE):
                what = "Nothing here seems to say" if shown else "The draft has no cue for"
                reason = f"{what} {quoted(_text(sentence, [piece]))}, at {clock_time(cue.start_ms)}."
                yield Finding(nearest, Flag("missing", reason))
