"""The limits for a language: a profile's, with the user's options over them."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from subfit.errors import SubfitError
from subfit.jobs.profile import Layer, Settings, overridden, read_profile
from subfit.subtitles.limits import Limits
from subfit.text import language
from subfit.text.wording import is_spaced

_USUAL_FPS = 24
_MAX_FPS = 1000


@dataclass(frozen=True)
class Style:
    profile: str | None = None  # the name of one that ships, or a path
    cps: float | None = None
    line_length: int | None = None
    max_lines: int | None = None
    fps: float | None = None
    retime: bool = False

    def __post_init__(self) -> None:
        if self.fps is not None and not 1 <= self.fps <= _MAX_FPS:
            raise SubfitError(f"--fps is {self.fps:g}; give the video's frame rate, such as 25 or 23.976.")
        self.limits(None)  # refuses bad values before any file is read

    @property
    def name(self) -> str | None:
        """Without its folder, since reports get passed on."""
        return Path(self.profile).name if self.profile else None

    def limits(self, lang: str | None) -> Limits:
        settings = self._settings(lang)
        fps, frames = settings.pop("fps"), settings.pop("min_gap_frames", None)
        if frames is not None:
            # Files round each time to the millisecond, so a right gap may be a fraction short.
            settings["min_gap_ms"] = math.floor(frames * 1000 / fps)
        return Limits(**settings, retime=self.retime)

    def binding(self, lang: str | None) -> Limits:
        """The limits of a file that is to keep them, which must mean something in its language."""
        limits = self.limits(lang)
        if lang is None and any(len(layer) > 1 for layer in self._layers):
            raise SubfitError(f"The profile {self.name} depends on the language; name it with --lang.")
        if lang and limits.wpm and not is_spaced(lang):
            raise SubfitError(f"Words a minute cannot be counted in {language.name(lang)}; give --cps.")
        return limits

    def assumed_fps(self, lang: str | None) -> float | None:
        """The frame rate, if a limit depends on it and the user gave none."""
        settings = self._settings(lang)
        return settings["fps"] if settings.get("min_gap_frames") and not self.fps else None

    def _settings(self, lang: str | None) -> Settings:
        options = {name: getattr(self, name) for name in ("cps", "line_length", "max_lines", "fps")}
        settings: Settings = {"fps": _USUAL_FPS}
        for layer in self._layers:
            settings = overridden(overridden(settings, layer[None]), layer.get(lang, {}))
        return overridden(settings, {name: value for name, value in options.items() if value is not None})

    @cached_property
    def _layers(self) -> list[Layer]:
        return [] if self.profile is None else read_profile(self.profile)
