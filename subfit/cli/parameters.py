"""The arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from subfit.errors import SubfitError


def _output_path(value: str) -> Path:
    """A Path forgets its closing slash, and a missing folder would then become a file."""
    if value.endswith(("/", "\\")) and not Path(value).is_dir():
        raise SubfitError(f"There is no folder {value}; create it first.")
    return Path(value)


# readable=False: one unreadable file is reported by itself and does not stop the others.
Files = Annotated[
    list[Path],
    Argument(
        metavar="FILE", readable=False, help="Subtitle files, folders of them, or - for standard input."
    ),
]
Lang = Annotated[str | None, Option("--lang", metavar="LANG", help="The file's language. Default: detected.")]
Profile = Annotated[
    str | None,
    Option(
        "--profile",
        metavar="NAME|FILE",
        help="A style guide: netflix, netflix-children, ted, bbc, ard or a TOML file. Options override it.",
    ),
]
Fps = Annotated[
    float | None, Option("--fps", metavar="N", help="The frame rate, for a profile's gap in frames.")
]
Retime = Annotated[bool, Option("--retime", help="Lengthen and split cues before cutting words.")]
Cps = Annotated[
    float | None,
    Option("--cps", metavar="N", help="Reading speed limit, in characters a second. Default: 17."),
]
LineLength = Annotated[
    int | None, Option("--line-length", metavar="N", help="Limit on characters in a line. Default: none.")
]
MaxLines = Annotated[
    int | None, Option("--max-lines", metavar="N", help="Limit on lines in a cue. Default: none.")
]
Glossary = Annotated[
    Path | None,
    Option(
        "--glossary",
        metavar="FILE",
        help="A CSV file of names and terms to keep or to translate in a fixed way.",
    ),
]
Simplify = Annotated[bool, Option("--simplify", help="Use plain words and short sentences throughout.")]
Model = Annotated[
    str | None, Option(metavar="NAME", help="A hub name or a folder. Default: the best for the languages.")
]
Adapter = Annotated[
    str | None,
    Option(metavar="FILE|none", help="An adapter from `subfit train`. Default: the one that ships, if any."),
]
Beam = Annotated[int, Option(metavar="N", help="Beam width; 1 is greedy.")]
Device = Annotated[str, Option(metavar="auto|cpu|cuda", help="Where the translation model runs.")]
Encoding = Annotated[
    str | None, Option("--encoding", metavar="NAME", help="The input's encoding. Default: detected.")
]
Output = Annotated[
    Path | None,
    Option(
        "-o",
        "--output",
        metavar="PATH",
        parser=_output_path,
        help="A subtitle file, a folder, or - for standard output. Default: beside the input.",
    ),
]
ReportFile = Annotated[
    Path | None,
    Option(
        "--report",
        metavar="FILE",
        help="Write a report: a page (.html), a change log for Excel (.csv), or data (.json).",
    ),
]
Force = Annotated[bool, Option("--force", help="Replace an edited or foreign output; redo a finished one.")]
Strict = Annotated[bool, Option("--strict", help="Exit with 1 if a written cue breaks a limit.")]
Quiet = Annotated[bool, Option("-q", "--quiet", help="Print only errors and notes about the files.")]
