import shutil
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

import subfit
from subfit.cli.app import main
from subfit.desktop import questions
from subfit.desktop.cue_list import STATE, TEXT
from subfit.review.opening import open_review
from tests.fitted_film import CUT, HOME, OPEN, WALK, change

HARBOUR = Path(__file__).parents[2] / "samples" / "harbour.srt"


def press(*keys):
    for each in keys:
        combination = QKeySequence(each)[0]
        QTest.keyClick(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())


def type_over(text):
    press("Ctrl+A")
    QTest.keyClicks(QApplication.focusWidget(), text)


def wait_until(condition):
    for _ in range(12_000):
        QApplication.processEvents()
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("It never happened.")


def plain(label):
    return QTextDocumentFragment.fromHtml(label.text()).toPlainText()


def cell(window, row, column):
    return window.review.list.rows.index(row, column).data()


def run(window, job):
    window.job.form.job.setCurrentIndex(window.job.form.job.findData(job))
    QTest.mouseClick(window.job.run_button, Qt.MouseButton.LeftButton)
    wait_until(lambda: not window.job.runner.is_running)


def test_drop_run_edit_undo_save_reopen_and_run_again(show, tmp_path, cutter):
    source, window = Path(shutil.copy(HARBOUR, tmp_path)), show()
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(source)])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *buttons))
    window.job.form.cps.setText("14,0")
    run(window, "compress")
    written = tmp_path / "harbour.fit.srt"
    assert window.windowTitle() == "harbour.fit.srt – subfit"

    press("Ctrl+Home", "E")
    type_over("The ferry sails at seven.")
    press("Return", "E")
    type_over("A slip.")
    press("Return", "Ctrl+Z", "Ctrl+S")
    assert "<i>The ferry sails at seven.</i>" in written.read_text()
    assert window.close()

    window = show(written)
    assert (cell(window, 0, TEXT), cell(window, 0, STATE)) == ("The ferry sails at seven.", "Edited")
    press("Ctrl+R")
    assert window.job.form.cps.text() == "14"
    window.job.form.cps.setText("30")
    run(window, "compress")
    assert (cell(window, 0, TEXT), window.review.session.sheet.limits.cps) == (
        "The ferry sails at seven.",
        30,
    )


def test_a_draft_is_post_edited_against_its_source(show, tmp_path, cutter):
    source, draft = tmp_path / "ferry.en.srt", tmp_path / "ferry.de.srt"
    cue = "1\n00:00:01,000 --> 00:00:09,000\n{}\n"
    source.write_text(cue.format("The old ferry can carry 40 people and their bicycles."), encoding="utf-8")
    draft.write_text(cue.format("Die alte Fähre kann 14 Leute und ihre Räder tragen."), encoding="utf-8")
    window = show(draft)
    window.job.form.original.edit.setText(str(source))
    run(window, "postedit")
    assert "kann 40 Leute" in " ".join(cell(window, 0, TEXT).split())
    assert plain(window.review.detail.source).startswith("The old ferry")
    press("Ctrl+R")
    assert (window.job.form.command, window.job.form.keywords()["source"]) == ("postedit", str(source))


def test_a_cancelled_job_writes_nothing(show, film):
    window = show(film)
    window.job.form.job.setCurrentIndex(1)
    window.job.run_button.click()
    window.job.cancel_button.click()
    assert (window.banner.text(), list(film.parent.iterdir())) == ("Cancelled.", [film])
    assert window.job.run_button.isEnabled()


def test_a_foreign_output_is_replaced_only_after_asking(show, film, monkeypatch):
    asked = []
    monkeypatch.setattr(questions, "may_replace", lambda _, cause: asked.append(cause))
    film.with_name("film.fit.srt").write_text("mine")
    run(show(film), "compress")
    assert asked == [f"{film.with_name('film.fit.srt')} exists and is not subfit's"]


def test_a_check_lists_the_cues_and_changes_nothing(show, film):
    window = show(film)
    run(window, "check")
    press("A", "E", "L")
    assert window.review.summary.text() == "4 of 6 cues fit · 2 flagged"
    assert list(film.parent.iterdir()) == [film]


def test_the_keys_go_through_the_flags(show, output):
    window = show(output)
    page = window.review
    assert (page.number, "may have changed the meaning" in page.detail.flags.text()) == (CUT, True)
    press("1", "L", "A")
    assert (cell(window, 0, TEXT), cell(window, 0, STATE)) == ("The tower is far away.", "Accepted, locked")
    assert page.number == OPEN
    press("N", "O")
    assert (page.number, page.list.currentIndex().row()) == (HOME, 0)
    assert page.detail.timing.text().startswith("1.2 s more would keep everything")
    press("Ctrl+Z")
    assert (page.number, page.entry.decision.accepted) == (CUT, False)


