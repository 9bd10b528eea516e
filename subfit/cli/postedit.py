"""`subfit postedit`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from subfit.cli import parameters as shared
from subfit.cli.run import run
from subfit.fitting.options import Options

Source = Annotated[
    Path, Argument(metavar="SOURCE", readable=False, help="The subtitles that were translated.")
]
Draft = Annotated[Path, Argument(metavar="DRAFT", readable=False, help="Their translation.")]
From = Annotated[
    str | None, Option("--from", metavar="LANG", help="The source's language. Default: detected.")
]
To = Annotated[str | None, Option("--to", metavar="LANG", help="The draft's language. Default: detected.")]


def postedit(
    source: Source,
    draft: Draft,
    source_lang: From = None,
    target_lang: To = None,
    cps: shared.Cps = None,
    line_length: shared.LineLength = None,
    max_lines: shared.MaxLines = None,
    profile: shared.Profile = None,
    fps: shared.Fps = None,
    retime: shared.Retime = False,
    glossary: shared.Glossary = None,
    output: shared.Output = None,
    report: shared.ReportFile = None,
    encoding: shared.Encoding = None,
    model: shared.Model = None,
    adapter: shared.Adapter = None,
    beam: shared.Beam = Options.beam,
    device: shared.Device = Options.device,
    force: shared.Force = False,
    strict: shared.Strict = False,
    quiet: shared.Quiet = False,
) -> None:
    """Mend and fit someone else's translation.

    draft.srt becomes draft.fit.srt. Only sure faults are mended; the rest are flagged.
    """
    run("postedit", locals() | {"files": [draft]})
