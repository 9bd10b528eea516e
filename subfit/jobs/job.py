"""What the user asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal

from subfit.fitting.options import Options
from subfit.subtitles.limits import Limits

Command = Literal["translate", "compress", "check"]

_PATHS = ("glossary", "output", "report")


@dataclass(frozen=True)
class Job:
    command: Command
    limits: Limits
    options: Options  # a check uses none of them
    source_lang: str | None = None  # as the user spelled it; None detects it
    target_lang: str | None = None
    glossary: Path | None = None
    encoding: str | None = None
    output: Path | None = None  # a file, or a folder for the default names
    report: Path | None = None
    force: bool = False


def job_from(command: Command, arguments: Mapping[str, Any]) -> Job:
    """Each argument of a command or API function goes to the field of its name, here or in a part."""
    given = {name: value for name, value in arguments.items() if value is not None}
    given |= {name: Path(given[name]) for name in _PATHS if name in given}
    if "lang" in given:
        given["source_lang"] = given["lang"]
    limits, options = Limits(**_fields(Limits, given)), Options(**_fields(Options, given))
    return Job(command, limits, options, **_fields(Job, given))


def _fields(kind: type, given: Mapping[str, Any]) -> dict[str, Any]:
    return {field.name: given[field.name] for field in fields(kind) if field.name in given}
