"""The `subfit` program. Commands import their work only when they run, so that help is quick."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from subfit.cli import models
from subfit.cli.check import check
from subfit.cli.compress import compress
from subfit.cli.postedit import postedit
from subfit.cli.review import review
from subfit.cli.train import train
from subfit.cli.translate import translate

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for command in (translate, compress, postedit, check, review, train):
    app.command()(command)
app.add_typer(models.app, name="models")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"subfit {version('subfit')}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Translate and shorten subtitles, offline, so that every cue can be read in its time on screen."""


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        app(arguments, prog_name="subfit")
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        from subfit.cli import terminal

        terminal.fail(error)
        sys.exit(2)
