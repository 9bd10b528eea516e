"""Puts a sentence's new wording into its cues, with the pipeline's own search for splits and line breaks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from subfit.errors import SubfitError
from subfit.fitting.arrange import Choice, arrange
from subfit.review.owners import OwnedCue, Said
from subfit.subtitles.limits import Limits
from subfit.text.frames import Stretch, build_frame
from subfit.text.script import Piece, Script, Sentence
from subfit.text.turns import Word
from subfit.text.usage import upper
from subfit.text.wording import Wording, is_spaced, split_words, word_spans


def lay_out(
    said: Said, text: str, cues: Sequence[OwnedCue], limits: Limits, lang: str, rolls: bool
) -> dict[int, str]:
    """The new text of the sentence's cues, by position. The words of other sentences stay in their cues."""
    holding = {at: cue for at, cue in zip(said.cues, cues, strict=True) if _holds(cue, said.number)}
    script, own = _script(said.number, list(holding.values()), lang, rolls)
    if own is None:
        raise SubfitError("This sentence cannot be told apart in its cues; edit their text directly.")
    if script.sentences[own].text.isupper() and not said.text.isupper():
        text = upper(text, lang)
    choices = [
        [Choice(Wording(text) if at == own else each.wording)] for at, each in enumerate(script.sentences)
    ]
    return dict(zip(holding, arrange(script, choices, limits).texts, strict=True))


def wording_in(number: int, cues: Sequence[OwnedCue], lang: str) -> str:
    """What the cues hold of a sentence."""
    sounds = filter(None, (cue.sound_of(number) for cue in cues))
    return next(sounds, None) or _joined([cue.words_of(number) for cue in cues], lang)


def _holds(cue: OwnedCue, number: int) -> bool:
    return number in cue.owners or number in cue.sound_owners


def _script(number: int, cues: Sequence[OwnedCue], lang: str, rolls: bool) -> tuple[Script, int | None]:
    """The cues as a script, and the place in it of the sentence. All else is a sentence of one cue."""
    sentences: list[Sentence] = []
    frames, own = [], None
    for at, cue in enumerate(cues):
        stretches = []
        pairs = zip(cue.owners, cue.speech.words, strict=True)
        for owner, group in groupby(pairs, lambda pair: pair[0]):
            words = _regrouped([word for _, word in group])
            if owner == number and own is not None:
                if sentences[own].cues[-1] == at:  # another sentence stands in its middle
                    return Script(lang, (), (), ()), None
                start = sentences[own].pieces[-1].end
                piece = Piece(at, start, start + len(words))
                sentences[own] = replace(sentences[own], pieces=(*sentences[own].pieces, piece))
                stretches.append(Stretch(own, start, words))
                continue
            own = len(sentences) if owner == number else own
            text = wording_in(number, cues, lang) if owner == number else _joined([words], lang)
            stretches.append(Stretch(len(sentences), 0, words))
            sentences.append(Sentence(text, (Piece(at, 0, len(words)),)))
        frame = build_frame(cue.shown, cue.speech, stretches, len(sentences))
        frames.append(replace(frame, rolling_lines=cue.shown.plain.count("\n") + 1) if rolls else frame)
        for (start, end), owner in zip(cue.speech.sounds, cue.sound_owners, strict=True):
            own = len(sentences) if owner == number else own
            text = " ".join(cue.shown.plain[start:end].split())
            sentences.append(Sentence(text, (Piece(at, 0, len(split_words(text))),), "sound"))
    script = Script(lang, tuple(cue.shown.cue for cue in cues), tuple(sentences), tuple(frames))
    return script, own if all(map(_is_consistent, sentences)) else None


def _is_consistent(sentence: Sentence) -> bool:
    return len(sentence.wording.words) == sentence.pieces[-1].end


def _regrouped(words: Sequence[Word]) -> list[Word]:
    """As a wording parts them. The cue may have parted them otherwise, at a dash or a change of script."""
    text = _spelled(words)
    offsets = [at for word in words for char, at in zip(word.text, word.offsets, strict=True) if char != " "]
    remaining = iter(offsets)
    places = tuple(0 if char == " " else next(remaining) for char in text)
    return [
        Word(text[start:end], words[0].cue, places[start:end], " " * (text[start - 1 : start] == " "))
        for start, end in word_spans(text)
    ]


def _spelled(words: Sequence[Word]) -> str:
    return "".join((" " if word.starts_turn else word.joint) + word.text for word in words).lstrip()


def _joined(parts: Sequence[Sequence[Word]], lang: str) -> str:
    texts = (_spelled(words) for words in parts if words)
    return (" " if is_spaced(lang) else "").join(texts)
