"""Puts mended words into the draft's cues. Tags and speaker marks stay, and fitting comes later."""

from collections.abc import Iterable, Mapping

from subfit.fitting.arrange import Choice, arrange
from subfit.subtitles.limits import MAX_CPS, Limits
from subfit.text.align import derived
from subfit.text.draft import Draft
from subfit.text.render import Renderer
from subfit.text.script import Script
from subfit.text.shown import Shown
from subfit.text.tags import Fill

_UNBOUNDED = Limits(MAX_CPS)


def reworded(script: Script, texts: Mapping[int, str]) -> dict[int, str]:
    """The cues that change when some sentences get new texts."""
    if not texts:
        return {}
    choices = [
        [Choice(derived(each.wording, texts[number]) if number in texts else each.wording)]
        for number, each in enumerate(script.sentences)
    ]
    laid_out = arrange(script, choices, _UNBOUNDED).texts
    return {at: text for at, text in enumerate(laid_out) if text != script.cues[at].text}


def rewrapped(script: Script, cues: Iterable[int]) -> dict[int, str]:
    """The same words, with new line breaks."""

    def draft(number: int) -> Draft:
        sentence = script.sentences[number]
        return Draft(sentence, sentence.wording, script.lang, is_translation=False)

    texts = {}
    for at in cues:
        frame = script.frames[at]
        renderer = Renderer(script.lang, {sound.sentence: draft(sound.sentence) for sound in frame.sounds})
        fills = [Fill(draft(slot.sentence), slot.start, slot.end) for slot in frame.slots]
        texts[at] = renderer.render(frame, fills, _UNBOUNDED)[0]
    return texts


def keeping(shown: Shown, *kept: range) -> str:
    """The cue's text with all of its tags, and only some characters of its plain text."""
    spellings = (each * any(at in some for some in kept) for at, each in enumerate(shown.spellings))
    raw = "".join("".join(shown.hidden.get(at, ())) + each for at, each in enumerate([*spellings, ""]))
    return shown.line_tags.wrap([line.strip() for line in raw.split("\n") if line.strip()])
