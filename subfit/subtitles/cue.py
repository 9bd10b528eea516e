"""One subtitle: a text and its time on screen."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cue:
    start_ms: int
    end_ms: int
    text: str  # as the file spells it, tags and entities included; lines are joined by "\n"
    escaped: bool = False  # the format writes & < > as entities, as WebVTT and TTML do
    braced: bool = False  # all that is in braces is markup and nothing else is, as in ASS
    voice: str = ""  # its speaker and style; no sentence runs from one voice into another
    is_fixed: bool = False  # its markup is tied to its very letters, as in karaoke, so its text must stay

    @property
    def duration_ms(self) -> int:
        return self.end_ms - self.start_ms
