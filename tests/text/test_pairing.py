from subfit.subtitles.cue import Cue
from subfit.text.pairing import pair_sentences
from subfit.text.script import read_script


def test_sentences_are_paired_by_time_however_they_are_split():
    english = [
        Cue(0, 4000, "It is cold, and it is dark."),
        Cue(5000, 6000, "Oh."),
        Cue(7000, 9000, "Come in."),
    ]
    german = [Cue(0, 2000, "Es ist kalt."), Cue(2000, 4000, "Es ist dunkel."), Cue(7000, 8000, "Herein.")]
    found = pair_sentences(read_script(english, "en"), read_script(german, "de"))
    assert found == [((0,), (0, 1), 1.0), ((2,), (2,), 0.5)]
