"""Finds the speech in a cue, and leaves out what only frames it."""

from dataclasses import dataclass, replace
from itertools import pairwise

import regex

from subfit.text.labels import Labels
from subfit.text.shown import Shown
from subfit.text.usage import SENTENCE_END
from subfit.text.wording import has_letters, has_wide, word_spans

_SPACES = regex.compile(r"[^\S\n]*")
_DASH = regex.compile(r"[-‐–—－](?![-\d])(?=[^\S\n]*\S)")
_LATER_SPEAKER = regex.compile(r"(?<=\s)>>|(?<=[.!?…。！？] )[-‐–—](?= ?[^\s\d-])")
_ARROWS = regex.compile(r">>+")
_NOTES = regex.compile(r"[♪♫♬♩🎵🎶]+|^#(?= )|(?<= )#$", regex.MULTILINE)
_EMOJI = regex.compile(r"(?=[\p{Extended_Pictographic}\p{Regional_Indicator}])(?![©®™‼⁉↔])\X")
_BRACKETS = regex.compile(
    r"\[[^\[\]]{1,250}\]|\([^()]{1,250}\)|（[^（）]{1,250}）|【[^【】]{1,250}】|\*\*?[^*\n]{1,80}\*\*?"
)
_INSIDE = regex.compile(r"[^\s*](?:[^*]*[^\s*])?")
_LINE_END = regex.compile(r"[^\S\n]*(?:\n|$)")
_VOICE = regex.compile(r"<v[ .\t]")
_LOOK_BACK = 12  # characters: enough for a full stop behind closing quotes and spaces


@dataclass(frozen=True)
class Word:
    text: str
    cue: int
    offsets: tuple[int, ...]  # of each character of `text` in the cue's plain text
    joint: str  # what stands before it: " ", or "" inside Chinese and Japanese
    starts_line: bool = False
    starts_turn: bool = False  # it may not continue the sentence before it

    def part(self, start: int, end: int) -> "Word":
        return replace(self, text=self.text[start:end], offsets=self.offsets[start:end])


@dataclass(frozen=True)
class Speech:
    """What one cue says. Offsets are into its plain text."""

    words: tuple[Word, ...]
    sounds: tuple[tuple[int, int], ...]  # the text inside the brackets of each sound label
    speaker_starts: frozenset[int]
    openers: frozenset[int]  # the characters of dashes, arrows and names, and the spaces after them
    is_closed: bool  # the next cue may not continue it


def find_speech(shown: Shown, cue: int, labels: Labels) -> Speech:
    plain = shown.plain
    speakers, lifted = _speakers(plain, labels)
    openers = frozenset(lifted)
    voices = {at for at, tags in shown.hidden.items() if at and any(map(_VOICE.match, tags))}
    sounds = _lift_brackets(plain, lifted, labels)
    notes = set()
    for match in _NOTES.finditer(plain):
        if match.start() not in lifted:
            notes.add(match.start())
            lifted.update(range(*match.span()))
    for match in _EMOJI.finditer(plain):
        lifted.update(range(*match.span()))

    other_languages = second_languages(plain)
    starts = speakers | voices | other_languages
    cuts = starts | notes
    words: list[Word] = []
    for start, end in pairwise(sorted({0, len(plain), *cuts})):
        turn = _words(plain, [at for at in range(start, end) if at not in lifted], cue)
        if any(char.isalnum() for word in turn for char in word.text):
            words += [replace(turn[0], starts_turn=start in cuts), *turn[1:]]
    is_closed = not words or bool(other_languages) or max(cuts, default=-1) > words[-1].offsets[-1]
    return Speech(tuple(words), tuple(sounds), frozenset(starts), openers, is_closed)


def line_dashes(plain: str) -> list[tuple[int, int]]:
    """Where each dash that opens a line starts, and where the text after it does."""
    starts = (_skip_spaces(plain, at) for at in _line_starts(plain))
    return [(at, _skip_spaces(plain, at + 1)) for at in starts if _DASH.match(plain, at)]


def _line_starts(plain: str) -> list[int]:
    return [0, *(match.end() for match in regex.finditer("\n", plain))]


