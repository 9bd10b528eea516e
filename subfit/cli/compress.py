"""`subfit compress`."""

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
    Lang,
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
from subfit.fitting.options import Options

Paraphrase = Annotated[
    bool,
    Option(
        "--paraphrase",
        help="Also try rewording sentences with a translation model (English, German, French).",
    ),
]


def compress(
    files: Files,
    lang: Lang = None,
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
    paraphrase: Paraphrase = False,
    model: Model = None,
    adapter: Adapter = None,
    beam: Beam = Options.beam,
    device: Device = Options.device,
    force: Force = False,
    strict: Strict = False,
    quiet: Quiet = False,
) -> None:
    """Shorten the cues that are too fast to read.

    film.srt becomes film.fit.srt, in the same language. A sentence that cannot fit is flagged.
    """
    run("compress", locals())
