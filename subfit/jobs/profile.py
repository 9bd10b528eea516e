"""Reads a style guide from a TOML file: one that ships, or the user's own."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from subfit.errors import SubfitError
from subfit.subtitles.counting import COUNTINGS
from subfit.text import language

Settings = dict[str, Any]
Layer = dict[str | None, Settings]  # by language; None holds what applies to all

_FOLDER = Path(__file__).with_name("profiles")
_MAX_BYTES = 100_000
_DASHES = [dash + space for dash in "-‐–—－" for space in ("", " ")]
_RIVALS = (("cps", "wpm"), ("min_gap_ms", "min_gap_frames"))  # setting one unsets the other


def _number(least: float, most: int, whole: bool = True) -> tuple[Callable[[Any], bool], str]:
    kinds = (int,) if whole else (int, float)
    wanted = f"a {'whole ' * whole}number from {least:g} to {most}"
    return lambda value: type(value) in kinds and least <= value <= most, wanted


_SWITCH = (lambda value: isinstance(value, bool), "true or false")
_KEYS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "cps": _number(1, 1000, whole=False),
    "wpm": _number(1, 10_000, whole=False),
    "line_length": _number(1, 1000),
    "max_lines": _number(1, 100),
    "counting": (list(COUNTINGS).__contains__, f"one of {', '.join(COUNTINGS)}"),
    "min_duration_ms": _number(0, 60_000),
    "max_duration_ms": _number(1000, 600_000),
    "min_gap_ms": _number(0, 60_000),
    "min_gap_frames": _number(0, 1000),
    "fps": _number(1, 1000, whole=False),
    "cues_may_touch": _SWITCH,
    "overhang_ms": _number(0, 60_000),
    "dash": (_DASHES.__contains__, 'a hyphen or dash, with or without a space, such as "- "'),
    "dash_on_first_line": _SWITCH,
}


def shipped() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def read_profile(name: str) -> list[Layer]:
    """The profile's settings, after those of its base."""
    table = _table(_FOLDER / f"{name}.toml" if name in shipped() else Path(name))
    base, languages = table.pop("base", None), table.pop("languages", {})
    try:
        if base is not None and base not in shipped():
            raise SubfitError(f"base is {base!r}; give one of {', '.join(shipped())}.")
        if not isinstance(languages, dict) or not all(isinstance(own, dict) for own in languages.values()):
            raise SubfitError("languages must hold a table for each language, such as [languages.de].")
        layer: Layer = {language.parse(code): _checked(own) for code, own in languages.items()}
        layer[None] = _checked(table)
    except SubfitError as error:
        raise SubfitError(f"In the profile {name}: {error}") from None
    return [*(read_profile(base) if base else []), layer]


def overridden(settings: Settings, newer: Settings) -> Settings:
    unset = {key: None for pair in _RIVALS if any(key in newer for key in pair) for key in pair}
    return settings | unset | newer


def _table(path: Path) -> Settings:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise ValueError(f"it is larger than {_MAX_BYTES // 1000} kB")
        return tomllib.loads(data.decode("utf-8-sig"))
    except OSError as error:
        remedy = f"give a TOML file or one of {', '.join(shipped())}"
        raise SubfitError(f"Cannot read the profile {path}: {error.strerror}; {remedy}.") from None
    except (ValueError, RecursionError) as error:
        raise SubfitError(f"Cannot read the profile {path}: {error}; it must be TOML, in UTF-8.") from None


def _checked(settings: Settings) -> Settings:
    for key, value in settings.items():
        if key not in _KEYS:
            raise SubfitError(f"{key} is not a setting; there are {', '.join(_KEYS)}.")
        allows, wanted = _KEYS[key]
        if not allows(value):
            raise SubfitError(f"{key} is {value!r}; give {wanted}.")
    for one, other in _RIVALS:
        if one in settings and other in settings:
            raise SubfitError(f"both {one} and {other} are set; keep one.")
    return settings
