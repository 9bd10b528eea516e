from dataclasses import replace

import pytest

from subfit.subtitles.cue import Cue
from subfit.subtitles.document import read
from subfit.text.rolling import newly_shown
from subfit.text.script import Piece, read_script
from subfit.text.sentences import MAX_SENTENCE_CHARS
from subfit.text.wording import split_words


def cues(*texts):
    return [Cue(2000 * i, 2000 * i + 1900, text) for i, text in enumerate(texts)]


def sentences(*texts, lang="en"):
    return [sentence.text for sentence in read_script(cues(*texts), lang).sentences]


def test_pieces_give_each_cue_its_words():
    script = read_script(cues("Stop. The mill", "is shut", "for now. Go home."), "en")
    assert [(each.text, each.pieces) for each in script.sentences] == [
        ("Stop.", (Piece(0, 0, 1),)),
        ("The mill is shut for now.", (Piece(0, 0, 2), Piece(1, 2, 4), Piece(2, 4, 6))),
        ("Go home.", (Piece(2, 0, 2),)),
    ]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["{\\an8}<i>Hello\n  there.</i>"], ["Hello there."]),
        (["- Tea?\n-No, thanks."], ["Tea?", "No, thanks."]),
        (["- Tea? - Yes."], ["Tea?", "Yes."]),
        (["-5 degrees, they say."], ["-5 degrees, they say."]),
        (["It was slow\n- very slow - today."], ["It was slow - very slow - today."]),
        ([">> and then", ">> no >> yes"], ["and then", "no", "yes"]),
        (["ROSE: Come in.\nOld Tom: Why?"], ["Come in.", "Why?"]),
        (["Warning: Thin ice.", "She said: Stay."], ["Warning: Thin ice.", "She said: Stay."]),
        (["- [Guide] Look up."], ["Look up."]),
        (["♪ Over the hill ♪\n♪ and far away ♪"], ["Over the hill", "and far away"]),
        (["We won 👍🏽 again 🎉"], ["We won again"]),
        (["\u202bNot counted.\u202c"], ["Not counted."]),
        (["I was sure...", "...that it held."], ["I was sure that it held."]),
        (["I was sure...", "The rope broke."], ["I was sure...", "The rope broke."]),
        (["Ask Dr.", "Ames. No. I will."], ["Ask Dr. Ames.", "No.", "I will."]),
        (['"Why?" she asked.'], ['"Why?" she asked.']),
        (["The union (UWA) struck."], ["The union (UWA) struck."]),
        (["88", "5... 4...", "...", "♪"], []),
        (
            ["It is done.", "We went to see", "Ames. The end."],
            ["It is done.", "We went to see Ames.", "The end."],
        ),
        (["He came to the", "", "mill."], ["He came to the", "mill."]),
        (["{\\an8}He came to the", "mill."], ["He came to the", "mill."]),
        (["<v Ann>We came", "<v Ann>by sea", "<v Bo>and air."], ["We came by sea", "and air."]),
    ],
)
def test_clean_sentences(texts, expected):
    assert sentences(*texts) == expected


@pytest.mark.parametrize(
    "second", [Cue(9000, 9900, "by sea."), Cue(1500, 3000, "by sea."), Cue(0, 500, "by sea.")]
)
def test_never_joins_across_a_long_gap_or_disorder(second):
    assert len(read_script([Cue(1000, 2000, "We came"), second], "en").sentences) == 2


def test_capitals_start_sentences_where_stops_are_left_out():
    assert sentences(
        "The miller met Ames at noon",
        "They argued",
        "about flour",
        "He told me that the",
        "Ames mill was shut",
    ) == ["The miller met Ames at noon", "They argued about flour", "He told me that the Ames mill was shut"]
    assert sentences("We saw Ames", "The others had not yet met", "Ames", "They left") == [
        "We saw Ames",
        "The others had not yet met Ames",
        "They left",
    ]


def test_a_cue_with_no_stop_is_not_joined_to_an_unknown_capital():
    start = ["It is late.", "The shop is shut."]
    assert sentences(*start, "Fresh eggs for sale", "Hurry home before dark.")[2:] == [
        "Fresh eggs for sale",
        "Hurry home before dark.",
    ]
    assert len(sentences(*start, "We sold it to", "Ames last week.")) == 3
    assert len(sentences("Es ist spät.", "Wir kaufen frisches", "Brot auf dem Markt.", lang="de")) == 2


@pytest.mark.parametrize("end_ms", [2000, 1500])
def test_a_cue_with_no_time_stands_alone(end_ms):
    script = read_script(
        [Cue(0, 2000, "We came"), Cue(2000, end_ms, "by sea"), Cue(2000, 4000, "at night.")], "en"
    )
    assert [script.has_time(sentence) for sentence in script.sentences] == [True, False, True]


