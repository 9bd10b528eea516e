"""`subfit train`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from subfit.engine.editing import Editing, Inputs, Units, Writes
from subfit.errors import SubfitError

Data = Annotated[
    list[Path],
    Argument(
        metavar="DATA", help="Pairs in .tsv files, subtitle files, folders of those, or sentences in .txt."
    ),
]
Start = Annotated[
    str | None,
    Option(metavar="FILE|none", help="An adapter to go on from. Default: the model's own, if any."),
]


def train(
    data: Data,
    source_lang: Annotated[str, Option("--from", metavar="LANG", help="The source language.")],
    target_lang: Annotated[
        str, Option("--to", metavar="LANG", help="The target language; it may be the same.")
    ],
    output: Annotated[
        Path, Option("-o", "--output", metavar="FILE.safetensors", help="The adapter to write.")
    ],
    model: Annotated[str | None, Option(metavar="NAME", help="The base. Default: the pair's model.")] = None,
    start: Start = None,
    signal: Annotated[
        Literal["ratio", "embedding", "position", "source"] | None,
        Option(help="How a new adapter is told the length. Default: ratio."),
    ] = None,
    count: Annotated[
        Literal["chars", "tokens", "pieces"] | None, Option(help="What the signal counts. Default: chars.")
    ] = None,
    rank: Annotated[int | None, Option(metavar="N", help="The size of a new adapter. Default: 16.")] = None,
    postedit: Annotated[
        bool, Option("--postedit", help="Learn to post-edit, from .tsv rows of source, draft and post-edit.")
    ] = False,
    inputs: Annotated[Inputs | None, Option(help="How it encodes source and draft. Default: joined.")] = None,
    units: Annotated[Units | None, Option(help="What it reads and writes. Default: subwords.")] = None,
    writes: Annotated[
        Writes | None, Option(help="The new text, or edits to the draft. Default: text.")
    ] = None,
    epochs: Annotated[float, Option(metavar="N", help="How often to go through the data.")] = 1,
    both_ways: Annotated[bool, Option("--both-ways", help="Also learn each pair in reverse.")] = False,
    device: Annotated[Literal["auto", "cpu", "cuda"], Option(help="Where to train.")] = "auto",
    force: Annotated[bool, Option("--force", help="Replace an existing adapter.")] = False,
) -> None:
    """Train an adapter that writes to a length, on your own translations. Use it with --adapter.

    Files of one programme pair up by name: film.en.srt with film.de.srt. Source text that has no translation
    is cut and translated by subfit itself. If a run is stopped, the same command resumes it.
    """
    if not all(map(find_spec, ("torch", "transformers", "peft"))):
        raise SubfitError("Training needs PyTorch. In subfit's folder, run: pip install '.[train]'")
    from subfit.cli.progress import TerminalProgress
    from subfit.text import language
    from subfit.training.adapters.job import Design, settings_for, train_on_files

    pair = language.parse(source_lang), language.parse_target(target_lang)
    if not postedit and (inputs or units or writes):
        raise SubfitError("--inputs, --units and --writes go with --postedit.")
    editing = Editing(inputs or Editing.inputs, units or Editing.units, writes or Editing.writes)
    design = Design(signal, count, rank, editing if postedit else None)
    with TerminalProgress() as progress:
        settings = settings_for(pair, model, start, design, epochs, device, progress)
        train_on_files(data, pair, settings, output, both_ways=both_ways, force=force, progress=progress)
        progress.say(f"Wrote {output} and its model card. Use it with --adapter.")
