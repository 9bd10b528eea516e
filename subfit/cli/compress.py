"""`subfit compress`."""

from subfit.cli.parameters import (
    Cps,
    Encoding,
    Files,
    Force,
    Lang,
    LineLength,
    MaxLines,
    Output,
    Quiet,
    ReportFile,
    Strict,
)
from subfit.jobs.job import Job
from subfit.subtitles.limits import Limits


def compress(
    files: Files,
    lang: Lang = None,
    cps: Cps = Limits.cps,
    line_length: LineLength = None,
    max_lines: MaxLines = None,
    output: Output = None,
    report: ReportFile = None,
    encoding: Encoding = None,
    force: Force = False,
    strict: Strict = False,
    quiet: Quiet = False,
) -> None:
    """Shorten the cues that are too fast to read.

    film.srt becomes film.fit.srt, in the same language. A sentence that cannot fit is flagged.
    """
    from subfit.cli.run import run

    limits = Limits(cps, line_length, max_lines)
    job = Job("compress", limits, lang, encoding=encoding, output=output, report=report, force=force)
    run(files, job, strict, quiet)
