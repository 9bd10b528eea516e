"""Tells which sentence each word of a written cue belongs to.

A review works on the written cues, not on the source: they have the tags and breaks that the run chose,
and they are still there when the source was corrected, converted or split.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import Match, SequenceMatcher
from itertools import groupby

import regex

from subfit.subtitles.cue import Cue
from subfit.text.labels import Labels
from subfit.text.shown import Shown, show
from subfit.text.turns import Speech, Word, find_speech
from subfit.text.usage import SENTENCE_END

_WITHIN_DOTS = regex.compile(r"(?P<before>(?:\.{2,}|…+) ?)?(?:.*?\w.*?)(?P<after> ?(?:\.{2,}|…+))?")
_MARK_CHARS = 2  # a dash or an arrow, which may match something in a sentence by chance


@dataclass(frozen=True)
class Said:
    """A sentence as it stands now."""

    number: int
    text: str
    cues: tuple[int, ...]


@dataclass(frozen=True)
class OwnedCue:
    shown: Shown
    speech: Speech
    owners: tuple[int | None, ...]  # of each of `speech.words`; None if no sentence has it
    sound_owners: tuple[int | None, ...]  # of each of `speech.sounds`

    def words_of(self, number: int) -> list[Word]:
        return [word for word, owner in zip(self.speech.words, self.owners, strict=True) if owner == number]

    def sound_of(self, number: int) -> str | None:
        if number not in self.sound_owners:
            return None
        return _sound_text(self.shown, self.speech.sounds[self.sound_owners.index(number)])


def read_cue(cue: Cue, position: int, sentences: Sequence[Said], labels: Labels) -> OwnedCue:
    """`sentences` are those that run over the cue, in the report's order."""
    shown = show(cue)
    speech = find_speech(shown, position, labels)
    spoken = list(sentences)
    sounds = {span: _take_sound(spoken, _sound_text(shown, span)) for span in speech.sounds}
    taken = {at for (start, end), owner in sounds.items() if owner is not None for at in range(start, end)}
    speech = _with_own_marks(shown, speech, position, "".join(each.text for each in spoken), taken, labels)
    said = [(each.number, char) for each in spoken for char in each.text if not char.isspace()]
    owners = _enclosing(_matched(said, speech.words), len(speech.words))
    speech = _without_dots(speech, owners, position, spoken)
    return OwnedCue(shown, speech, owners, tuple(sounds.get(span) for span in speech.sounds))


def read_changed(old: OwnedCue, cue: Cue, position: int, said: Sequence[Said], labels: Labels) -> OwnedCue:
    """The cue after a person changed its text, which may now be any."""
    shown = show(cue)
    speech = find_speech(shown, position, labels)
    pairs = zip(old.speech.words, old.owners, strict=True)
    chars = [(owner, char) for word, owner in pairs for char in word.text if not char.isspace()]
    spoken = [each.number for each in said if each.number not in old.sound_owners]
    found = _with_new_words(_matched(chars, speech.words), speech.words, spoken)
    owners = _enclosing(found, len(speech.words))
    sound_owners = (*old.sound_owners, *[None] * len(speech.sounds))[: len(speech.sounds)]
    if len(speech.sounds) != len(old.sound_owners):
        known = {old.sound_of(owner): owner for owner in old.sound_owners if owner is not None}
        sound_owners = tuple(known.get(_sound_text(shown, span)) for span in speech.sounds)
    return OwnedCue(shown, _without_dots(speech, owners, position, said), owners, sound_owners)


def _sound_text(shown: Shown, span: tuple[int, int]) -> str:
    return " ".join(shown.plain[slice(*span)].split())


def _take_sound(spoken: list[Said], text: str) -> int | None:
    """Removes the sound from `spoken`. A cue's sounds come after its speech."""
    for each in reversed(spoken):
        if len(each.cues) == 1 and _key("".join(each.text.split())) == _key("".join(text.split())):
            spoken.remove(each)
            return each.number
    return None


