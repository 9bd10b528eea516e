from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.errors import SubfitError
from subfit.subtitles import ttml
from subfit.subtitles.document import parse
from subfit.subtitles.markup import visible
from subfit.subtitles.rewrite import retime, rewrite
from subfit.subtitles.ttml_clock import Clock

TIMES = 'begin="1s" end="2s"'
NTSC = {"frameRate": "30", "frameRateMultiplier": "1000 1001"}


def page(body, root="", prolog=""):
    return f'{prolog}<tt xml:lang="en-GB" {root}>\n<body><div>\n  {body}\n</div></body></tt>'


def cue_of(body, root=""):
    return parse(page(body, root).encode()).cues[0]


@pytest.mark.parametrize(
    ("content", "seen"),
    [
        ("\n  Öl \n <span a='>'> and</span> tar <br />\n fish<br></br>nets ", "Öl and tar\nfish\nnets"),
        ("R&amp;D &#233;<![CDATA[ <b> ]]>", "R&D é <b>"),
        ("<metadata><desc>Hidden</desc></metadata>Up<!-- a > b --><?x y?>hill", "Uphill"),
        ('<span xml:space="preserve">Up\nhill</span>', "Up\nhill"),
    ],
)
def test_text_is_what_a_player_shows(content, seen):
    assert visible(cue_of(f"<p {TIMES}>{content}</p>")) == seen


@pytest.mark.parametrize(
    ("body", "root", "times"),
    [
        ('<p begin="00:01:02.5" dur="1500ms">a</p>', "", (62500, 64000)),
        ('<p begin="15000000t" end="0.5m">a</p>', 'ttp:tickRate="10000000"', (1500, 30000)),
        ('<p begin="00:00:01:05" end="50f">a</p>', 'ttp:frameRate="25"', (1200, 2000)),
        ('<div begin="10s" end="12s"><p begin="1s" end="5s">a</p></div>', "", (11000, 12000)),
        ('<div timeContainer="seq"><div dur="3s"/><p dur="2s">a</p></div>', "", (3000, 5000)),
        ('<p><span begin="4s" end="5s">a</span><span begin="5s" end="7s">b</span></p>', "", (4000, 7000)),
    ],
)
def test_times(body, root, times):
    cue = cue_of(body, root)
    assert (cue.start_ms, cue.end_ms) == times


def test_timecode_counts_frames():
    assert Clock.of({**NTSC, "timeBase": "smpte"}).read("01:00:00:00") == 3_603_600
    assert Clock.of({**NTSC, "timeBase": "smpte", "dropMode": "dropNTSC"}).read("01:00:00:00") == 3_599_996


@given(
    st.integers(0, 10**7),
    st.sampled_from(["1f", "1t", "1s", "00:00:01.000", "00:00:01:00"]),
    st.sampled_from([{}, {"timeBase": "smpte"}, {"timeBase": "smpte", "dropMode": "dropNTSC"}]),
)
def test_a_written_time_reads_back_within_half_a_frame(time_ms, like, root):
    clock = Clock.of(NTSC | root)
    assert abs(clock.read(clock.spell(time_ms, like)) - time_ms) <= 17


def test_timed_words_and_ruby_are_fixed():
    assert cue_of(f'<p {TIMES}>La<span begin="0.5s">la</span></p>').is_fixed
    assert cue_of(f'<p {TIMES}><span tts:ruby="container">山</span></p>').is_fixed


def test_only_text_is_rewritten():
    template = page(f"<tt:p {TIMES}>\n <!-- é -->{{}}\n</tt:p><p {TIMES}>K&#101;pt  </p>")
    document = parse(template.format("Öld").encode())
    written = rewrite(document, ["<span>A</span>\nb &amp; ]]>", "Kept"], ttml, "en").document
    assert written.data.decode() == template.format("<span>A</span><tt:br/>b &amp; ]]&gt;")


def test_a_translation_declares_its_language_and_obeys_the_declared_encoding():
    template = page(f"<p {TIMES}>{{}}</p>", prolog='<?xml version="1.0" encoding="ISO-8859-1"?>')
    written = rewrite(parse(template.format("Oil").encode()), ["Öl"], ttml, "de")
    assert written.document.data.decode() == template.format("&#214;l").replace("en-GB", "de")
    assert "now de" in written.notes[0]


def test_a_split_keeps_attributes_and_the_form_of_times():
    paragraph = "<p xml:id='{}' begin='{}t' dur='{}t' region='top'>{}</p>"
    document = parse(page(paragraph.format("a", 1000, 4000, "Up, down"), 'ttp:tickRate="1000"').encode())
    parts = [
        replace(document.cues[0], end_ms=2000, text="Up,"),
        replace(document.cues[0], start_ms=2100, text="down"),
    ]
    expected = paragraph.format("a", 1000, 1000, "Up,") + "\n  " + paragraph.format("a-2", 2100, 2900, "down")
    assert retime(document, {0: parts}).data.decode() == page(expected, 'ttp:tickRate="1000"')


def test_inherited_times_are_not_changed():
    document = parse(page(f"<div {TIMES}><p>Up</p></div>").encode())
    with pytest.raises(SubfitError, match="line 3 depend on other elements"):
        retime(document, {0: [replace(document.cues[0], end_ms=2500)]})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            page(f"<p {TIMES}>&b;</p>", prolog='<!DOCTYPE tt [<!ENTITY a "xx"><!ENTITY b "&a;&a;">]>'),
            "DOCTYPE",
        ),
        (page(f"<p {TIMES}>&a;</p>", prolog='<!DOCTYPE tt [<!ENTITY a SYSTEM "absent.txt">]>'), "DOCTYPE"),
        (page(f"<p {TIMES}>&nbsp;</p>"), r"line 3 is not valid XML \(undefined entity"),
        (page(f"<p {TIMES}>Up"), r"line 4 is not valid XML \(mismatched"),
        (page(f"<p {TIMES}>Up</p>")[:-5], "line 4 is not valid XML"),
        (page("<div>" * 200), "more than 100 deep"),
        (page('<p begin="soon" end="2s">Up</p>'), "line 3 has an unreadable time, 'soon'"),
        (page('<p begin="1s">Up</p>'), "line 3 has a cue with no end"),
        (page("", 'ttp:frameRate="0"'), "unusable rate"),
        ('<?xml version="1.0"?>\n<svg/>', "line 2 opens XML that is not TTML"),
    ],
    ids=lambda value: value[-30:],
)
def test_damage_and_entity_tricks_are_refused(content, message):
    with pytest.raises(SubfitError, match=message):
        parse(content.encode())
