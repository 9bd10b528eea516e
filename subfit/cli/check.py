"""`subfit check`."""

from subfit.cli.parameters import (
    Cps,
    Encoding,
    Files,
    Force,
    Fps,
    Lang,
    LineLength,
    MaxLines,
    Profile,
    Quiet,
    ReportFile,
)
from subfit.cli.run import run


def check(
    files: Files,
    lang: Lang = None,
    cps: Cps = None,
    line_length: LineLength = None,
    max_lines: MaxLines = None,
    profile: Profile = None,
    fps: Fps = None,
    report: ReportFile = None,
    encoding: Encoding = None,
    force: Force = False,
    quiet: Quiet = False,
) -> None:
    """List the cues that break a limit.

    Needs no model. Exits with 1 if a limit is broken.
    """
    run("check", locals())