def _with_own_marks(
    shown: Shown, speech: Speech, position: int, said: str, taken: set[int], labels: Labels
) -> Speech:
    """Brackets, a "Note:" or an emoji count as words where a sentence has them."""
    plain = shown.plain
    heard = {at for word in speech.words for at in word.offsets}
    offsets = [at for at, char in enumerate(plain) if not char.isspace() and at not in taken]
    masked = list(plain)
    for _, start, size in _blocks("".join(said.split()), "".join(plain[at] for at in offsets)):
        block = offsets[start : start + size]
        for is_heard, run in groupby(offsets, heard.__contains__):
            own = list(run)
            if not is_heard and set(own) <= set(block) and size > min(len(own), _MARK_CHARS):
                for at in own:
                    masked[at] = plain[at] if plain[at].isalnum() else "x"
    if "".join(masked) == plain:
        return speech
    speech = find_speech(replace(shown, plain="".join(masked)), position, labels)
    return replace(speech, words=tuple(_spelled(word, plain) for word in speech.words))


def _spelled(word: Word, plain: str) -> Word:
    chars = (char if char == " " else plain[at] for char, at in zip(word.text, word.offsets, strict=True))
    return replace(word, text="".join(chars))


def _matched(known: Sequence[tuple[int | None, str]], words: Sequence[Word]) -> dict[int, int | None]:
    """The owner of each word that is mostly found among the `known` characters, by its position."""
    chars = [(at, char) for at, word in enumerate(words) for char in word.text if not char.isspace()]
    votes: list[Counter[int | None]] = [Counter() for _ in words]
    for was, start, size in _blocks("".join(c for _, c in known), "".join(c for _, c in chars)):
        for step in range(size):
            votes[chars[start + step][0]][known[was + step][0]] += 1
    return {
        at: vote.most_common(1)[0][0]
        for at, (vote, word) in enumerate(zip(votes, words, strict=True))
        if 2 * vote.total() > sum(char not in " .…" for char in word.text) and vote
    }


def _enclosing(found: Mapping[int, int | None], count: int) -> tuple[int | None, ...]:
    """A sentence has all the words from its first to its last. A lone "42." or smiley is nobody's."""
    owners: list[int | None] = [None] * count
    for owner in dict.fromkeys(found.values()):
        own = [at for at in found if found[at] == owner]
        if owner is not None:
            owners[own[0] : own[-1] + 1] = [owner] * (own[-1] + 1 - own[0])
    return tuple(owners)


def _with_new_words(
    found: Mapping[int, int | None], words: Sequence[Word], order: Sequence[int]
) -> dict[int, int | None]:
    """A new word goes on with the sentence before it, unless that has ended and another is still to come."""
    owners: dict[int, int | None] = {}
    rank = 0
    for at, word in enumerate(words):
        if at in found or not order:
            owners[at] = owner = found.get(at)
            rank = order.index(owner) if owner in order else rank
            continue
        goes_on = any(later > at and owner == order[rank] for later, owner in found.items())
        if at and not goes_on and (word.starts_turn or SENTENCE_END.search(words[at - 1].text)):
            rank = min(rank + 1, len(order) - 1)
        owners[at] = order[rank]
    return owners


def _without_dots(
    speech: Speech, owners: Sequence[int | None], position: int, sentences: Sequence[Said]
) -> Speech:
    """The dots that carry a sentence from cue to cue belong to the cues."""
    words = list(speech.words)
    by_number = {each.number: each for each in sentences}
    for at in {0, len(words) - 1} if words else ():
        word, owner = words[at], owners[at]
        match = _WITHIN_DOTS.fullmatch(word.text)
        if match and owner is not None and _key(word.text) not in _key(by_number[owner].text):
            goes_on = at == len(words) - 1 and position != by_number[owner].cues[-1]
            start = len(match["before"] or "") if at == 0 else 0
            words[at] = word.part(start, len(word.text) - (len(match["after"] or "") if goes_on else 0))
    return replace(speech, words=tuple(words))


def _blocks(old: str, new: str) -> list[Match]:
    if (start := _key(old).find(_key(new))) >= 0:  # the usual case, and linear
        return [Match(start, 0, len(new))]
    return SequenceMatcher(None, _key(old), _key(new), autojunk=False).get_matching_blocks()


def _key(text: str) -> str:
    """Of the same length, without capitals, since a file may be set in them."""
    return "".join(char.lower()[0] for char in text)
