"""What a viewer can read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    cps: float = 17
    line_length: int | None = None  # None: 42 guides wrapping and costs no words
    max_lines: int | None = None  # None: 2 guides wrapping and costs no words
