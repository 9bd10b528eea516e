"""Real processes, with pipes, signals and a limit on file size. The cues fit, so no model is loaded."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

COMPRESS = ["compress", "--lang", "it", "--cps", "30"]
KILL_AT_RENAME = """
import os, pathlib
rename = pathlib.Path.replace
def dying(self, target):
    if pathlib.Path(target).suffix != ".srt":
        return rename(self, target)
    if {renames}:
        rename(self, target)
    os.kill(os.getpid(), 9)
pathlib.Path.replace = dying
"""
NO_ROOM = """
import resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (60, 60))
"""


def subfit(*arguments, prelude="", **streams):
    program = f"from subfit.cli.app import main\n{prelude}\nmain()"
    return subprocess.run([sys.executable, "-B", "-c", program, *arguments], capture_output=True, **streams)


def test_a_pipe_carries_the_subtitles_and_nothing_else(film):
    data = film.read_bytes().replace(b"\n", b"\r\n")
    result = subfit(*COMPRESS, "-", input=data)
    assert (result.returncode, result.stdout) == (0, data)
    assert b"Compressing standard input" in result.stderr
    assert list(film.parent.iterdir()) == [film]


def test_standard_input_is_checked_and_named_in_errors(run, film, monkeypatch):
    with film.open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert run("check -").code == 1
        assert "Cannot read standard input: it is empty" in run("check -").err


def test_a_file_on_standard_input_is_not_overwritten(film):
    with film.open() as stream:
        assert (
            b"never overwritten" in subfit(*COMPRESS, "-", "-o", "film.srt", "--force", stdin=stream).stderr
        )


@pytest.mark.parametrize("renames", [False, True])
def test_a_kill_while_writing_leaves_a_whole_output_that_is_known(run, film, renames):
    output = Path("film.fit.srt")
    run("compress film.srt")
    source, earlier = film.read_bytes(), output.read_bytes()
    result = subfit(*COMPRESS, "film.srt", prelude=KILL_AT_RENAME.format(renames=renames))
    assert result.returncode == -signal.SIGKILL
    assert (film.read_bytes(), output.read_bytes()) == (source, source if renames else earlier)
    rerun = run(" ".join([*COMPRESS, "."]))
    assert (rerun.code, "up to date" in rerun.out) == (0, False)  # its review file was still to be written


def test_running_out_of_room_in_mid_write_leaves_the_earlier_output(run, film):
    run("compress film.srt")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = subfit(*COMPRESS, "film.srt", prelude=NO_ROOM)
    assert (result.returncode, b"Cannot write film.fit.srt" in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
    assert "up to date" in run("compress film.srt").out
