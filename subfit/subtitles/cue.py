"""One subtitle: a text and its time on screen."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cue:
    start_ms: int
    end_ms: int
    text: str  # as the file spells it, tags and entities included; lines are joined by "\n"
    escaped: bool = False  # the format writes & < > as entities, as WebVTT does

    @property
    def duration_ms(self) -> int:
        return self.end_ms - self.start_ms
