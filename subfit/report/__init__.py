"""Per-cue results, totals and readability."""
