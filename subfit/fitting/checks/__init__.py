"""Rules that catch what a shortened or translated sentence must never lose."""

from subfit.fitting.checks.facts import Facts

__all__ = ["Facts"]
