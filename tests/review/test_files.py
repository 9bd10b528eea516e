import errno
import json
import os
from pathlib import Path

import pytest

import subfit
from subfit.errors import SubfitError
from subfit.jobs.review_file import beside
from subfit.review.opening import open_report, open_review, reports_in
from tests.fitted_film import CUT, HOME, WALK, change


def test_work_survives_without_a_save_and_in_a_moved_folder(session, output, tmp_path):
    written = output.read_bytes()
    session.edit(HOME, "Nobody left.")
    session.lock(CUT)
    assert output.read_bytes() == written
    moved = output.parent.rename(tmp_path / "moved")
    again = open_review(beside(moved / output.name))
    assert (again.entries[CUT].decision.locked, again.sheet.review.report.input) == (True, moved / "film.srt")
    again.save()
    assert (moved / output.name).read_bytes() == written.replace(b"wanted to go home that night", b"left")


def test_a_second_window_cannot_undo_the_work_of_the_first(session, output):
    other = open_review(output)
    session.edit(HOME, "Nobody left.")
    with pytest.raises(SubfitError, match="Another window"):
        other.lock(CUT)
    other.lock(CUT)
    assert set(open_review(output).work.decisions) == {CUT, HOME}


def test_a_change_that_cannot_be_stored_does_not_happen(session, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SubfitError, match="No space left"):
        session.edit(HOME, "Nobody left.")
    assert (session.work.decisions, session.can_undo) == ({}, False)


def test_edits_from_another_program_are_merged_and_kept(session, film, output):
    session.edit(HOME, "Nobody left.")
    change(output, "the beach", "the dunes")
    change(output, "00:00:03,000", "00:00:03,500")
    session.save()
    assert all(part in output.read_text() for part in ("Nobody left.", "the dunes", "00:00:03,500"))
    assert session.entries[WALK].sentence.text == "We walked along the dunes until the sun went down."
    with pytest.raises(SubfitError, match="was edited"):
        subfit.compress(film, lang="en")
    subfit.compress(film, lang="en", force=True)
    assert "the dunes" in output.read_text()


@pytest.mark.parametrize(
    ("old", "new"),
    [("that night.", "then."), ("night.\n", "night.\n\n7\n00:00:30,000 --> 00:00:31,000\nBye.\n")],
)
def test_what_cannot_be_merged_is_left_alone(session, output, old, new):
    session.edit(HOME, "Nobody left.")
    change(output, old, new)
    theirs = output.read_bytes()
    with pytest.raises(SubfitError, match="Save As"):
        session.save()
    session.save_as(output.with_name("mine.srt"))
    assert output.read_bytes() == theirs
    assert open_review(Path("mine.srt")).entries[HOME].sentence.text == "Nobody left."
    assert "Nobody left." in Path("mine.srt").read_text()


def test_the_input_is_never_saved_over(session, film):
    with pytest.raises(SubfitError, match="never overwritten"):
        session.save_as(film)


def test_a_deleted_output_is_written_again(session, output):
    written = output.read_bytes()
    output.unlink()
    open_review(output).save()
    assert output.read_bytes() == written


def test_a_report_of_the_first_release_opens(film):
    output = subfit.compress(film, lang="en", report="r.json", output="film.vtt").output
    beside(output).unlink()
    fields = json.loads(Path("r.json").read_text())
    [file] = fields["files"]
    for part, names in [
        ([file["signature"]], ["profile", "source_limits", "assumed_fps"]),
        (file["cues"], ["source_number", "source_end_ms"]),
        (file["sentences"], ["extra_ms", "extra_ms_by_cue"]),
    ]:
        for each in part:
            for name in names:
                del each[name]
    file["signature"] |= {"limits": {"cps": 17, "line_length": None, "max_lines": None}, "options": None}
    Path("r.json").write_text(json.dumps(fields))
    session = open_report(*reports_in(Path("r.json")))
    session.edit(HOME, "Tom & I left.")
    session.save()
    assert "Tom &amp; I left." in output.read_text()


def test_a_check_or_a_report_without_its_subtitles_can_be_read(film):
    output = subfit.compress(film, lang="en", report="r.json").output
    output.unlink()
    beside(output).unlink()
    for report in (subfit.check(film), *reports_in(Path("r.json"))):
        session = open_report(report)
        assert (session.entries[-1].is_open, session.is_editable(0)) == (True, False)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"review_version": 1', '"review_version": 2', "upgrade subfit"),
        ('"texts": {}', '"texts": {"99": "x"}', "damaged"),
        ('"start_ms": 1000', '"start_ms": "soon"', "damaged"),
        ("{", "", "damaged"),
    ],
)
def test_a_damaged_or_later_review_file_is_refused_and_never_lost(film, output, old, new, message):
    change(beside(output), old, new)
    content = beside(output).read_bytes()
    with pytest.raises(SubfitError, match=message):
        open_review(output)
    with pytest.raises(SubfitError, match="--force"):
        subfit.compress(film, lang="en")
    subfit.compress(film, lang="en", force=True)
    assert Path("film.fit.srt.1.subfit").read_bytes() == content