def test_voices_are_not_joined_and_fixed_cues_are_not_read():
    first, second, third = cues("We came", "by sea", "at night.")
    script = read_script([first, replace(second, voice="Bo"), replace(third, is_fixed=True)], "en")
    assert [sentence.text for sentence in script.sentences] == ["We came", "by sea"]


def test_only_new_lines_of_rolling_captions_are_newly_shown():
    rolling = cues("we dig", "we dig\na hole", "a hole", "a hole\nby the wall")
    assert [cue.text for cue in newly_shown(rolling)] == ["we dig", "a hole", "", "by the wall"]
    assert newly_shown(cues("Go.", "Go.", "Go.")) == cues("Go.", "Go.", "Go.")


def test_a_german_noun_starts_no_sentence():
    assert sentences(
        "Wir essen das Essen", "Es gibt heute warmes", "Essen für alle hier im Haus", lang="de"
    ) == [
        "Wir essen das Essen",
        "Es gibt heute warmes Essen für alle hier im Haus",
    ]


def test_chinese_joins_without_spaces():
    assert sentences("天亮了。我们先去…", "…河边，", "再回家。", lang="zh") == [
        "天亮了。",
        "我们先去河边，再回家。",
    ]


def test_sounds_are_their_own_units():
    script = read_script(cues("(sighs) I think [coughs] so.", "[DOOR SLAMS]"), "en")
    assert [(each.kind, each.text) for each in script.sentences] == [
        ("speech", "I think so."),
        ("sound", "sighs"),
        ("sound", "coughs"),
        ("sound", "Door slams"),
    ]


def test_capitals_become_sentence_case_with_the_files_own_names():
    assert sentences("Tell Ames that the BBC called.", "NO, I'M WITH AMES AT THE BBC.", "NATO?", "Yes.") == [
        "Tell Ames that the BBC called.",
        "No, I'm with Ames at the BBC.",
        "NATO?",
        "Yes.",
    ]


@pytest.mark.parametrize("texts", [["and so we walked on " * 300], ["and so we walked on"] * 300])
def test_sentences_are_bounded(texts):
    found = sentences(*texts)
    assert " ".join(found) == " ".join(["and so we walked on"] * 300)
    assert all(50 < len(text) <= MAX_SENTENCE_CHARS and text.startswith("and") for text in found)


def test_a_loop_of_identical_cues_is_not_rolling():
    script = read_script(cues(*["Thank you."] * 5), "en")
    assert not script.rolling
    assert len(script.sentences) == 5


def test_real_files_give_bounded_sentences_whose_pieces_cover_them(shared):
    for name in (
        "tears-of-steel/de.srt",
        "oakland-council-broadcast-captions/en.vtt",
        "synfig-07-bones/zh.srt",
    ):
        script = read_script(read(shared / "subtitles/real" / name).cues, name[-6:-4])
        assert len(script.sentences) > 50
        for sentence in script.sentences:
            assert len(split_words(sentence.text)) == sentence.pieces[-1].end
            assert len(sentence.text) <= MAX_SENTENCE_CHARS


def test_a_short_word_is_in_capitals_if_its_cue_is():
    script = read_script(
        cues("We sat down.", "HALT! THE MILL IS ON FIRE.", "NATO? It left.", "So did we."), "en"
    )
    assert [each.text for each in script.sentences if each.in_capitals] == ["Halt!", "The mill is on fire."]


def test_in_capitals_an_abbreviation_ends_the_sentence_with_its_cue():
    assert len(sentences("WE OPEN AT 9 A.M.", "SUNDAYS ARE DIFFERENT.")) == 2
    assert len(sentences("WE LEFT THE U.S.", "THE TRIP WAS LONG.")) == 2
    assert len(sentences("WE MET THE U.S.", "AMBASSADOR.")) == 1
    assert len(sentences("WE OPEN AT 9 A.M. IN WINTER.")) == 1


def test_a_run_on_sentence_is_split_where_a_cue_starts_a_main_clause():
    texts = [
        "We rowed out to the old lighthouse on the rocks",
        "and tied up the boat at the foot of the steps,",
    ]
    texts.append("but we found that the keeper had already left.")
    cues = [Cue(3000 * at, 3000 * at + 2900, text) for at, text in enumerate(texts)]
    assert [sentence.cues for sentence in read_script(cues, "en").sentences] == [(0, 1), (2,)]
    assert [sentence.cues for sentence in read_script(cues[1:], "en").sentences] == [(0, 1)]
