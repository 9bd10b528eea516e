"""`subfit translate`."""

from typing import Annotated

from typer import Option

from subfit.cli.parameters import (
    Cps,
    Encoding,
    Files,
    Force,
    LineLength,
    MaxLines,
    Output,
    Quiet,
    ReportFile,
    Strict,
)
from subfit.fitting.options import Options, Unit
from subfit.jobs.job import Job
from subfit.subtitles.limits import Limits

From = Annotated[str | None, Option("--from", metavar="LANG", help="The file's language. Default: detected.")]
To = Annotated[
    str | None,
    Option(
        "--to",
        metavar="LANG",
        help="Default: your system's language, else English (German for an English file).",
    ),
]
Model = Annotated[
    str | None, Option(metavar="NAME", help="A hub name or a folder. Default: the best for the languages.")
]
Beam = Annotated[int, Option(metavar="N", help="Beam width; 1 is greedy.")]
Device = Annotated[str, Option(metavar="auto|cpu|cuda", help="Where the translation model runs.")]
Restricted = Annotated[
    Unit | None, Option(help="A baseline: end each sentence at its budget, even if that cuts it off.")
]


def translate(
    files: Files,
    source_lang: From = None,
    target_lang: To = None,
    cps: Cps = Limits.cps,
    line_length: LineLength = None,
    max_lines: MaxLines = None,
    output: Output = None,
    report: ReportFile = None,
    encoding: Encoding = None,
    model: Model = None,
    beam: Beam = Options.beam,
    device: Device = Options.device,
    restricted: Restricted = None,
    force: Force = False,
    strict: Strict = False,
    quiet: Quiet = False,
) -> None:
    """Translate subtitles so that each cue fits its time.

    film.srt or film.en.srt becomes film.de.srt. A sentence that cannot fit stays whole and is flagged.
    """
    from subfit.cli.run import run

    limits, options = Limits(cps, line_length, max_lines), Options(model, beam, device, restricted)
    job = Job("translate", limits, source_lang, target_lang, options, encoding, output, report, force)
    run(files, job, strict, quiet)
