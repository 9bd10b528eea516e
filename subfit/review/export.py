"""A report on the subtitles as the review has left them."""

from dataclasses import replace
from pathlib import Path

from subfit.fitting.results import Fitted
from subfit.jobs import report_formats
from subfit.report import measure
from subfit.report.model import Report
from subfit.review import output
from subfit.review.session import Session


def export_report(session: Session, path: Path) -> None:
    output.write(path, report_formats.renderer(path)([current_report(session)], []))


def current_report(session: Session) -> Report:
    sheet, report = session.sheet, session.sheet.review.report
    if not session.file:
        return report
    document = session.rendered()
    sentences = tuple(entry.sentence for entry in session.entries[: len(report.sentences)])
    measured = measure.cue_reports(
        document, document, sheet.verdicts, sheet.limits, Fitted((), sentences, {})
    )
    cues = tuple(
        replace(
            now,
            source=then.source,
            source_number=then.source_number,
            source_end_ms=then.source_end_ms,
            budget_tokens=then.budget_tokens,
        )
        for now, then in zip(measured, report.cues, strict=True)
    )
    after = measure.totals(document, sheet.verdicts, sheet.limits, report.signature.target_lang)
    return replace(report, output=session.file.output, after=after, cues=cues, sentences=sentences)
