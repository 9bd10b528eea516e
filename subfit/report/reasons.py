"""Says how a cue breaks a limit."""

import math

from subfit.fitting.results import seconds_more
from subfit.subtitles.limits import Limit, Limits
from subfit.text.rules import Verdict


def reason(limit: Limit, verdict: Verdict, limits: Limits) -> str:
    shown = f"It shows for {verdict.cue.duration_ms} ms"
    match limit:
        case "cps" | "wpm":
            return _too_fast(verdict, limits)
        case "line-length":
            longest = max(map(limits.counter.width, verdict.lines))
            return f"A line has {longest:g} characters; the limit is {limits.line_length}."
        case "max-lines":
            return f"It has {len(verdict.lines)} lines; the limit is {limits.max_lines}."
        case "min-duration":
            return f"{shown}; the least is {limits.min_duration_ms} ms."
        case "max-duration":
            return f"{shown}; the most is {limits.max_duration_ms} ms."
        case "gap":
            return _too_close(verdict.gap_ms or 0, limits)
        case "dash":
            where = "Each speaker's line" if limits.dash_on_first_line else "Only the second speaker's line"
            dash = limits.dash or ""
            return f"{where} must open with “{dash.strip()}” and {'a' if dash.endswith(' ') else 'no'} space."


def _too_fast(verdict: Verdict, limits: Limits) -> str:
    duration_ms, load = verdict.cue.duration_ms, limits.load(verdict.new_lines)
    if duration_ms <= 0:
        return "It does not end after it starts, so no text can fit; correct its times."
    rate, unit, period_ms = ("wpm", "words", 60_000) if limits.wpm else ("cps", "characters", 1000)
    speed = math.ceil(load * 10 * period_ms / duration_ms) / 10  # upwards, so it never equals the limit
    more = seconds_more(limits.needed_ms(verdict.new_lines) - duration_ms)
    room = limits.readable(duration_ms)
    return f"Too fast: {speed} {rate}, with {load:g} {unit} where {room} fit; it needs {more}."


def _too_close(gap_ms: int, limits: Limits) -> str:
    if gap_ms < 0:
        return f"It overlaps the next cue by {-gap_ms} ms."
    or_none = "no gap or " if limits.cues_may_touch else ""
    return f"The next cue starts {gap_ms} ms after it; leave {or_none}at least {limits.min_gap_ms} ms."
