from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subfit.errors import SubfitError
from subfit.subtitles import document
from subfit.subtitles.document import parse, read

A = "00:00:01,000 --> 00:00:02,000"
B = "00:00:03,000 --> 00:00:04,000"
VA, VB = "00:01.000 --> 00:02.000", "00:03.000 --> 00:04.000"


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        (f"1\n{A}\nUp\n\nand away\n\n2\n{B}\nDown", ["Up\n\nand away", "Down"]),
        (f"{A}\nUp\n1999\n\n{B}\n8\n", ["Up\n1999", "8"]),
        (f"1\n{A}\n2\n{B}\nDown\n", ["", "Down"]),
        (f"1\n\n{A}\n\nUp\n\n\n2\n\n{B}\n\nDown\n", ["Up", "Down"]),
        (f"\ufeff\n\u200e1\r{A}\rUp\r \r\ufeff2\r{B} X1:1\rDown\r\x1a", ["Up", "Down"]),
        (f"1\r\r\n{A}\r\r\nUp\r\r\nhigh\r\r\n\r\r\n2.\r\r\n{B}\r\r\nDown", ["Up\nhigh", "Down"]),
        (f"1\n{A}\n9:30 --> lunch\n\n2\n{B}\n00:00:09,000 sharp", ["9:30 --> lunch", "00:00:09,000 sharp"]),
        ("1\n0:0:1.000-->00:00:02\nUp\n\n2\n00:03,000 --> 00:00:04:000\nDown", ["Up", "Down"]),
        (f"WEBVTT\n{VA}\n \nUp\n\nNOTE hm\n\nid\n{VB} line:0\nDown", [" \nUp", "Down"]),
        (f"\ufeffWEBVTT\n \n1\n{VA}\nUp\n \n2\n{VB}\nDown\n ", ["Up", "Down"]),
    ],
)
def test_untidy_files_give_the_right_cues(content, texts):
    found = parse(content.encode())
    assert [(cue.start_ms, cue.end_ms) for cue in found.cues] == [(1000, 2000), (3000, 4000)]
    assert [cue.text for cue in found.cues] == texts
    assert found.notes == ()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"1\n{A}\nUp\n\n2\n00:00:03,000 --> 00:00:O4,000\nDown", "line 6 has unreadable times"),
        (f"1\n{A}\nUp\n\n2\n00:00:03,000 -> 00:00:04,000\nDown", "line 6 has unreadable times"),
        (f"1\n{A}\nUp\n\n2\n00:00:0", "line 6 has unreadable times"),
        (f"1\n00:00:01,000 –> 00:00:02,000\nUp\n\n2\n{B}\nDown", "line 2 has unreadable times"),
        (f"1\n{A}\nUp\n\n2\nLost\n\n3\n{B}\nDown", "line 5 starts a cue that has no times"),
        (f"WEBVTT\n\n{A}\nUp", "line 3 has unreadable times"),
        ("{25}{50}Up|and away", "line 1 shows that it is MicroDVD"),
        ("\n0:00:01.000,0:00:02.000\nUp", "line 2 shows that it is SBV"),
        ("\nDear all", "no line holds a cue's times, and line 2 is 'Dear all'"),
        ("WEBVTT\n", "starts as WebVTT but has no cue"),
        (" \n", "empty"),
        ("\x00\x01\x02\x03" * 50, "binary"),
        (f"1\n{A}\n{'x' * 10_001}", "cue at line 2 has more than 10,000 characters"),
    ],
    ids=lambda value: value[:40],
)
def test_broken_files_are_refused_with_the_cause(content, message):
    with pytest.raises(SubfitError, match=message):
        parse(content.encode())


@pytest.mark.parametrize("limit", ["document.MAX_BYTES", "slots.MAX_CUES", "lines.MAX_LINES"])
def test_size_limits(monkeypatch, limit):
    monkeypatch.setattr(f"subfit.subtitles.{limit}", 1)
    with pytest.raises(SubfitError, match="split it"):
        parse(f"1\n{A}\nUp\n\n2\n{B}\nDown".encode())


def test_text_outside_cues_is_pointed_out():
    assert "line 6 " in parse(f"WEBVTT\n\n{VA}\nUp\n\nand away\n".encode()).notes[0]
    assert "line 1 " in parse(f"My film\n\n1\n{A}\nUp\n".encode()).notes[0]


def test_a_guessed_legacy_encoding_is_named_and_a_given_one_is_not():
    text = "Завтра мы поедем на рыбалку, если не будет дождя."
    data = f"1\n{A}\n{text}\n".encode("cp1251")
    assert parse(data).cues[0].text == text
    assert "cp1251" in parse(data).notes[0]
    assert parse(data, encoding="windows-1251").notes == ()


@pytest.mark.parametrize(("encoding", "message"), [("utf-8", "line 3 is not valid"), ("hex", "not a text")])
def test_a_wrong_encoding_is_refused(encoding, message):
    with pytest.raises(SubfitError, match=message):
        parse(f"1\n{A}\nOlé!\n".encode("cp1252"), encoding=encoding)


def test_errors_name_the_file(tmp_path):
    path = tmp_path / "talk.vtt"
    with pytest.raises(SubfitError, match=r"talk\.vtt: No such file"):
        read(path)
    path.write_text(f"{VA}\nUp\n")
    with pytest.raises(SubfitError, match=r"talk\.vtt: line 1 is not WEBVTT"):
        read(path)


@settings(max_examples=400)
@given(st.lists(st.sampled_from([A, VA, "WEBVTT", "NOTE", "1", "2", "-->", "word", "", " ", "\ufeff", "\r"])))
def test_any_lines_are_read_or_refused(lines):
    with suppress(SubfitError):
        found = parse("\n".join(lines).encode(), encoding="utf-8")
        if found.format is document.srt and not found.notes:
            assert sum(cue.text.count("word") for cue in found.cues) == lines.count("word")


def test_a_bare_angle_bracket_in_webvtt_is_pointed_out():
    assert "bare < in the cue at line 3" in parse(f"WEBVTT\n\n{VA}\nWe <3 tea\n".encode()).notes[0]
