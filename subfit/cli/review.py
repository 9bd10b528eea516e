"""`subfit review`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

File = Annotated[
    Path | None,
    Argument(metavar="[FILE]", help="Subtitles to fit, an output to review, or a JSON report."),
]


def review(file: File = None) -> None:
    """Open the window, to fit subtitles and to review the result.

    It needs the desktop extra.
    """
    from subfit.desktop.start import show

    show(file)
