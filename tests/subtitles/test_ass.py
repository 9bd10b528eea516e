from dataclasses import replace

import pytest

from subfit.errors import SubfitError
from subfit.subtitles import ass, ssa
from subfit.subtitles.document import parse
from subfit.subtitles.markup import visible
from subfit.subtitles.rewrite import retime, rewrite

SCRIPT = r"""[Script Info]
; made up
WrapStyle: 0

[V4+ Styles]
Format: Name, Italic
Style: Main,0
Style: Thought,-1

[Fonts]
fontname: a.ttf
[ABC]

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Comment: 0,0:00:00.00,0:00:01.00,Main,,0,0,0,,Check this, please
Dialogue: 0,0:00:01.00,0:00:02.50,Main,Ann,0,0,0,,{\an8}Well, well,\Nwell{a note}
Dialogue: 1,0:00:01.00,0:00:02.00,Main,,0,0,0,,{\p1}m 0 0 l 9 0 9 9{\p0}
Dialogue: 0,0:00:03.00,0:00:04.00,Main,,0,0,0,,{\k20}La{\kf30}la
Dialogue: 0,0:00:05.00,0:00:06.00,Thought,,0,0,0,,Not\nnow, {\i0}later
""".replace("\n", "\r\n")


def test_dialogue_is_read_and_drawings_and_comments_are_not():
    document = parse(SCRIPT.encode())
    assert document.format is ass
    assert [(cue.start_ms, cue.end_ms, visible(cue), cue.is_fixed) for cue in document.cues] == [
        (1000, 2500, "Well, well,\nwell", False),
        (3000, 4000, "Lala", True),
        (5000, 6000, "Not now, later", False),
    ]
    assert ["karaoke" in note and "line 19" in note for note in document.notes] == [True]


def test_a_soft_break_follows_the_wrap_style():
    assert (
        visible(parse(SCRIPT.replace("WrapStyle: 0", "WrapStyle: 2").encode()).cues[2]) == "Not\nnow, later"
    )


def test_version_4_with_its_own_columns():
    document = parse(b"[V4 Styles]\r[Events]\rFormat: End, Start, Text\rDialogue: 0:0:9.10,0:0:8.00,a,b")
    assert (document.format, document.cues[0].duration_ms, document.cues[0].text) == (ssa, 1100, "a,b")


def test_only_text_is_rewritten():
    document = parse(SCRIPT.encode())
    texts = ["{\\an8}So,\nso{a note}", *(cue.text for cue in document.cues[1:])]
    assert rewrite(document, texts, ass).document.data.decode() == SCRIPT.replace(
        r"Well, well,\Nwell", r"So,\Nso"
    )


def test_a_split_repeats_the_line_with_other_times():
    document = parse(SCRIPT.encode())
    cue = document.cues[2]
    parts = [replace(cue, end_ms=5404, text="Not now,"), replace(cue, start_ms=5500, text="later")]
    assert retime(document, {2: parts}).data.decode() == SCRIPT.replace(
        r"0:00:06.00,Thought,,0,0,0,,Not\nnow, {\i0}",
        "0:00:05.40,Thought,,0,0,0,,Not now,\r\nDialogue: 0,0:00:05.50,0:00:06.00,Thought,,0,0,0,,",
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0:00:02.50", "0:00:0x.50", "line 17 has unreadable times"),
        ("Main,,0,0,0,,{\\k20}", "", "line 19 has 4 of its 10 fields"),
        ("Effect, Text", "Text, Effect", "line 15 must list"),
        ("[Events]", "[Evnts]", "line 17 is dialogue outside"),
    ],
)
def test_damage_is_named(old, new, message):
    with pytest.raises(SubfitError, match=message):
        parse(SCRIPT.replace(old, new).encode())
