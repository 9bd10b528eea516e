"""Damaged files are read in full or refused. SUBFIT_FUZZ sets the number of examples."""

import os
import re
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from subfit.errors import SubfitError
from subfit.fitting.arrange import Choice, arrange
from subfit.subtitles import srt
from subfit.subtitles.document import SUFFIXES, parse
from subfit.subtitles.limits import Limits
from subfit.subtitles.markup import visible
from subfit.subtitles.rewrite import retime, rewrite
from subfit.text.script import read_script
from subfit.text.wording import Wording

fuzz = settings(max_examples=int(os.environ.get("SUBFIT_FUZZ", "150")))

FORMATS = list(dict.fromkeys(SUFFIXES.values()))
SEED = parse(b"1\n00:00:01,000 --> 00:00:02,000\n<i>zq</i> a\nzq\n\n2\n00:00:03,000 --> 00:00:04,000\nb zq\n")
FILES = [rewrite(SEED, [cue.text for cue in SEED.cues], each).document.decoded.text for each in FORMATS]
JUNK = [
    *"\n\r <>{}\\&;,:.-\"'/09é\x00\ufeff\u2028",
    "\n\n",
    "-->",
    "\\N",
    "{\\p1}",
    "{\\k9}",
    "<br/>",
    "<span/>",
]
JUNK += [
    "<!--x-->",
    "<![CDATA[",
    "]]>",
    "&#",
    "&#x0;",
    "9" * 5000,
    "NOTE ",
    "[Events]\n",
    "<div>",
    "</p>",
    ' dur="1f"',
]
HIDING = {"NOTE blocks", "header text", "metadata", "drawings"}
SPANS = {
    "srt": [("<i>", "</i>"), ("{\\an8}", ""), ("<font color=red>", "</font>")],
    "ass": [("{\\i1}", "{\\i0}"), ("{\\pos(1,2)}", ""), ("{a note}", "\\h")],
    "ttml": [('<span style="a">', "</span>"), ("<tt:span>", "</tt:span>"), ("<span/>", "&amp;")],
}
WORDS = st.sampled_from(["we ", "go ", "Up. ", "- ", "[hm] ", "♪", "\n", " ", "on"])


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(FILES))
    for _ in range(draw(st.integers(1, 3))):
        at = len(text) - draw(st.integers(0, min(len(text), draw(st.sampled_from([220, 900])))))
        text = (
            text[:at] + draw(st.sampled_from(["", *JUNK])) + text[at + draw(st.sampled_from([0, 0, 1, 9])) :]
        )
    return text


def letters(document):
    return ["".join(filter(str.isalnum, visible(cue))) for cue in document.cues]


@fuzz
@given(damaged(), st.sampled_from(FORMATS))
def test_a_damaged_file_is_refused_or_keeps_its_text(text, target):
    try:
        document = parse(text.encode(), encoding="utf-8")
    except SubfitError as error:
        assert "\n" not in str(error)
        return
    assert "".join(slot.head + slot.body + slot.tail for slot in document.layout.slots) == "".join(
        text[slot.start : slot.end] for slot in document.layout.slots
    )
    if not document.notes and not HIDING & set(document.layout.extras):
        held = "".join(slot.head + slot.body for slot in document.layout.slots)
        is_commented_out = re.search(r"[\r\n];|<!--", text)
        assert held.count("zq") == text.count("zq") or is_commented_out
    try:
        assert letters(rewrite(document, [cue.text for cue in document.cues], target).document) == letters(
            document
        )
        written = rewrite(document, ["new"] * len(document.cues), document.format).document
        cue = written.cues[0]
        assert letters(retime(written, {0: [cue, replace(cue, end_ms=cue.end_ms + 40)]})) == [
            "new",
            *letters(written),
        ]
    except SubfitError as error:
        assert str(error).startswith(("Nothing was written", "The times at line"))


@fuzz
@given(st.binary(max_size=60), st.sampled_from([b"", b"\xff\xfe", *(each.encode()[:90] for each in FILES)]))
def test_any_bytes_are_read_or_refused(data, start):
    try:
        document = parse(start + data)
    except SubfitError:
        return
    assert (
        rewrite(document, [cue.text for cue in document.cues], document.format).document.data == start + data
    )


def marked(name):
    def wrap(inner):
        parts = st.lists(inner, max_size=4).map("".join)
        return st.one_of(
            parts, st.builds(lambda text, tags: text.join(tags), parts, st.sampled_from(SPANS[name]))
        )

    texts = st.recursive(WORDS, wrap, max_leaves=10).map(lambda text: f"{text} so")
    return st.tuples(st.just(SUFFIXES[f".{name}"]), st.lists(texts, min_size=2, max_size=2))


@fuzz
@given(st.one_of(*map(marked, SPANS)))
def test_new_words_keep_every_tag_and_give_a_readable_file(example):
    file_format, texts = example
    document = rewrite(rewrite(SEED, ["a", "b"], file_format).document, texts, file_format).document
    script = read_script(document.cues, "en")
    choices = [[Choice(Wording("Eins {zwei} <drei> & vier."))] for _ in script.sentences]
    written = rewrite(document, arrange(script, choices, Limits(), "de").texts, file_format).document
    for old, new in zip(document.cues, written.cues, strict=True):
        for tag in ("{\\", "{a note}", "</", "<span", "<i>" if file_format is srt else "<tt:"):
            assert (tag in new.text) >= (tag in old.text)
    assert "".join(letters(written)).count("drei") == len(script.sentences)