def test_counts_follow_each_key_and_a_pause_stores_the_text(show, output):
    window = show(output)
    press("N", "E")
    type_over("Nobody left")
    assert "11 of 17 · 11 cps" in plain(window.review.detail.boxes[0].counts)
    wait_until(lambda: open_review(output).entries[HOME].sentence.text == "Nobody left")
    QTest.keyClicks(QApplication.focusWidget(), " then.")
    press("Esc")
    assert (open_review(output).work.decisions, window.review.session.can_undo) == ({}, False)


def test_a_cue_is_edited_line_by_line_and_leaving_it_stores_it(show, output):
    window = show(output)
    window.review.list.select(WALK)
    press("E", "Tab", "Tab")
    type_over("until")
    press("Return")
    QTest.keyClicks(QApplication.focusWidget(), "dusk.")
    QTest.mouseClick(window.review.strip, Qt.MouseButton.LeftButton, pos=QPoint(1, 5))
    assert (window.review.number, open_review(output).sheet.cues[3].text) == (CUT, "until\ndusk.")
    assert cell(window, WALK, TEXT) == "We walked along the beach until dusk."


@pytest.mark.parametrize(("answer", "closes", "is_written"), [("Yes", 1, 1), ("No", 1, 0), ("Cancel", 0, 0)])
def test_closing_offers_to_save_and_loses_nothing(show, output, answer, closes, is_written):
    window = show(output)
    press("E")
    type_over("It is far.")
    button = QMessageBox.StandardButton[answer]
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().button(button).click())
    assert (window.close(), "It is far." in output.read_text()) == (closes, is_written)
    assert open_review(output).entries[CUT].sentence.text == "It is far."


def test_edits_from_elsewhere_show_on_coming_back(show, output):
    window = show(output)
    show()
    change(output, "the beach", "the dunes")
    window.activateWindow()
    wait_until(lambda: "the dunes" in cell(window, WALK, TEXT))
    assert "edited elsewhere" in window.banner.text()


def test_text_stays_text_and_runs_in_its_own_direction(show, output):
    session = open_review(output)
    session.edit(CUT, "<img src=x> &amp; <h1>far</h1>")
    session.edit(OPEN, "Tom هل المنارة مفتوحة؟")
    window = show(output)
    window.review.list.select(OPEN)
    detail = window.review.detail
    assert plain(detail.before) == "<img src=x> &amp; <h1>far</h1>"
    assert detail.editor.document().firstBlock().textDirection() == Qt.LayoutDirection.RightToLeft


def test_a_report_opens_and_a_reviewed_one_is_exported(show, film, monkeypatch):
    subfit.translate(film, source_lang="en", target_lang="de", report="r.json")
    monkeypatch.setattr(questions, "report_to_save", lambda *_: Path("client.html"))
    window = show(Path("r.json"))
    window.review.list.select(WALK)
    assert "along the Strand" in plain(window.review.detail.full)
    press("E")
    type_over("Wir gingen am Meer entlang.")
    press("Ctrl+Shift+E")
    assert "entlang" in Path("client.html").read_text()


def test_a_bad_file_is_named_in_the_window(show, film):
    Path("r.json").write_text("[]")
    assert "is damaged" in show(Path("r.json")).banner.text()
    assert "Cannot read" in show(Path("missing.srt")).banner.text()


def test_the_video_plays_the_current_cue_under_its_subtitle(show, output):
    frames = (b"FRAME\n" + bytes([16 + 4 * n]) * 256 + b"\x80" * 128 for n in range(50))
    Path("film.y4m").write_bytes(b"YUV4MPEG2 W16 H16 F10:1 Ip A1:1 C420jpeg\n" + b"".join(frames))
    window = show(output)
    window.open(Path("film.y4m"))
    player, positions_ms = window.review.player, []
    wait_until(lambda: player.media.position() == 1000)
    player.media.positionChanged.connect(positions_ms.append)
    press("Space")
    assert (player.media.isPlaying(), player.subtitle) == (True, "The old lighthouse is far away.")
    wait_until(lambda: not player.media.isPlaying())
    assert (max(positions_ms) >= 3000, player.media.position()) == (True, 1000)


def test_without_the_extra_one_line_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setattr("subfit.desktop.start.find_spec", lambda _: None)
    with pytest.raises(SystemExit, match="2"):
        main(["review"])
    assert capsys.readouterr().err.endswith("pip install '.[desktop]'\n")
