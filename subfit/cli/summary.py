"""Shows reports in the terminal."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

from rich import box
from rich.table import Table

from subfit.cli.terminal import console, literal, say
from subfit.fitting.results import seconds_more
from subfit.jobs.streams import STANDARD
from subfit.report import figures
from subfit.report.model import CueReport, Report, Signature
from subfit.subtitles.ttml_clock import clock_time

_CUES_LISTED = 20
_TEXT_CHARS_SHOWN = 160
_LITTLE_TIME_MS = 500


def show_outcome(report: Report) -> None:
    if report.output and report.output != STANDARD:
        say(
            f"{report.output} is up to date; --force redoes it."
            if report.skipped
            else f"Wrote {report.output}."
        )


def show_summary(reports: Sequence[Report], several: bool, report_path: Path | None) -> None:
    for role, model in dict.fromkeys(each for report in reports for each in report.signature.models.items()):
        say(f"{role.capitalize()}: {model}", "dim")
    for line in dict.fromkeys(
        _profile_line(report.signature) for report in reports if report.signature.profile
    ):
        say(line, "dim")
    console().print(_files_table(reports) if several else _totals_table(reports[0]))
    _show_time(reports)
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


def _profile_line(signature: Signature) -> str:
    fps = signature.assumed_fps
    return f"Profile: {signature.profile}" + (
        f", at {fps:g} frames a second (--fps changes it)" if fps else ""
    )


def _show_time(reports: Sequence[Report]) -> None:
    if reports[0].signature.limits.retime:
        parts = [
            list(own) for report in reports for _, own in groupby(report.cues, lambda cue: cue.source_number)
        ]
        moves = [own[-1].end_ms - own[-1].source_end_ms for own in parts]
        say(
            f"Retimed: {sum(move > 0 for move in moves):,} lengthened (by {max(0, *moves)} ms at most), "
            f"{sum(len(own) > 1 for own in parts):,} split, "
            f"{sum(move < 0 for move in moves):,} ended sooner to leave a gap."
        )
        return
    extras = (sentence.extra_ms for report in reports for sentence in report.sentences)
    if count := sum(0 < (extra_ms or 0) <= _LITTLE_TIME_MS for extra_ms in extras):
        say(
            f"Sentences in which up to {seconds_more(_LITTLE_TIME_MS)} would keep everything: {count:,}. "
            "--retime takes the time that is free."
        )


def _totals_table(report: Report) -> Table:
    langs = report.signature.input_lang, report.signature.target_lang
    table = _table("", [f"Before ({langs[0]})", f"After ({langs[1]})"] if report.after else ["Result"])
    for name, cells in figures.rows(report).items():
        table.add_row(literal(name), *cells)
    return table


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
        figures.share(sum(totals.within_all for totals in stage), sum(totals.cues for totals in stage))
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


def _show_cue(cue: CueReport, file_name: str) -> None:
    number = cue.label if cue.label and cue.label.isdigit() else cue.number
    reasons = " ".join(flag.reason for flag in cue.flags)
    say(f"{file_name}#{number} {clock_time(cue.start_ms)} {reasons}", "yellow" if cue.meaning_at_risk else "")
    text = cue.text.replace("\n", " / ")
    say(f"    {text[:_TEXT_CHARS_SHOWN]}{'...' * (len(text) > _TEXT_CHARS_SHOWN)}", "dim")
