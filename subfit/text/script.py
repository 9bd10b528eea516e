"""Reads cues as sentences, and keeps all else aside so that it can be put back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Literal

from subfit.subtitles.cue import Cue
from subfit.text.frames import Frame, Stretch, build_frame
from subfit.text.labels import Labels
from subfit.text.rolling import Roll, unroll
from subfit.text.sentences import find_sentences
from subfit.text.shown import Shown, show
from subfit.text.turns import Speech, Word, find_speech
from subfit.text.usage import Usage
from subfit.text.wording import Wording


@dataclass(frozen=True)
class Piece:
    """`split_words(sentence.text)[start:end]` lie in this cue."""

    cue: int
    start: int
    end: int
    is_anchored: bool = False  # in its own language, no word may move to or from the cue before it


@dataclass(frozen=True)
class Sentence:
    text: str  # plain, on one line
    pieces: tuple[Piece, ...]
    kind: Literal["speech", "sound"] = "speech"  # a sound's text is what its brackets hold
    in_capitals: bool = False  # the file sets it in capitals; `text` is in sentence case
    has_marks: bool = False  # tags or labels stand among its words

    @property
    def cues(self) -> tuple[int, ...]:
        return tuple(piece.cue for piece in self.pieces)

    @property
    def needs_origins(self) -> bool:
        """Whether layout must know which source word each new word comes from."""
        return self.has_marks or len(self.pieces) > 1

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.text)


@dataclass(frozen=True)
class Script:
    lang: str
    cues: tuple[Cue, ...]
    sentences: tuple[Sentence, ...]  # by the cue they start in; there, speech comes before sounds
    frames: tuple[Frame, ...]  # one for each cue
    rolls: tuple[Roll, ...] = ()  # one for each cue, if they roll

    def has_time(self, sentence: Sentence) -> bool:
        """False if its cue does not end after it starts. That calls for other times, not for fewer words."""
        return self.cues[sentence.cues[0]].duration_ms > 0

    @property
    def rolling(self) -> bool:
        return bool(self.rolls)


def read_script(cues: Sequence[Cue], lang: str) -> Script:
    fresh, rolls = unroll(cues) or (list(cues), [])
    shown = [show(cue) for cue in fresh]
    texts = [each.plain for each in shown]
    usage = Usage(texts, lang)
    labels = Labels(texts, usage)
    speeches = [find_speech(each, index, labels) for index, each in enumerate(shown)]
    heard = [index for index, cue in enumerate(fresh) if cue.text or not rolls]
    starting: list[list[list[Word]]] = [[] for _ in cues]
    for words in find_sentences([shown[i] for i in heard], [speeches[i] for i in heard], usage):
        starting[words[0].cue].append(words)

    sentences: list[Sentence] = []
    stretches: list[list[Stretch]] = [[] for _ in cues]
    frames = []
    for index, (each, speech) in enumerate(zip(shown, speeches, strict=True)):
        for words in starting[index]:
            sentence = _speech_sentence(words, speech, texts, usage)
            for piece in sentence.pieces:
                stretches[piece.cue].append(
                    Stretch(len(sentences), piece.start, words[piece.start : piece.end])
                )
            sentences.append(sentence)
        build = _rolling_frame if rolls else build_frame
        frames.append(build(each, speech, stretches[index], len(sentences)))
        sentences += [_sound_sentence(each.plain[start:end], index, usage) for start, end in speech.sounds]
    for slot in (slot for frame in frames for slot in frame.slots if slot.has_inner_marks):
        sentences[slot.sentence] = replace(sentences[slot.sentence], has_marks=True)
    return Script(lang, tuple(cues), tuple(sentences), tuple(frames), tuple(rolls))


def _speech_sentence(words: Sequence[Word], first: Speech, texts: Sequence[str], usage: Usage) -> Sentence:
    """`first` is all that its first cue says, and `texts` is what each cue of the file shows."""
    pieces: list[Piece] = []
    for cue, group in groupby(word.cue for word in words):
        start = pieces[-1].end if pieces else 0
        # A word moved over a pause gives away what follows it.
        after_pause = bool(pieces) and texts[pieces[-1].cue].rstrip().endswith(("..", "…"))
        pieces.append(Piece(cue, start, start + len(list(group)), after_pause))
    spelled, joints = [word.text for word in words], [word.joint for word in words]
    text, in_capitals = _normal_text(spelled, joints, usage, [word.text for word in first.words])
    return Sentence(text, tuple(pieces), "speech", in_capitals)


def _sound_sentence(inside: str, cue: int, usage: Usage) -> Sentence:
    wording = Wording(inside)
    text, in_capitals = _normal_text(wording.words, wording.joints, usage)
    return Sentence(text, (Piece(cue, 0, len(wording.words)),), "sound", in_capitals)


def _normal_text(
    words: Sequence[str], joints: Sequence[str], usage: Usage, cue_words: Sequence[str] = ()
) -> tuple[str, bool]:
    in_capitals = usage.is_in_capitals(words, cue_words)
    cased = usage.sentence_case(words) if in_capitals else words
    return "".join(joint + word for joint, word in zip(joints, cased, strict=True)).lstrip(), in_capitals


def _rolling_frame(shown: Shown, speech: Speech, stretches: Sequence[Stretch], first_sound: int) -> Frame:
    """Speakers who shared a line go on sharing it."""
    plain = shown.plain
    starts = frozenset(at for at in speech.speaker_starts if plain[at - 1 : at] == "\n")
    frame = build_frame(shown, replace(speech, speaker_starts=starts), stretches, first_sound)
    return replace(frame, rolling_lines=plain.count("\n") + 1)
