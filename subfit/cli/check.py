"""`subfit check`."""

from subfit.cli.parameters import Cps, Encoding, Files, Force, Lang, LineLength, MaxLines, Quiet, ReportFile
from subfit.cli.run import run
from subfit.subtitles.limits import Limits


def check(
    files: Files,
    lang: Lang = None,
    cps: Cps = Limits.cps,
    line_length: LineLength = None,
    max_lines: MaxLines = None,
    report: ReportFile = None,
    encoding: Encoding = None,
    force: Force = False,
    quiet: Quiet = False,
) -> None:
    """List the cues that break a limit.

    Needs no model. Exits with 1 if a limit is broken.
    """
    run("check", locals())
