import json
import shutil
from pathlib import Path

import pytest

import subfit
from subfit.errors import SubfitError
from subfit.fitting import loaded
from subfit.fitting.postediting import second_opinion

SAMPLES = Path(__file__).parents[2] / "samples" / "postedit"
BOTH = "lighthouse.en.srt lighthouse.de.srt"


@pytest.fixture
def pipeline(monkeypatch, cutter):
    """The real one, with no translation model."""

    def refuse(*_):
        raise SubfitError("No known model translates en to de.")

    monkeypatch.setattr(loaded, "_cutters", [cutter])
    monkeypatch.setattr(loaded, "translator", refuse)
    monkeypatch.setattr(second_opinion, "load_translator", refuse)


@pytest.fixture(autouse=True)
def folder(film):
    return shutil.copytree(SAMPLES, film.parent, dirs_exist_ok=True)


def test_every_changed_cue_has_a_reason_and_the_others_keep_their_bytes(run, folder):
    draft = folder / "lighthouse.de.srt"
    draft.write_bytes(draft.read_bytes().replace(b"\n", b"\r\n"))
    result = run(f"postedit {BOTH} --adapter none --report log.json")
    assert (result.code, "Mended: shifted 3, loop 1, number 1, name 1." in result.out) == (0, True)
    [report] = json.loads((folder / "log.json").read_text(encoding="utf-8"))["files"]
    changed = [cue["number"] for cue in report["cues"] if cue["text"] != cue["source"]]
    told = [cue["number"] for cue in report["cues"] if any("mended-" in f["kind"] for f in cue["flags"])]
    assert changed == told == [1, 5, 6, 7, 8, 10, 12]
    written = (folder / "lighthouse.de.fit.srt").read_bytes()
    assert draft.read_bytes().replace(b"121", b"112").partition(b"Grota")[0] in written


def test_the_audit_goes_on_if_the_shipped_editor_cannot_be_had():
    report = subfit.postedit(*BOTH.split())
    assert ("112 Stufen" in report.cues[0].text, "--to de --postedit" in " ".join(report.notes)) == (
        True,
        True,
    )


def test_a_new_source_redoes_the_output(run, folder):
    assert not subfit.postedit(*BOTH.split(), adapter="none").skipped
    assert "is up to date" in run(f"postedit {BOTH} --adapter none").out
    source = folder / "lighthouse.en.srt"
    source.write_bytes(source.read_bytes().replace(b"112", b"98"))
    assert "98 Stufen" in subfit.postedit(*BOTH.split(), adapter="none").cues[0].text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            "lighthouse.de.srt lighthouse.en.srt",
            "swapped order, since lighthouse.de.srt has untranslated English",
        ),
        (
            "lighthouse.de.srt lighthouse.en.srt --to de",
            "swapped order, since lighthouse.de.srt is in German",
        ),
        ("film.de.srt film.srt", "swapped order, since film.de.srt is named like a translation"),
        ("film.srt lighthouse.en.srt", "both in English"),
        ("film.srt lighthouse.de.srt", "different programmes"),
        (f"{BOTH} -o lighthouse.en.srt --force", "inputs are never overwritten"),
        (f"{BOTH} --to de,fr", "one language"),
        ("lighthouse.en.srt .", "is a folder"),
        ("- -", "not both"),
    ],
)
def test_a_wrong_pair_is_refused(run, folder, arguments, message):
    shutil.copy(folder / "lighthouse.de.srt", folder / "film.de.srt")
    result = run(f"postedit {arguments}")
    assert (result.code, message in " ".join(result.err.split())) == (2, True)
    assert not list(folder.glob("*.fit.*"))
