"""How many characters each sentence may have."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from subfit.subtitles.limits import SPEEDS, Limits
from subfit.subtitles.markup import count_chars
from subfit.text.draft import Draft
from subfit.text.frames import Frame
from subfit.text.lines import SHORTEST_BROKEN_CHARS
from subfit.text.render import Renderer
from subfit.text.script import Script, Sentence
from subfit.text.wording import Wording, is_spaced

_SHORT_CHARS = 15  # a sentence this short has nothing to spare
_HARD_CUT = 0.5  # what is left of a sentence that is cut hard


@dataclass(frozen=True)
class Budget:
    """Characters of `Sentence.text`, counted on one line."""

    share_chars: int  # its fair share of its cues, pooled
    most_chars: int  # what it could have if its neighbours in shared cues were cut hard
    piece_chars: tuple[int, ...]  # its share of each of its cues, without the spaces that cue breaks save


@dataclass
class _Claim:
    """What a sentence asks of one cue, and what it gets."""

    weight: int  # its wanted characters there, in the source's proportions
    is_short: bool
    need: int = 0  # less than its weight if its other cues have room to spare
    cap: int = 0  # the most that its lines can hold
    share: int = 0
    most: int = 0


def budgets(script: Script, fulls: Sequence[str], limits: Limits, lang: str | None = None) -> list[Budget]:
    """A budget for each sentence, given its unshortened text. `lang` is that of a translation."""
    lang = lang or script.lang
    sentences = script.sentences
    wanted_chars = [count_chars(text) for text in fulls]
    saved = [_saved_by_cue_breaks(sentence, lang, script.lang) for sentence in sentences]
    wants = [max(wanted - spaces, 0) for wanted, spaces in zip(wanted_chars, saved, strict=True)]
    claims = [_claims(sentence, want) for sentence, want in zip(sentences, wants, strict=True)]
    by_cue: list[list[_Claim]] = [[] for _ in script.cues]
    keeps_length = [True] * len(script.cues)
    samples = [""] * len(script.cues)  # of what each cue will hold
    for sentence, text, wanted, own in zip(sentences, fulls, wanted_chars, claims, strict=True):
        for cue, claim in zip(sentence.cues, own, strict=True):
            if sentence.kind == "speech":
                by_cue[cue].append(claim)
            samples[cue] += f"{text} "
            keeps_length[cue] &= lang == script.lang and wanted == count_chars(sentence.text)

    sounds = {
        number: Draft(sentence, Wording(text if text.strip() else sentence.text), lang, is_translation=True)
        for number, (sentence, text) in enumerate(zip(sentences, fulls, strict=True))
        if sentence.kind == "sound"
    }
    renderer = Renderer(lang, sounds)
    rooms = [
        _room(frame, renderer.fixed_lines(frame), own, limits, is_spaced(lang), as_is, sample) if own else 0
        for frame, own, as_is, sample in zip(script.frames, by_cue, keeps_length, samples, strict=True)
    ]
    _share_out(sentences, wants, claims, by_cue, rooms)
    return [
        Budget(wanted, wanted, (wanted,))
        if sentence.kind == "sound"
        else Budget(
            sum(claim.share for claim in own) + spaces,
            sum(claim.most for claim in own) + spaces,
            tuple(claim.share for claim in own),
        )
        for sentence, wanted, own, spaces in zip(sentences, wanted_chars, claims, saved, strict=True)
    ]


def _saved_by_cue_breaks(sentence: Sentence, lang: str, source_lang: str) -> int:
    if lang == source_lang:
        return sum(len(sentence.wording.joints[piece.start]) for piece in sentence.pieces)
    return len(sentence.pieces) - 1 if is_spaced(lang) else 0


def _claims(sentence: Sentence, want: int) -> list[_Claim]:
    source = Draft(sentence, sentence.wording, "", is_translation=False)
    weights = _apportion(want, [source.chars(piece.start, piece.end) for piece in sentence.pieces])
    return [_Claim(max(weight, 1), is_short=want <= _SHORT_CHARS) for weight in weights]


def _room(
    frame: Frame,
    lines: list[tuple[int, int]],
    claims: list[_Claim],
    limits: Limits,
    spaced: bool,
    as_is: bool,
    sample: str,
) -> int:
    """The characters that the cue has for speech. Sets the cap of each claim on it."""
    limits = frame.own_limits(limits)
    fixed = sum(chars for _, chars in lines)
    spare_lines = max(limits.wrap_lines - len(lines), 0)
    max_chars = limits.max_chars(frame.cue.duration_ms, sample)
    saved = spare_lines if spaced and max_chars >= SHORTEST_BROKEN_CHARS else 0
    room = max_chars + saved - fixed
    broken = limits.broken(frame.cue)
    wanted = sum(claim.weight for claim in claims)
    if as_is and not broken:
        room = max(room, wanted)
    elif as_is and SPEEDS.issuperset(
        broken
    ):  # its words keep their own line breaks for as long as none is cut
        room = min(room, wanted - 1)
    room = max(room, 0)
    line_rooms = [chars for slots, chars in lines for _ in range(slots)]
    for claim, line_fixed in zip(claims, line_rooms, strict=False):
        claim.cap = room
        if limits.line_length and limits.max_lines:
            claim.cap = min(room, max(limits.line_chars(sample) * (1 + spare_lines) + saved - line_fixed, 0))
    return room


def _share_out(
    sentences: Sequence[Sentence],
    wants: Sequence[int],
    claims: Sequence[list[_Claim]],
    by_cue: Sequence[list[_Claim]],
    rooms: Sequence[int],
) -> None:
    speech = [each for each in zip(sentences, wants, claims, strict=True) if each[0].kind == "speech"]
    for sentence, want, own in speech:
        shared = [claim for cue, claim in zip(sentence.cues, own, strict=True) if len(by_cue[cue]) > 1]
        alone = [claim for cue, claim in zip(sentence.cues, own, strict=True) if len(by_cue[cue]) == 1]
        for claim in alone:
            claim.need = claim.cap
        lacking = max(want - sum(claim.cap for claim in alone), 0)
        for claim, need in zip(shared, _apportion(lacking, [claim.weight for claim in shared]), strict=True):
            claim.need = min(max(need, 1), claim.weight, claim.cap)
    slack = [_meet_needs(own, room) for own, room in zip(by_cue, rooms, strict=True)]
    for sentence, want, own in speech:  # slack goes first to a sentence that is short of room in other cues
        for cue, claim in zip(sentence.cues, own, strict=True):
            extra = min(max(want - sum(each.share for each in own), 0), slack[cue], claim.cap - claim.share)
            claim.share += extra
            slack[cue] -= extra
    for own, room, left in zip(by_cue, rooms, slack, strict=True):
        for claim, extra in zip(own, _apportion(left, [claim.weight for claim in own]), strict=True):
            claim.share = min(claim.share + extra, claim.cap)
        floors = [min(c.share, c.need if c.is_short else round(c.need * _HARD_CUT)) for c in own]
        free = room - sum(floors)
        for claim, floor in zip(own, floors, strict=True):
            claim.most = min(free + floor, claim.cap)


def _meet_needs(claims: Sequence[_Claim], room: int) -> int:
    """Serve short sentences first and the others in proportion, and return what is left."""
    short = [claim for claim in claims if claim.is_short]
    others = [claim for claim in claims if not claim.is_short]
    can_favour = sum(claim.need for claim in short) + len(others) <= room
    for group in (short, others) if can_favour else (claims,):
        needs = [claim.need for claim in group]
        for claim, share in zip(group, _apportion(min(room, sum(needs)), needs), strict=True):
            claim.share = share
            room -= share
    return room


def _apportion(total: int, weights: Sequence[int]) -> list[int]:
    """Whole parts of `total`, in proportion to `weights`."""
    whole = sum(weights) or 1
    marks = [total * running // whole for running in accumulate(weights, initial=0)]
    return [end - start for start, end in pairwise(marks)]