def _speakers(plain: str, labels: Labels) -> tuple[set[int], set[int]]:
    """Where speakers start, and the offsets of the marks that say so."""
    starts: set[int] = set()
    lifted: set[int] = set()
    has_dashes = bool(_DASH.match(plain.lstrip()))
    later = {m.start() for m in _LATER_SPEAKER.finditer(plain) if has_dashes or m[0] == ">>"}
    for place in sorted({*_line_starts(plain), *later}):
        start = end = _skip_spaces(plain, place)
        if start in lifted:
            continue
        if match := _ARROWS.match(plain, end) or _DASH.match(plain, end):
            after = _skip_spaces(plain, match.end())
            is_aside = not has_dashes and match[0][0] != ">" and plain[after : after + 1].islower()
            if not (is_aside and _in_mid_sentence(plain, start, lifted)):
                end = after
        if label_end := labels.end_of_label(plain, end):
            end = _skip_spaces(plain, label_end)
            if match := _DASH.match(plain, end):
                end = _skip_spaces(plain, match.end())
        if end > start:
            starts.add(start)
            lifted.update(range(start, end))
    return starts, lifted


def _lift_brackets(plain: str, lifted: set[int], labels: Labels) -> list[tuple[int, int]]:
    """Add sound labels and asides to `lifted`, and give the text inside each."""
    sounds = []
    for match in _BRACKETS.finditer(plain):
        start, end = match.span()
        inside = _INSIDE.search(plain, start + 1, end - 1)
        if not inside or not lifted.isdisjoint(range(start, end)):
            continue
        if _is_aside(plain, start, end, lifted) or (labels.is_sound(inside[0]) and inside[0].islower()):
            lifted.update(range(start, end))
            if has_letters(inside[0]):
                sounds.append(inside.span())
    return sounds


def _is_aside(plain: str, start: int, end: int, lifted: set[int]) -> bool:
    before = plain[start - 1 : start]
    if plain[start] in "[【":
        is_index = before.isalnum() and not has_wide(before) and plain[start + 1].isalnum()  # row[0]
        return not is_index
    is_whole_line = before in ("", "\n") and bool(_LINE_END.match(plain, end))
    runs_on = plain[end : end + 1] in tuple(",.;!?，。")
    return is_whole_line or not (runs_on or _in_mid_sentence(plain, start, lifted))


def _in_mid_sentence(plain: str, at: int, lifted: set[int]) -> bool:
    before = plain[max(0, at - _LOOK_BACK) : at]
    last = at - 1 - (len(before) - len(before.rstrip()))
    is_speech = bool(before.strip()) and last not in lifted and not _NOTES.match(plain[last])
    return is_speech and not SENTENCE_END.search(before.rstrip())


def second_languages(plain: str) -> set[int]:
    """Where a line in an alphabet and one in Chinese or Japanese meet, as in two-language subtitles."""
    lines = regex.finditer(r"\S[^\n]*", plain)
    return {
        second.start()
        for first, second in pairwise(lines)
        if has_wide(first[0]) != has_wide(second[0]) and has_letters(first[0]) and has_letters(second[0])
    }


def _words(plain: str, kept: list[int], cue: int) -> list[Word]:
    """The words that the characters at `kept` spell."""
    chars: list[str] = []
    offsets: list[int] = []
    for at in kept:
        if plain[at].isspace():
            continue
        if (
            offsets
            and at > offsets[-1] + 1
            and _needs_space(chars[-1], plain[offsets[-1] + 1 : at], plain[at])
        ):
            chars.append(" ")
            offsets.append(offsets[-1] + 1)
        chars.append(plain[at])
        offsets.append(at)
    text = "".join(chars)
    words: list[Word] = []
    for start, end in word_spans(text):
        gap = plain[words[-1].offsets[-1] : offsets[start]] if words else "\n"
        joint = " " if text[start - 1 : start] == " " else ""
        words.append(Word(text[start:end], cue, tuple(offsets[start:end]), joint, starts_line="\n" in gap))
    return words


def _needs_space(before: str, gap: str, after: str) -> bool:
    if has_wide(before) and has_wide(after):
        return gap.isspace() and "\n" not in gap
    return gap[-1].isspace() or after not in ",.;:!?…)"


def _skip_spaces(plain: str, at: int) -> int:
    match = _SPACES.match(plain, at)
    return match.end() if match else at
