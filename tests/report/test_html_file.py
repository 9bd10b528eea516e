import base64
import hashlib
import re
from dataclasses import replace
from pathlib import Path

from subfit.errors import SubfitError
from subfit.fitting.results import Flag, SentenceResult
from subfit.report.changes import changes
from subfit.report.chart import chart
from subfit.report.html_file import to_html
from subfit.report.model import Failure
from subfit.subtitles.limits import Limits

LONG = "The old boat is really very slow today."


def page(*reports, failures=()):
    return to_html(reports, failures).decode()


def words(html):
    return re.findall(r'<div class="words"[^>]*>(.*?)</div>', html, re.DOTALL)


def test_flagged_changes_come_first_and_unchanged_cues_not_at_all(make_report):
    sentences = [
        SentenceResult((1,), "A big dog.", "A big dog.", "A dog.", 30),
        SentenceResult((3,), "I do not.", "I do not.", "I don't.", 30, flags=(Flag("risky", "Look."),)),
    ]
    before, after = ["Same.", "A big dog.", LONG, "I do not."], ["Same.", "A dog.", LONG, "I don't."]
    assert words(page(make_report(before, after, sentences))) == [
        *("I <del>do not</del>.", "I <ins>don&#39;t</ins>."),
        *(LONG, LONG),
        *("A <del>big</del> dog.", "A dog."),
    ]


def test_a_word_that_moves_to_another_cue_is_not_marked_and_a_flag_is_told_once(make_report):
    sentences = [
        SentenceResult(
            (0, 1), "", "We really must go home.", "We must go home.", 60, flags=(Flag("x", "Hm."),)
        ),
        SentenceResult((1,), "", "Now.", "Now.", 10),
    ]
    html = page(make_report(["We really must", "go home. Now."], ["We must go", "home. Now."], sentences))
    assert words(html) == ["We <del>really</del> must", "We must go", "go home. Now.", "home. Now."]
    assert html.count("Hm.") == 1


def test_a_translation_shows_its_cuts_and_each_sides_direction(make_report):
    sentence = SentenceResult((0,), "Very old.", "ישן מאוד.", "ישן.", 30)
    html = page(make_report(["Very old."], ["ישן."], [sentence], langs=("en", "he")))
    assert words(html) == ["Very old.", "ישן.", "ישן <del>מאוד</del>."]
    assert re.findall(r'lang="(\w+)" dir="(\w+)"', html) == [("en", "auto"), ("he", "rtl"), ("he", "rtl")]
    assert "English to Hebrew" in html


def test_a_split_cue_shows_its_original_once(make_report):
    report = make_report([(0, 8000, "One. Two.")], [(0, 4000, "One."), (4000, 8000, "Two.")], splits=[0])
    assert words(page(report)) == ["One. Two.", "One.", "", "Two."]


def test_users_text_stays_text(make_report):
    markup = "<img src=x onerror=alert(1)>{{ 7 * 7 }}"
    spelled = markup.replace("<", "&lt;")
    sentence = SentenceResult((0,), "", markup, "", 9, flags=(Flag("risky", f'Without "{markup}".'),))
    report = make_report(["Hi."], [f"<i>{spelled}\x9b</i>"], [sentence], ("en", "de"), f"{markup}\udcff.vtt")
    html = page(replace(report, notes=(markup,)), failures=[Failure(Path(markup), SubfitError(markup), None)])
    assert "<img" not in html and "<i>" not in html
    assert words(html)[1] == "&lt;img src=x onerror=alert(1)&gt;{{ 7 * 7 }}\ufffd"


def test_needs_nothing_else_and_names_no_folder(make_report):
    failure = Failure(Path("/home/Ann Lee/a.srt"), KeyError("Ann"), None)
    html = page(
        make_report([LONG], ["Slow."]), make_report([LONG], ["Slow."], name="b.srt"), failures=[failure]
    )
    [style] = re.findall("<style>(.*)</style>", html, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    assert f"default-src 'none'; style-src 'sha256-{digest}'" in html
    assert not re.search(r"<script|<link|src=|url\(|style=|Ann", html)
    assert re.findall('href="(.*?)"', html) == ["#file-1", "#file-2"]
    assert "house.toml" in html and "a.srt" in html


def test_a_check_has_one_side(make_report):
    html = page(make_report(["Fine.", LONG], langs=(None, None)))
    assert words(html) == [LONG]
    assert "1 of 2 (50%)" in html and "Too fast: 19.5 cps" in html and "After" not in html


def test_failures_alone():
    assert "It is empty." in page(failures=[Failure(Path("a.srt"), SubfitError("It is empty."), None)])


def test_the_chart_hides_no_fast_cue_in_a_long_film(make_report):
    report = make_report(["Fine."] * 999 + [LONG], ["Fine."] * 1000)
    before, after = chart(report, changes(report)).strips
    assert [bar.excess for bar in before.bars] == [0] * 999 + [12.6]
    assert (before.too_fast, after.too_fast) == (1, 0)


def test_the_chart_counts_words_where_the_limit_does(make_report):
    report = make_report([LONG, (5000, 5000, "No time.")], limits=Limits(None, wpm=160))
    [strip] = chart(report, changes(report)).strips
    assert (strip.limit, strip.unit, [bar.excess for bar in strip.bars]) == (160, "wpm", [21, 42])
