"""The chance that a shortened sentence is no longer usable."""

from subfit.fitting.cutter.model import Verdict


def cut_risk(verdict: Verdict, safe: float) -> float:
    """From the checker's verdict on the result, and the cutter's faith in the cuts."""
    return 0.5 * (verdict.broken + verdict.wrong) + 0.5 * (1 - safe)


def retranslation_risk(
    source_risk: float, verdict: Verdict | None, behind: float, kept_share: float
) -> float:
    harm = verdict.broken + verdict.wrong if verdict else 0.3
    return both(source_risk, 0.5 * harm + 0.3 * behind)


def both(risk: float, other: float) -> float:
    return 1 - (1 - risk) * (1 - other)
