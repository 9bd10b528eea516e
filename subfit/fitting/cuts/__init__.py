"""Shorter versions of one sentence: which cuts there are, and which to make together."""
