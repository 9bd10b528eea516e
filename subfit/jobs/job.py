"""What the user asked for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from subfit.fitting.options import Options
from subfit.subtitles.limits import Limits


@dataclass(frozen=True)
class Job:
    command: Literal["translate", "compress", "check"]
    limits: Limits
    source_lang: str | None = None  # as the user spelled it; None detects it
    target_lang: str | None = None
    options: Options | None = None  # for translate
    encoding: str | None = None
    output: Path | None = None  # a file, or a folder for the default names
    report: Path | None = None
    force: bool = False
