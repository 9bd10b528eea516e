"""A subtitler's work on a fitted file, with no window in it."""
