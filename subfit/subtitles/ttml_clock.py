"""TTML's ways to write a time: clock times, frames, ticks and other units."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

_CLOCK = re.compile(r"(\d{1,4}):([0-5]\d):([0-5]\d|60)(?:[.,](\d{1,12})|[:;](\d{1,3})(?:\.(\d{1,3}))?)?")
_OFFSET = re.compile(r"(\d{1,20}(?:\.\d{1,20})?)(h|ms|m|s|f|t)")
_RATE = re.compile(r"\d{1,12}(?:\.\d{1,6})?")
_UNITS_MS = {"h": 3_600_000, "m": 60_000, "s": 1000, "ms": 1}
_MAX_MS = 10_000 * _UNITS_MS["h"]
_DROPS = {
    "dropNTSC": (2, 1, 10),
    "dropPAL": (4, 2, 20),
}  # frames skipped, every so many minutes, but not every


@dataclass(frozen=True)
class Clock:
    """A document's timing parameters. Its methods raise ValueError with the value that they cannot read."""

    counted_fps: Fraction  # as frame numbers count
    frame_ms: Fraction
    sub_frames: Fraction
    tick_ms: Fraction
    is_timecode: bool  # a clock time is a frame's label, and its seconds are not quite seconds
    drops: tuple[int, int, int]

    @classmethod
    def of(cls, root: Mapping[str, str]) -> Self:
        """From the attributes of <tt>, without their prefixes."""
        fps, sub_frames = _rate(root.get("frameRate", "30")), _rate(root.get("subFrameRate", "1"))
        above, _, below = " ".join(
            root.get("frameRateMultiplier", "1 1").replace(":", " ").split()
        ).partition(" ")
        frame_ms = 1000 / (fps * _rate(above) / _rate(below))
        tick_ms = frame_ms / sub_frames if "frameRate" in root else Fraction(1000)
        if "tickRate" in root:
            tick_ms = 1000 / _rate(root["tickRate"])
        drops = _DROPS.get(root.get("dropMode", ""), (0, 1, 1))
        return cls(fps, frame_ms, sub_frames, tick_ms, root.get("timeBase") == "smpte", drops)

    def read(self, time: str) -> int:
        """In milliseconds."""
        if match := _CLOCK.fullmatch(time.strip()):
            time_ms = self._clock_ms(*match.groups("0"))
        elif match := _OFFSET.fullmatch(time.strip()):
            time_ms = round(Fraction(match[1]) * self._unit_ms(match[2]))
        if not match or not 0 <= time_ms < _MAX_MS:
            raise ValueError(time)
        return time_ms

    def spell(self, time_ms: int, like: str) -> str:
        """The time in the form of `like`, on the nearest frame if that counts frames."""
        if match := _OFFSET.fullmatch(like.strip()):
            if match[2] in ("f", "t", "ms") and self._unit_ms(match[2]) < 100:
                return f"{round(Fraction(time_ms) / self._unit_ms(match[2]))}{match[2]}"
            return f"{time_ms // 1000}.{time_ms % 1000:03}s"
        if self.is_timecode:
            seconds, frames = divmod(self._label(round(time_ms / self.frame_ms)), self.counted_fps)
        elif like.count(":") == 3:
            seconds, frames = time_ms // 1000, Fraction(round(time_ms % 1000 / self.frame_ms))
            if frames >= self.counted_fps:
                seconds, frames = seconds + 1, Fraction(0)
        else:
            return clock_time(time_ms)
        return f"{clock_time(seconds * 1000)[:-4]}:{int(frames):02}"

    def _unit_ms(self, unit: str) -> Fraction | int:
        return _UNITS_MS.get(unit) or (self.frame_ms if unit == "f" else self.tick_ms)

    def _clock_ms(self, hours: str, minutes: str, seconds: str, decimals: str, frames: str, subs: str) -> int:
        all_minutes = int(hours) * 60 + int(minutes)
        time_ms = (all_minutes * 60 + int(seconds)) * 1000 + (int(decimals.ljust(4, "0")[:4]) + 5) // 10
        if not self.is_timecode and frames == "0":
            return time_ms
        counted = int(frames) + int(subs) / self.sub_frames
        if not self.is_timecode:
            return round(time_ms + counted * self.frame_ms)
        return round(
            (time_ms * self.counted_fps / 1000 + counted - self._dropped(all_minutes)) * self.frame_ms
        )

    def _dropped(self, minutes: int) -> int:
        frames, every, but_every = self.drops
        return frames * (minutes // every - minutes // but_every)

    def _label(self, frame: int) -> int:
        """The frame's number, counting the numbers that drop-frame timecode skips."""
        per_minute = 60 * self.counted_fps
        minutes = (frame + self._dropped(frame // per_minute)) // per_minute
        while frame + self._dropped(minutes) >= (minutes + 1) * per_minute:
            minutes += 1
        return frame + self._dropped(minutes)


def clock_time(time_ms: int) -> str:
    seconds = time_ms // 1000
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{time_ms % 1000:03}"


def _rate(text: str) -> Fraction:
    if not _RATE.fullmatch(text.strip()) or Fraction(text) < 1:
        raise ValueError(text)
    return Fraction(text)
