"""What the audit found."""

from dataclasses import dataclass

from subfit.fitting.results import MENDED, Flag

_QUOTED_CHARS = 120


@dataclass(frozen=True)
class Finding:
    cue: int  # a position in the draft
    flag: Flag
    sentence: str = ""  # as it reads afterwards; tells the sentences of a cue apart


@dataclass(frozen=True)
class Fault:
    """What one check makes of a couple's draft."""

    flag: Flag
    mend: str | None = None  # the whole of that draft, put right; None leaves it to a person


def mended(kind: str, reason: str) -> Flag:
    return Flag(MENDED + kind, f"Mended: {reason}")


def quoted(text: str) -> str:
    words = " ".join(text.split())
    return f"“{words[:_QUOTED_CHARS]}{'...' * (len(words) > _QUOTED_CHARS)}”"
