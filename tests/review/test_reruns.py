from pathlib import Path

import pytest

import subfit
from subfit.errors import SubfitError
from subfit.jobs.review_file import beside
from subfit.review.opening import open_review
from tests.fitted_film import CUT, HOME, NO, NORA, WALK, change


def rerun(**options):
    return subfit.compress("film.srt", lang="en", **options)


@pytest.mark.parametrize(("is_saved", "force"), [(False, False), (True, False), (True, True)])
def test_locked_and_edited_sentences_are_kept_with_their_line_breaks(session, output, is_saved, force):
    session.lock(CUT)
    session.edit_cues(WALK, {2: "We\n<i>strolled</i>"})
    if is_saved:
        session.save()
    report = rerun(cps=30, force=force)
    assert [report.cues[at].text for at in (0, 2)] == [
        "The old lighthouse is far away.",
        "We\n<i>strolled</i>",
    ]
    assert report.sentences[CUT].full == "The old lighthouse is really very far away."
    assert [flag.kind for flag in report.sentences[CUT].flags] == ["risky"]
    assert (rerun(cps=30).skipped, "strolled" in output.read_text()) == (True, True)


def test_a_kept_sentence_is_never_cut_but_is_wrapped_for_new_limits(session):
    session.edit(CUT, "The old lighthouse is really very far.")
    cue = rerun(line_length=20).cues[0]
    assert (cue.text, cue.broken) == ("The old lighthouse\nis really very far.", ("cps",))


def test_a_rerun_splits_the_same_cues(film):
    film.write_text("1\n00:00:01,000 --> 00:00:06,000\nThe old lighthouse is far, so we walk.\n")
    options = {"retime": True, "cps": 40, "line_length": 24, "max_lines": 1}
    session = open_review(rerun(**options).output)
    session.edit(CUT, "It is far, so we go.")
    assert len(session.entries[CUT].sentence.cues) == 2
    assert [cue.text for cue in rerun(**options).cues] == [cue.text for cue in session.sheet.cues]


def test_an_acceptance_lasts_while_the_wording_does(session, output):
    session.accept(CUT)
    session.accept(HOME)
    rerun(cps=30)
    assert list(open_review(output).work.decisions) == [HOME]


def test_a_reset_sentence_is_fitted_again(session, output):
    session.edit(CUT, "It is far.")
    rerun()
    open_review(output).reset(CUT)
    assert rerun().cues[0].text == "The old lighthouse is far away."


def test_work_follows_its_sentence_through_a_corrected_source(session, film, output):
    session.edit(NORA, "Never.")
    session.edit(HOME, "Nobody left.")
    film.write_text(f"0\n00:00:00,000 --> 00:00:00,900\nLook.\n\n{film.read_text()}")
    change(film, "go home that night", "go home that evening")
    for _ in range(2):
        report = rerun(force=True)
        assert [report.sentences[n + 1].text for n in (NO, NORA, HOME)] == ["No.", "Never.", "Nobody left."]
        assert [flag.kind for flag in report.cues[-1].flags] == ["source-changed"]
    open_review(output).accept(HOME + 1)
    assert rerun(force=True).cues[-1].flags == ()


def test_work_whose_source_is_gone_waits_for_it_to_return(session, film):
    session.edit(HOME, "Nobody left.")
    change(film, "Nobody wanted to go home that night.", "Hush.")
    report = rerun()
    assert (report.cues[-1].text, "source is gone: 1" in report.notes[0]) == ("Hush.", True)
    change(film, "Hush.", "Nobody wanted to go home that night.")
    assert rerun().cues[-1].text == "Nobody left."


def test_a_reviewed_output_is_not_replaced_once_its_review_file_is_gone(session, output):
    session.edit(HOME, "Nobody left.")
    rerun()
    beside(output).unlink()
    with pytest.raises(SubfitError, match="review file is gone"):
        rerun()


def test_work_does_not_pass_into_another_language(session, film, output):
    session.edit(HOME, "Nobody left.")
    with pytest.raises(SubfitError, match="another language"):
        subfit.translate(film, source_lang="en", target_lang="de", output=output)
    subfit.translate(film, source_lang="en", target_lang="de", output=output, force=True)
    assert ("Nobody left." in output.read_text(), Path("film.fit.srt.1.subfit").exists()) == (False, True)


def test_an_edit_during_a_run_stops_the_run(session, output):
    class Editing(subfit.Progress):
        def update(self, task, done, total):
            if task == "Shortening":
                session.edit(HOME, "Nobody left.")

    with pytest.raises(SubfitError, match="meanwhile"):
        rerun(cps=16, progress=Editing())
    assert open_review(output).entries[HOME].sentence.text == "Nobody left."


def test_a_run_that_was_killed_before_its_review_file_is_done_again(session, output):
    session.edit(HOME, "Nobody left.")
    earlier = beside(output).read_bytes()
    rerun(cps=30)
    beside(output).write_bytes(earlier)
    assert "from another run" in open_review(output).notice
    assert (rerun(cps=30).cues[-1].text, open_review(output).notice) == ("Nobody left.", "")


def test_a_folder_run_knows_outputs_by_their_review_files(output, monkeypatch, tmp_path):
    monkeypatch.setenv("SUBFIT_HOME", str(tmp_path / "another-cache"))
    assert [each.output.name for each in subfit.run_batch("compress", ".", lang="en")] == [output.name]


def test_a_pipe_leaves_no_review_file(film, capfd):
    rerun(output="-")
    assert ("far away" in capfd.readouterr().out, list(film.parent.iterdir())) == (True, [film])


def test_the_review_file_is_as_private_as_its_output(output):
    output.chmod(0o600)
    rerun(force=True)
    assert beside(output).stat().st_mode & 0o777 == 0o600
