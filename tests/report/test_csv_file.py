import codecs
import csv
import io
from pathlib import Path

import pytest

from subfit.errors import SubfitError
from subfit.fitting.results import Flag, SentenceResult
from subfit.report.csv_file import to_csv
from subfit.report.model import Failure

LONG = "The old boat is really very slow today."


def cells(reports, failures=()):
    data = to_csv(reports, failures)
    assert data.startswith(codecs.BOM_UTF16_LE)
    return list(csv.DictReader(io.StringIO(data.decode("utf-16"), newline=""), dialect=csv.excel_tab))


def rows(reports, failures=()):
    return [
        {key: cell.lstrip("\u200b") for key, cell in row.items() if cell} for row in cells(reports, failures)
    ]


def test_logs_only_changed_and_flagged_cues(make_report):
    cut = SentenceResult((1,), LONG, LONG, "The boat is slow.", 30, flags=(Flag("risky", "Look."),))
    report = make_report(["Same.", f"<i>{LONG}</i>"], ["Same.", "<i>The boat\nis slow.</i>"], [cut])
    assert rows([report]) == [
        {
            "File": "film.fit.srt",
            "Cue": "2",
            "Start": "00:00:03.000",
            "End": "00:00:05.000",
            "Change": "shortened",
            "Priority": "1",
            "Before": LONG,
            "After": "The boat / is slow.",
            "Flags": "Look.",
            "Unshortened": LONG,
            "Speed before": "19.5 cps",
            "Speed after": "8.0 cps",
            "Characters": "16",
            "Room": "30",
        }
    ]


@pytest.mark.parametrize("text", ["=1+1", "- Yes.", "+49", "@A1", "1/2", "007", "WAHR", 'a"\t=1', "#N/A"])
def test_text_is_never_read_as_anything_else(make_report, text):
    [row] = cells([make_report(["Hello."], [text], name="=2+2.srt")])
    assert row["After"] == "\u200b" + text.replace("\t", " ")
    numbers = {key for key, cell in row.items() if cell and not cell.startswith("\u200b")}
    assert numbers == {"Cue", "Characters", "Room"}


def test_names_what_retiming_did(make_report):
    before = [(0, 1000, "One."), (3000, 9000, "Two. Three.")]
    after = [(0, 1400, "One."), (3000, 6000, "Two."), (6000, 9000, "Three.")]
    found = rows([make_report(before, after, splits=[1])])
    assert [row["Change"] for row in found] == ["retimed", "split", "split"]
    assert (found[0]["End before"], found[0]["End"]) == ("00:00:01.000", "00:00:01.400")


def test_checks_and_failures(make_report):
    path = Path("/home/Ann Lee/jobs/bad.srt")
    failures = [
        Failure(path, SubfitError(f"Cannot read {path}: it is empty."), None),
        Failure(path, SubfitError("Cannot write /mnt/Big Client/bad.de.srt."), "de"),
    ]
    first, second, *checked = rows([make_report(["Fine.", LONG])] * 2, failures)
    assert first == {"File": "bad.srt", "Change": "failed", "Flags": "Cannot read bad.srt: it is empty."}
    assert second["File"] == "bad.srt (to de)" and "Client" not in second["Flags"]
    assert [(row["File"], row["Cue"], "After" in row) for row in checked] == [
        ("film.srt (1)", "2", False),
        ("film.srt (2)", "2", False),
    ]
