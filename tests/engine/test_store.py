import subprocess
import sys

import pytest

from subfit.engine import store
from subfit.errors import SubfitError
from subfit.progress import SILENT


@pytest.fixture
def source(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model/config.json").write_text("one")
    return tmp_path / "model"


def copy(files, folder):
    (folder / "copy").write_text(files.first("config.json").read_text())


def fail(_, folder):
    (folder / "half").write_text("")
    raise KeyboardInterrupt


def test_a_folder_is_exported_again_only_when_it_changes(source):
    first = store.obtain(str(source), "int8", copy, SILENT)
    (source / "film.srt").write_text("")
    assert store.obtain(str(source), "int8", fail, SILENT) == first
    (source / "config.json").write_text("other")
    second = store.obtain(str(source), "int8", copy, SILENT)
    assert ((second.folder / "copy").read_text(), store.entries()) == ("other", [second])
    assert second.signature != first.signature


def test_an_interrupted_export_leaves_no_entry(source):
    with pytest.raises(KeyboardInterrupt):
        store.obtain(str(source), "int8", fail, SILENT)
    assert store.entries() == []
    entry = store.obtain(str(source), "int8", copy, SILENT)
    assert sorted(path.name for path in entry.folder.iterdir()) == ["copy", "entry.json"]


def test_processes_that_start_together_export_once(source):
    script = """
import sys, time
from subfit.engine import store
from subfit.progress import SILENT
def export(files, folder):
    print("exported")
    time.sleep(0.5)
print(store.obtain(sys.argv[1], "int8", export, SILENT).variant)
"""
    command = [sys.executable, "-c", script, str(source)]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert sorted(process.communicate()[0] for process in processes) == [
        "exported\nint8\n",
        "int8\n",
        "int8\n",
    ]


def test_an_unusable_home_is_explained(source, home):
    home.write_text("")
    with pytest.raises(SubfitError, match="set SUBFIT_HOME"):
        store.obtain(str(source), "int8", copy, SILENT)


@pytest.mark.parametrize("model", ["", "t5-huge", "./absent", "a/b/c", "a/b..c"])
def test_a_bad_name_is_refused(model):
    with pytest.raises(SubfitError, match="not a folder, a hub id or a known model"):
        store.full_name(model)
