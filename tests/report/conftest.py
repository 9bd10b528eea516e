from pathlib import Path

import pytest

from subfit.fitting.results import Fitted
from subfit.report.measure import cue_reports, totals
from subfit.report.model import Report, Signature
from subfit.subtitles.document import parse
from subfit.subtitles.limits import Limits
from subfit.subtitles.ttml_clock import clock_time
from subfit.text.rules import verdicts


def _document(cues, suffix):
    """A cue is a text, which shows for two seconds in every three, or its start, end and text."""
    timed = [
        (at * 3000, at * 3000 + 2000, cue) if isinstance(cue, str) else cue for at, cue in enumerate(cues)
    ]
    blocks = (f"{clock_time(start)} --> {clock_time(end)}\n{text}\n\n" for start, end, text in timed)
    return parse(("WEBVTT\n\n" * (suffix == ".vtt") + "".join(blocks)).encode())


@pytest.fixture(scope="session")
def make_report():
    """Builds the report of a run that turned the cues `before` into `after`; without `after`, of a check."""

    def build(before, after=None, sentences=(), langs=("en", "en"), name="film.srt", splits=(), limits=None):
        path, limits = Path("/home/Ann Lee/jobs") / name, limits or Limits(15)
        source, written = _document(before, path.suffix), _document(after or before, path.suffix)
        old, new = verdicts(source.cues, limits), verdicts(written.cues, limits)
        command = "check" if not after else "compress" if langs[0] == langs[1] else "translate"
        profile = "/home/Ann Lee/house.toml"
        return Report(
            input=path,
            output=after and path.with_stem(f"{path.stem}.fit"),
            skipped=False,
            signature=Signature("1.0", command, *langs, limits, None, {}, "graphemes", profile, limits, None),
            notes=(),
            before=totals(source, old, limits, None),
            after=after and totals(written, new, limits, None),
            cues=cue_reports(source, written, new, limits, Fitted((), tuple(sentences), {}), splits),
            sentences=tuple(sentences),
        )

    return build
