"""What a run found and did. The terminal and the JSON file both show this."""

from dataclasses import dataclass
from pathlib import Path

from subfit.fitting.options import Options
from subfit.fitting.results import MENDED, Flag, SentenceResult
from subfit.subtitles.limits import Limit, Limits


@dataclass(frozen=True)
class Signature:
    """All that decides a result, apart from the input."""

    version: str
    command: str
    source_lang: str | None  # None: `check` could not tell
    target_lang: str | None
    limits: Limits
    options: Options | None  # None for `check`
    models: dict[str, str]
    counting: str
    profile: str | None
    source_limits: Limits  # what `before` is measured against: a profile's limits differ by language
    assumed_fps: float | None  # None if the user gave one, or no limit is in frames

    @property
    def input_lang(self) -> str | None:
        """A draft is already in the target language."""
        return self.target_lang if self.command == "postedit" else self.source_lang


@dataclass(frozen=True)
class Totals:
    cues: int
    within_all: int
    within: dict[Limit, int]  # for each limit in force
    mean_cps: float | None  # all characters over all the time in which text is shown
    worst_cps: float | None
    flesch: float | None  # None where the formula is not valid
    dale_chall: float | None


@dataclass(frozen=True)
class CueReport:
    number: int  # its position in the file, from 1
    label: str | None  # its SRT number or WebVTT identifier
    start_ms: int
    end_ms: int
    source: str
    text: str
    chars: float  # whole, unless some characters count half
    cps: float | None  # None: it has no time on screen
    budget_chars: int
    budget_tokens: int | None  # an estimate; None without a translation model
    broken: tuple[Limit, ...]
    risk: float  # the highest of its sentences
    flags: tuple[Flag, ...]
    source_number: int  # the position in the input of the cue that it is, or is a part of
    source_end_ms: int  # when that cue ended

    @property
    def meaning_at_risk(self) -> bool:
        doubts = (flag.kind for flag in self.flags if not flag.kind.startswith(MENDED))
        return any(kind not in (*self.broken, "too-long") for kind in doubts)

    @property
    def urgency(self) -> tuple[bool, float, float]:
        """Sorts meaning risks above overruns, and the worse of each above the milder."""
        return self.meaning_at_risk, self.risk * self.meaning_at_risk, self.chars - self.budget_chars


@dataclass(frozen=True)
class Report:
    input: Path
    output: Path | None  # None for `check`
    skipped: bool  # the output was up to date, so `sentences` is empty and flags lack their detail
    signature: Signature
    notes: tuple[str, ...]  # about the file as a whole, such as a guessed encoding
    before: Totals
    after: Totals | None  # None for `check`
    cues: tuple[CueReport, ...]
    sentences: tuple[SentenceResult, ...]

    @property
    def fits(self) -> bool:
        """Every cue is within every limit."""
        return not any(cue.broken for cue in self.cues)

    @property
    def flagged(self) -> list[CueReport]:
        """The cues to look at, the most urgent first."""
        return sorted((cue for cue in self.cues if cue.flags), key=lambda cue: cue.urgency, reverse=True)


@dataclass(frozen=True)
class Failure:
    """An output that could not be made, or a file that could not be checked."""

    input: Path
    error: Exception
    target_lang: str | None  # None unless one was asked for
