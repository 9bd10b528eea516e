"""What the pipeline did to a file's cues."""

import math
from dataclasses import dataclass, field

from subfit.subtitles.cue import Cue

MENDED = "mended-"  # opens the kind of a flag that reports a change, where others report a doubt


@dataclass(frozen=True)
class Flag:
    """Why a subtitler should look at something."""

    kind: str  # a stable word for programs, such as "too-long", "risky" or "negation"
    reason: str  # a plain sentence for people


@dataclass(frozen=True)
class SentenceResult:
    cues: tuple[int, ...]  # positions in the written file, from 0
    source: str
    full: str  # the unshortened wording: the plain translation, or the source itself
    text: str  # what was written
    budget_chars: int
    risk: float = 0.0  # the estimated chance that shortening harmed it
    dropped: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    # The time that its cues lack for `full`, in all and cue by cue. None if it lacks none, or none would do.
    extra_ms: int | None = None
    extra_ms_by_cue: tuple[int, ...] = ()
    original: str = ""  # for postedit, whose `source` is the mended draft: what that translates

    @property
    def is_whole_and_fits(self) -> bool:
        return self.text == self.full and all(flag.kind != "too-long" for flag in self.flags)


@dataclass(frozen=True)
class Fitted:
    texts: tuple[str, ...]  # the new `Cue.text` of every cue, after any splits
    sentences: tuple[SentenceResult, ...]
    models: dict[str, str]  # role ("translator", "cutter") -> name, revision and precision
    notes: tuple[str, ...] = field(default=(), kw_only=True)  # about the file as a whole
    chars_per_token: float | None = None  # of the translator on this file; gives budgets in tokens
    # By position in the input: the cue with its new end, or its parts. They still have the input's words.
    retimed: dict[int, list[Cue]] = field(default_factory=dict)


def seconds_more(extra_ms: int) -> str:
    """Rounded up, so that it is enough."""
    return f"{math.ceil(extra_ms / 100) / 10} s more"
