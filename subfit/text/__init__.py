"""Sentences, syntax, spreading over cues and line breaks."""
