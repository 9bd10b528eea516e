"""Cues, formats, markup and limits. Knows nothing of models."""
