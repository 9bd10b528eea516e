import errno
import os
from pathlib import Path

import pytest

from subfit.engine import choice

OUTPUT = Path("film.de.srt")


def names():
    return sorted(path.name for path in Path().iterdir() if path.suffix != ".subfit")


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("option", ["-o x.srt", "--report x.json"])
def test_the_input_is_never_overwritten(run, film, link, option):
    original = film.read_bytes()
    link(film, option.split()[1])
    result = run(f"translate film.srt --force {option}")
    assert (result.code, film.read_bytes()) == (2, original)
    assert "never overwritten" in result.err


@pytest.mark.parametrize(
    ("option", "name"), [("", OUTPUT), ("-o x.srt", "x.srt"), ("--report x.json", "x.json")]
)
@pytest.mark.parametrize("written_before", [False, True])
def test_peoples_work_needs_force(run, option, name, written_before):
    if written_before:
        run(f"translate film.srt {option}")
    Path(name).write_text("mine")
    result = run(f"translate film.srt {option}")
    assert (result.code, Path(name).read_text()) == (2, "mine")
    assert ("was edited" if written_before else "not subfit's") in result.err
    assert run(f"translate film.srt {option} --force").code == 0
    assert Path(name).read_text() != "mine"


def test_an_edit_during_the_run_survives(run, pipeline):
    pipeline.meanwhile = lambda: OUTPUT.write_text("mine")
    assert (run("translate film.srt").code, OUTPUT.read_text()) == (2, "mine")


def test_a_repeat_is_skipped_but_keeps_its_flags(run, pipeline, tmp_path):
    run("translate film.srt --cps 15")
    result = run("translate film.srt --cps 15 --strict")
    assert (result.code, len(pipeline.calls)) == (1, 1)
    assert "up to date" in result.out
    assert "#1 00:00:01.000 Flagged as risky" in result.out
    [record] = (tmp_path / "cache").rglob("*.json")
    assert "garden" not in record.read_text().lower()


@pytest.mark.parametrize("option", ["--cps 12", "--beam 1", "--model t5-small", "--force", "--report r.json"])
def test_other_settings_replace_an_unedited_output(run, pipeline, option):
    run("translate film.srt")
    assert (run(f"translate film.srt {option}").code, len(pipeline.calls)) == (0, 2)


def test_a_changed_input_or_model_is_not_skipped(run, film, pipeline, monkeypatch):
    pair = {}
    monkeypatch.setattr(choice, "chosen", lambda *langs: pair.get(langs))
    pipeline.meanwhile = lambda: pair.update({("en", "de"): "some/model"})
    for _ in range(2):
        run("translate film.srt")
    assert len(pipeline.calls) == 1
    pair["en", "de"] = "other/model"
    run("translate film.srt")
    film.write_text(film.read_text().replace("garden", "pond"))
    run("translate film.srt")
    assert len(pipeline.calls) == 3
    assert "POND" in OUTPUT.read_text()


@pytest.mark.parametrize("files", [".", "film.de.srt film.srt"])
def test_own_outputs_are_not_taken_as_inputs(run, files):
    run("translate film.srt")
    assert run(f"translate {files} --to fr").code == 0
    assert names() == ["film.de.srt", "film.fr.srt", "film.srt"]


def test_an_output_equal_to_its_input_does_not_hide_the_input(run, film):
    film.write_text(film.read_text().replace("really very ", ""))
    run("compress .")
    assert Path("film.fit.srt").read_bytes() == film.read_bytes()
    assert "up to date" in run("compress .").out


def test_two_inputs_cannot_share_an_output(run, film):
    Path("film.en.srt").write_text(film.read_text().replace("garden", "pond"))
    result = run("translate . --force")
    assert result.code == 2
    assert "already an output of this run" in result.err
    assert "POND" in OUTPUT.read_text()


def test_a_full_disk_leaves_the_earlier_output_whole(run, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    OUTPUT.write_text("earlier")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in run("translate film.srt --force").err
    assert (OUTPUT.read_text(), names()) == ("earlier", ["film.de.srt", "film.srt"])


def test_permissions_are_ordinary_or_as_they_were(run, film):
    run("translate film.srt")
    assert OUTPUT.stat().st_mode == film.stat().st_mode
    OUTPUT.chmod(0o600)
    run("translate film.srt --force")
    assert OUTPUT.stat().st_mode & 0o777 == 0o600


def test_only_ordinary_files_are_replaced(run):
    os.mkfifo("pipe.srt")
    assert "not an ordinary" in run("translate film.srt -o pipe.srt --force").err


def test_other_cutter_weights_replace_an_unedited_output(run, pipeline, monkeypatch):
    run("compress film.srt")
    monkeypatch.setattr("subfit.fitting.loaded.changes_id", lambda _: "retrained")
    assert (run("compress film.srt").code, len(pipeline.calls)) == (0, 2)
