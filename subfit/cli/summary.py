"""Shows reports in the terminal."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from rich import box
from rich.table import Table

from subfit.cli.terminal import console, literal, say
from subfit.report.model import CueReport, Report, Totals
from subfit.subtitles.limits import Limits

_CUES_LISTED = 20
_TEXT_CHARS_SHOWN = 160


def show_outcome(report: Report) -> None:
    if report.output:
        say(
            f"{report.output} is up to date; --force redoes it."
            if report.skipped
            else f"Wrote {report.output}."
        )


def show_summary(reports: Sequence[Report], several: bool, report_path: Path | None) -> None:
    for role, model in dict.fromkeys(each for report in reports for each in report.signature.models.items()):
        say(f"{role.capitalize()}: {model}", "dim")
    console().print(_files_table(reports) if several else _totals_table(reports[0]))
    flagged = [(report, cue) for report in reports for cue in report.flagged]
    flagged.sort(key=lambda pair: pair[1].urgency, reverse=True)
    if not flagged:
        say("No problem detected.", "green")
    else:
        say(f"Flagged cues: {len(flagged):,}, the most urgent first.", "bold")
    for report, cue in flagged[:_CUES_LISTED]:
        _show_cue(cue, f"{(report.output or report.input).name} " if several else "")
    if len(flagged) > _CUES_LISTED:
        where = f"see {report_path}" if report_path else "add --report FILE.json to get them all"
        say(f"And {len(flagged) - _CUES_LISTED:,} more; {where}.")


def _totals_table(report: Report) -> Table:
    signature = report.signature
    if report.after is None:
        columns = {"Result": report.before}
    else:
        columns = {
            f"Before ({signature.source_lang})": report.before,
            f"After ({signature.target_lang})": report.after,
        }
    table = _table("", columns)
    figures = [_figures(totals, signature.limits) for totals in columns.values()]
    for name in figures[0]:
        if any(column[name] for column in figures):
            table.add_row(name, *(column[name] or "-" for column in figures))
    return table


def _figures(totals: Totals, limits: Limits) -> dict[str, str | None]:
    names = {
        "cps": f"Cues within {limits.cps:g} cps",
        "line-length": f"Cues within {limits.line_length} characters a line",
        "max-lines": f"Cues within {limits.max_lines} line{'s' * (limits.max_lines != 1)}",
    }
    decimals = {
        "Mean cps": totals.mean_cps,
        "Worst cps": totals.worst_cps,
        "Flesch Reading Ease": totals.flesch,
        "Dale-Chall": totals.dale_chall,
    }
    return {names[limit]: _share(count, totals.cues) for limit, count in totals.within.items()} | {
        name: None if value is None else f"{value:.1f}" for name, value in decimals.items()
    }


def _files_table(reports: Sequence[Report]) -> Table:
    fitted = reports[0].after is not None
    table = _table("File", ["Fit before", "Fit after", "Flagged"] if fitted else ["Fit", "Flagged"])
    for report in reports:
        table.add_row(literal(str(report.output or report.input)), *_counts([report]))
    table.add_section()
    table.add_row("All", *_counts(reports))
    return table


def _counts(reports: Sequence[Report]) -> list[str]:
    stages = [[report.before for report in reports], [report.after for report in reports if report.after]]
    shares = [
        _share(sum(totals.within_all for totals in stage), sum(totals.cues for totals in stage))
        for stage in stages
        if stage
    ]
    return [*shares, f"{sum(len(report.flagged) for report in reports):,}"]


def _table(first: str, others: Iterable[str]) -> Table:
    table = Table(box=box.SIMPLE)
    table.add_column(first, overflow="fold")
    for header in others:
        table.add_column(header, justify="right", no_wrap=True)
    return table


def _share(count: int, total: int) -> str:
    return f"{count:,} of {total:,} ({100 * count // total}%)"  # rounded down: 100% means all


def _show_cue(cue: CueReport, file_name: str) -> None:
    number = cue.label if cue.label and cue.label.isdigit() else cue.number
    reasons = " ".join(flag.reason for flag in cue.flags)
    say(f"{file_name}#{number} {_clock(cue.start_ms)} {reasons}", "yellow" if cue.meaning_at_risk else "")
    text = cue.text.replace("\n", " / ")
    say(f"    {text[:_TEXT_CHARS_SHOWN]}{'...' * (len(text) > _TEXT_CHARS_SHOWN)}", "dim")


def _clock(time_ms: int) -> str:
    seconds, milliseconds = divmod(time_ms, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{milliseconds:03}"
