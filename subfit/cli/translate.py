"""`subfit translate`."""

from typing import Annotated

from typer import Option

from subfit.cli.parameters import (
    Adapter,
    Beam,
    Cps,
    Device,
    Encoding,
    Files,
    Force,
    Fps,
    Glossary,
    LineLength,
    MaxLines,
    Model,
    Output,
    Profile,
    Quiet,
    ReportFile,
    Retime,
    Simplify,
    Strict,
)
from subfit.cli.run import run
from subfit.fitting.options import Options, Unit

From = Annotated[str | None, Option("--from", metavar="LANG", help="The file's language. Default: detected.")]
To = Annotated[
    list[str] | None,
    Option(
        "--to",
        metavar="LANG",
        help="One or more, as in de,fr. Default: your system's language, else English or German.",
    ),
]
Restricted = Annotated[
    Unit | None, Option(help="A baseline: end each sentence at its budget, even if that cuts it off.")
]


def translate(
    files: Files,
    source_lang: From = None,
    target_lang: To = None,
    cps: Cps = None,
    line_length: LineLength = None,
    max_lines: MaxLines = None,
    profile: Profile = None,
    fps: Fps = None,
    retime: Retime = False,
    glossary: Glossary = None,
    simplify: Simplify = False,
    output: Output = None,
    report: ReportFile = None,
    encoding: Encoding = None,
    model: Model = None,
    adapter: Adapter = None,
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
    run("translate", locals())
