from hypothesis import given
from hypothesis import strategies as st

from subfit.engine.stand_ins import disguise, withhold


def test_words_go_in_plain_and_come_back_whole():
    source = disguise("Núñez took a piñata to Łódź.", str.isascii)
    assert source.text == "Nunez took a pinata to Lodz."
    assert source.reveal("Nunezs Pinata in Lodz, nicht Lodzer") == "Núñezs Piñata in Łódź, nicht Lodzer"


def test_an_english_diaeresis_is_not_forced_on_the_translation():
    assert disguise("naïve Zoë", str.isascii).reveal("die naive Zoe") == "die naive Zoë"


def test_other_scripts_get_labels_that_the_text_does_not_use():
    source = disguise("X1 is 北京, and 北京 is 😀", str.isascii)
    assert source.text == "X1 is X2, and X2 is X3"
    assert source.reveal("X3 X2 X1") == "😀 北京 X1"
    assert source.missing_from("X2 X1") == ("😀",)


@given(st.text())
def test_any_text_becomes_readable(text):
    assert disguise(text, str.isascii).text.isascii()


@given(
    st.lists(st.sampled_from(["Łódź", "cat", "Œuvre", "猫", "犬", "X1", "12", "😀", "½", "ñu"]), max_size=12)
)
def test_a_copied_text_is_unchanged(words):
    source = disguise(" ".join(words), str.isascii)
    assert source.reveal(source.text) == " ".join(words)


def test_only_names_that_are_there_get_a_label():
    source = withhold("Ann Lee met Ann and Ann's Benno.", {name: name for name in ("Ann", "Ann Lee", "Ben")})
    assert (source.text, source.labels) == ("X1 met X2 and X2's Benno.", {"X1": "Ann Lee", "X2": "Ann"})
