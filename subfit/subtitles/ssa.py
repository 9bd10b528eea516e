"""SubStation Alpha 4, the forerunner of ASS. It is read in the same way, and has its own header."""

from collections.abc import Sequence

from subfit.subtitles import ass
from subfit.subtitles.cue import Cue

NAME = "SSA"
BLANK = ass.BLANK
TAGS = {letter: ass.TAGS[letter] for letter in "ib"}

_HEADER = """\
[Script Info]
ScriptType: v4.00
PlayResX: 1920
PlayResY: 1080

[V4 Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, TertiaryColour, BackColour, Bold, Italic, \
BorderStyle, Outline, Shadow, Alignment, MarginL, MarginR, MarginV, AlphaLevel, Encoding
Style: Default,Arial,64,16777215,255,0,0,0,0,1,3,0,2,96,96,54,0,1
"""

parse = ass.parse


def compose(cues: Sequence[Cue], lang: str) -> str:
    return _HEADER + ass.events(cues, "Marked", "Marked=0")
