"""What the pipeline did to a file's cues."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Flag:
    """Why a subtitler should look at something."""

    kind: str  # a stable word for programs, such as "too-long", "risky" or "negation"
    reason: str  # a plain sentence for people


@dataclass(frozen=True)
class SentenceResult:
    cues: tuple[int, ...]  # positions in the file, from 0
    source: str
    full: str  # the unshortened wording: the plain translation, or the source itself
    text: str  # what was written
    budget_chars: int
    risk: float = 0.0  # the estimated chance that shortening harmed it
    dropped: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()


@dataclass(frozen=True)
class Fitted:
    texts: tuple[str, ...]  # the new `Cue.text` of every cue
    sentences: tuple[SentenceResult, ...]
    models: dict[str, str]  # role ("translator", "cutter") -> name, revision and precision
    chars_per_token: float | None = None  # of the translator on this file; gives budgets in tokens
