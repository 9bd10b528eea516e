"""Files and failures as a client may see them: without the folders of the machine that made the report."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from subfit.errors import SubfitError
from subfit.report.model import Failure, Report

_UNTOLD = "It could not be processed; subfit gave the reason when it ran."


def file_name(path: Path) -> str:
    return "(piped)" if path == Path("-") else path.name


def titles(reports: Sequence[Report]) -> list[str]:
    """A name for each report. Files of the same name are numbered."""
    names = [file_name(report.output or report.input) for report in reports]
    counts, seen = Counter(names), Counter[str]()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(f"{name} ({seen[name]})" if counts[name] > 1 else name)
    return numbered


def failed_name(failure: Failure) -> str:
    return file_name(failure.input) + (f" (to {failure.target_lang})" if failure.target_lang else "")


def cause(failure: Failure) -> str:
    """A message that names another folder is withheld, since nothing tells where a path with spaces ends."""
    folder = str(failure.input).removesuffix(failure.input.name)
    message = re.sub(rf"(?<!\S){re.escape(folder)}", "", str(failure.error))
    return message if isinstance(failure.error, SubfitError) and not {"/", os.sep} & set(message) else _UNTOLD
