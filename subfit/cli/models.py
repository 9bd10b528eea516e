"""`subfit models`."""

from typing import Annotated

import typer
from typer import Argument, Option

from subfit.errors import SubfitError
from subfit.progress import Progress

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="List, download and remove models.")

Source = Annotated[str | None, Option("--from", metavar="LANG", help="The source language of a pair.")]
Target = Annotated[str | None, Option("--to", metavar="LANG", help="The target language of a pair.")]


@app.command("list")
def list_models(source: Source = None, target: Target = None) -> None:
    """Show the stored models, or the models for a pair of languages, best first."""
    if pair := _pair(source, target):
        _show_ranking(*pair)
    else:
        _show_store()


@app.command()
def pull(
    model: Annotated[
        str | None, Argument(metavar="[MODEL]", help="A name, hub id or folder. Default: the pair's best.")
    ] = None,
    source: Source = None,
    target: Target = None,
    device: Annotated[str, Option(metavar="auto|cpu|cuda", help="Where the model will run.")] = "auto",
    postedit: Annotated[bool, Option("--postedit", help="Store the pair's post-editing model too.")] = False,
) -> None:
    """Store the cutter, and a translation model, for use offline. A pair uses that model from now on."""
    from subfit.cli.progress import TerminalProgress
    from subfit.engine import catalog, choice, shipped
    from subfit.engine.prepare import PRECISIONS
    from subfit.engine.runtime import choose_device
    from subfit.fitting.cutter.model import load_cutter

    pair = _pair(source, target)
    if postedit and not pair:
        raise SubfitError("--postedit needs a pair. Give --from and --to.")
    with TerminalProgress() as progress:
        progress.say(f"Stored the cutter, {load_cutter(progress).signature}.")
        precision = PRECISIONS[choose_device(device, progress)]
        if pair:
            entry = choice.choose(*pair, model, precision, progress)
        elif model:
            name = catalog.resolve(model)
            entry = choice.obtain_named(name, precision, progress, shipped.adapter_for(name))
        else:
            progress.say("That is all that compress needs. To translate, pull a pair with --from and --to.")
            return
        use = f" It now translates {pair[0]} to {pair[1]}." if pair else ""
        progress.say(f"Stored {entry.signature} ({_size(entry.size_bytes)}).{use}")
        if postedit and pair:
            _pull_editor(pair, precision, progress)


def _pull_editor(pair: tuple[str, str], precision: str, progress: Progress) -> None:
    from subfit.engine import choice

    if editor := choice.editor(*pair, None, None):
        entry = choice.obtain_for_pair(
            *pair, choice.editor_base(*pair), str(editor.path), precision, progress
        )
        progress.say(f"Stored the post-editing model, {entry.signature} ({_size(entry.size_bytes)}).")
    else:
        progress.say(f"No post-editing model ships for {pair[0]} to {pair[1]}; postedit works without one.")


@app.command()
def remove(
    model: Annotated[str, Argument(metavar="MODEL", help="A name from `subfit models list`.")],
) -> None:
    """Delete a stored model. Pairs that used it choose afresh."""
    from subfit.cli import terminal
    from subfit.engine import choice

    terminal.say(f"Removed {model} ({_size(choice.remove(model))}).")


def _pair(source: str | None, target: str | None) -> tuple[str, str] | None:
    from subfit.text import language

    if source is None and target is None:
        return None
    if source is None or target is None:
        raise SubfitError("A pair needs two languages. Give both --from and --to.")
    return language.parse(source), language.parse_target(target)


def _show_store() -> None:
    from subfit.cli import terminal
    from subfit.engine import catalog, choice, store

    chosen = choice.remembered()
    rows = [
        (
            entry.name,
            f"{entry.revision[:8]} {entry.variant}",
            _size(entry.size_bytes),
            catalog.licence(entry.name) or "see its model card",
            " ".join(pair for pair, name in chosen.items() if name == entry.name),
        )
        for entry in store.entries()
    ]
    if rows:
        _show_table(("Model", "Version", "Size", "Licence", "Used for"), rows)
    terminal.say(f"{'Stored' if rows else 'No models are stored'} in {store.home()}.")
    terminal.say("To see the models for a pair: subfit models list --from en --to de")


def _show_ranking(source: str, target: str) -> None:
    from subfit.engine import catalog, choice, store

    chosen, stored = choice.chosen(source, target), {entry.name for entry in store.entries()}
    names = [model.id for model in catalog.ranked(source, target)]
    if chosen and chosen not in names:
        names.append(chosen)
    if not names:
        raise choice.no_model_error(source, target)
    states = dict.fromkeys(stored, "stored") | ({chosen: "in use"} if chosen else {})
    rows = [(name, catalog.licence(name) or "see its model card", states.get(name, "")) for name in names]
    _show_table(("Model", "Licence", "State"), rows)


def _show_table(headings: tuple[str, ...], rows: list) -> None:
    from rich.table import Column, Table

    from subfit.cli import terminal

    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(terminal.literal, row))
    terminal.console().print(table)


def _size(size_bytes: int) -> str:
    return f"{size_bytes / 1e6:,.0f} MB"
