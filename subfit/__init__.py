"""Subtitles that can be read in their time on screen."""
