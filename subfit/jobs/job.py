"""What the user asked for."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal

from subfit.fitting.options import Options
from subfit.jobs.style import Style

Command = Literal["translate", "compress", "postedit", "check"]

_CONVERSIONS: dict[str, Callable[[Any], object]] = {
    "source": Path,
    "glossary": Path,
    "output": Path,
    "report": Path,
    "profile": os.fspath,
    "adapter": os.fspath,
}


@dataclass(frozen=True)
class Job:
    command: Command
    style: Style
    options: Options  # a check uses none of them
    source_lang: str | None = None  # as the user spelled it; None detects it
    target_langs: tuple[str, ...] = ()  # a batch works on a job with one at a time; none takes the default
    glossary: Path | None = None
    encoding: str | None = None
    output: Path | None = None  # a file, a folder for the default names, or "-"
    report: Path | None = None
    force: bool = False
    source: Path | None = None  # for postedit, whose input is the draft


def job_from(command: Command, arguments: Mapping[str, Any]) -> Job:
    """Each argument of a command or API function goes to the field of its name, here or in a part."""
    given = {name: value for name, value in arguments.items() if value is not None}
    given |= {name: convert(given[name]) for name, convert in _CONVERSIONS.items() if name in given}
    if "lang" in given:
        given["source_lang"] = given["lang"]
    if (targets := given.get("target_lang")) is not None:
        lists = [targets] if isinstance(targets, str) else targets
        given["target_langs"] = tuple(name.strip() for names in lists for name in names.split(","))
    style, options = Style(**_fields(Style, given)), Options(**_fields(Options, given))
    return Job(command, style, options, **_fields(Job, given))


def _fields(kind: type, given: Mapping[str, Any]) -> dict[str, Any]:
    return {field.name: given[field.name] for field in fields(kind) if field.name in given}
