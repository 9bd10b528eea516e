import pytest

from subfit.fitting.arrange import Choice, arrange
from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.text.script import read_script
from subfit.text.wording import Wording

LONG = "Der alte Müller kommt heute nicht, weil der Fluss zu hoch steht."
LINES = ("Der alte Müller kommt heute nicht,", "weil der Fluss zu hoch steht.")


def translated(cues, *wordings, lang="de"):
    choices = [[Choice(Wording(each) if isinstance(each, str) else each)] for each in wordings]
    return arrange(read_script(cues, "en"), choices, Limits(), lang)


@pytest.mark.parametrize(
    ("source", "wordings", "expected"),
    [
        ("<i>He stays.</i>", [LONG], "<i>{}\n{}</i>".format(*LINES)),
        (
            "{\\an8}<i>He is\n</i>away.",
            [Wording("Er ist weg.", None, (0, 1, 2))],
            "{\\an8}<i>Er ist</i> weg.",
        ),
        ("{\\an8}<i>He is</i>\n<i>away.</i>", [LONG], "{{\\an8}}<i>{}</i>\n<i>{}</i>".format(*LINES)),
        ("\u202bHe stays.\u202c", [LONG], "\u202b{}\u202c\n\u202b{}\u202c".format(*LINES)),
        ("<i>Never closed.", ["Nie zu."], "<i>Nie zu."),
        (
            "I saw <b>it</b>.",
            [Wording("Ich habe es gesehen.", None, (0, 1, 2, 1))],
            "Ich habe <b>es</b> gesehen.",
        ),
        ("<b>Ames</b> came.", ["Da kam Ames."], "Da kam <b>Ames</b>."),
        ("Less CO<sub>2</sub> now.", ["Weniger CO2-Ausstoß."], "Weniger CO<sub>2</sub>-Ausstoß."),
        ("-Tea?\n– No.", ["Tee?", "Nein."], "-Tee?\n– Nein."),
        ("- Tea? - No.", ["Tee?", "Nein."], "- Tee?\n- Nein."),
        ("ROSE:\nCome in.", ["Herein."], "ROSE:\nHerein."),
        ("(sighs) Well [coughs] no.", ["Also nein.", "seufzt", "hustet"], "(seufzt) Also [hustet] nein."),
        ("♪ Far away ♪", ["Weit weg"], "♪ Weit weg ♪"),
        ("...and we won 🎉", ["und wir siegten"], "...und wir siegten 🎉"),
        (">> THE STREET IS SHUT.", ["Die Straße ist zu."], ">> DIE STRASSE IST ZU."),
        ("Go.", ["Geh\n\njetzt."], "Geh jetzt."),
        ("Go.", ["00:00:01,000 --> 00:00:02,000"], "00.00:01,000 --> 00:00:02,000"),
    ],
)
def test_marks_return_around_the_new_words(source, wordings, expected):
    result = translated([Cue(0, 9000, source)], *wordings)
    assert result.texts == (expected,)
    assert not any(result.notes)


def test_a_tag_whose_word_is_lost_stays_empty_and_is_noted():
    result = translated([Cue(0, 9000, "The <b>red</b> one.")], "Die rote.")
    assert result.texts == ("<b></b>Die rote.",)
    assert result.notes == (("The tag <b> was on “red”, which was not found in the new text.",),)


def test_webvtt_is_escaped_and_keeps_its_spellings():
    cue = Cue(0, 9000, "&gt;&gt; Salt &amp; oil.", escaped=True)
    assert translated([cue], "Salz & <Öl> --> da.").texts == ("&gt;&gt; Salz &amp; &lt;Öl> --&gt; da.",)


def test_inline_timestamps_stay_in_order():
    cue = Cue(0, 9000, "we<00:01.000><c> saw</c><00:02.000><c> it</c>", escaped=True)
    result = translated([cue], Wording("wir haben es gesehen", None, (0, 1, 2, 1)))
    assert result.texts == ("wir<00:01.000><c> haben es</c><00:02.000><c> gesehen</c>",)


def test_spaces_between_sentences_follow_the_new_language():
    assert translated([Cue(0, 9000, "Yes. Go.")], "好。", "走吧。", lang="zh").texts == ("好。走吧。",)
    script = read_script([Cue(0, 9000, "好。走吧。")], "zh")
    choices = [[Choice(Wording("Yes."))], [Choice(Wording("Go."))]]
    assert arrange(script, choices, Limits(), "en").texts == ("Yes. Go.",)


def test_rolling_repeats_follow_their_line():
    cues = [
        Cue(0, 1990, " \nwe<00:01.000><c> dig</c>", escaped=True),
        Cue(1990, 2000, "we dig\n ", escaped=True),
        Cue(2000, 3990, "we dig\na hole", escaped=True),
        Cue(3990, 4000, "a hole\n ", escaped=True),
    ]
    result = translated(cues, Wording("wir graben ein Loch", None, (0, 1, 2, 3)))
    assert result.texts == (
        " \nwir<00:01.000><c> graben</c>",
        "wir graben\n ",
        "wir graben\nein Loch",
        "ein Loch\n ",
    )
    assert result.fits == (True,)
