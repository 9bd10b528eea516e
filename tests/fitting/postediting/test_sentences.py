"""Numbers, names, negation, terms and length."""

from dataclasses import replace

import pytest

from subfit.fitting.postediting.second_opinion import SecondOpinion

GRETA = [("Thank you, Greta.", "Danke, Greta."), ("We are waiting for Greta.", "Wir warten auf Greta.")]
AFFIRMED = {
    "The door is open.": "Die Tür ist offen.",
    "We have a boat.": "Wir haben ein Boot.",
    "I do like fish.": "Ich mag Fisch.",
    "We do leave until noon.": "Wir fahren mittags.",
}


@pytest.mark.parametrize(
    ("source", "draft", "wanted"),
    [
        ("The tower has 112 steps.", "Der Turm hat <b>121</b> Stufen.", "Der Turm hat <b>112</b> Stufen."),
        ("The rope is 2.5 metres long.", "Das Seil ist 3,5 Meter lang.", "Das Seil ist 2,5 Meter lang."),
        ("We have five boats.", "Wir haben drei Boote.", "Wir haben fünf Boote."),
        ("It costs 4 million euros.", "Es kostet 7 Millionen Euro.", "Es kostet 4 Millionen Euro."),
    ],
)
def test_the_right_number_is_put_in(edit, source, draft, wanted):
    result = edit((source, draft))
    assert (result.raw, result.kinds, result.loads) == ([wanted], ["mended-number"], 0)


@pytest.mark.parametrize(
    ("source", "draft", "kinds"),
    [
        ("The island is 10 miles away.", "Die Insel ist 16 Kilometer entfernt.", []),
        ("All 3 boats are back.", "Alle Boote sind zurück.", []),
        ("The town has 1,187 houses.", "Die Stadt hat 1200 Häuser.", ["number"]),
        ("My flat is on floor 3.", "Meine Wohnung ist zwei Treppen hoch.", ["number"]),
        ("The fish costs 10 dollars.", "Der Fisch kostet 9 Euro.", ["number"]),
    ],
)
def test_a_number_that_may_be_meant_stays(edit, source, draft, kinds):
    result = edit((source, draft))
    assert (result.raw, result.kinds) == ([draft], kinds)


def test_cues_that_are_split_differently_are_compared(edit):
    def recut(cues):
        first = replace(cues[0], end_ms=1900, text="Der alte Turm am Hafen")
        return [first, replace(cues[0], start_ms=2000, text="hat 121 Stufen."), *cues[1:]]

    result = edit(("The old tower at the harbour has 112 steps.", ""), recut=recut)
    assert result.raw == ["Der alte Turm am Hafen", "hat 112 Stufen."]


@pytest.mark.parametrize("wrong", ["Grota", "Helena"])
def test_a_name_that_is_kept_elsewhere_is_put_back(edit, wrong):
    result = edit(("Give the key to Greta.", f"Gib {wrong} den Schlüssel."), *GRETA)
    assert (result.raw[0], result.kinds) == ("Gib Greta den Schlüssel.", ["mended-name"])


def test_a_translated_or_dropped_name_stays(edit):
    pairs = [("We sail to Venice.", "Wir segeln nach Venedig."), ("Sit down, Greta.", "Setz dich."), *GRETA]
    result = edit(*pairs)
    assert (result.raw, result.kinds) == ([draft for _, draft in pairs], [])


@pytest.mark.parametrize(
    ("source", "draft", "ours", "wanted"),
    [
        (
            "The door is not open.",
            "Das Tor ist offen.",
            "Die Tür ist nicht offen.",
            "Das Tor ist nicht offen.",
        ),
        ("We have no boat.", "Wir haben ein Boot.", "Wir haben kein Boot.", "Wir haben kein Boot."),
        ("I do not like fish.", "Ich hasse Fisch.", "Ich mag keinen Fisch.", None),
        ("We do not leave until noon.", "Wir fahren mittags.", "Wir fahren nicht vor Mittag.", None),
    ],
)
def test_a_negation_is_put_back_only_where_the_draft_says_the_opposite(edit, source, draft, ours, wanted):
    result = edit((source, draft), answers={source: ours, **AFFIRMED})
    assert (result.raw, result.kinds) == ([wanted or draft], ["mended-negation" if wanted else "negation"])


def test_a_term_comes_with_its_article(edit):
    source, terms = "Please clean the boat today.", [("boat", "Kutter")]
    answers = {source: "Bitte putz den Kutter heute."}
    result = edit((source, "Putz das Boot noch heute."), answers=answers, terms=terms)
    assert (result.raw, result.kinds) == (["Putz den Kutter noch heute."], ["mended-glossary"])
    assert edit((source, "Putz das Boot noch heute."), terms=terms).kinds == ["glossary"]


@pytest.mark.parametrize(
    ("source", "draft", "term"),
    [
        ("Change the length of a bone.", "Ändere die Länge eines Knochens.", ("bone", "Knochen")),
        ("Open the list of layers.", "Öffne die Ebenenliste.", ("layer", "Ebene")),
        ("We all love the Magic Box.", "Wir alle lieben die Magic Box.", ("box", "Kiste")),
    ],
)
def test_a_term_in_a_compound_or_a_name_is_no_miss(edit, source, draft, term):
    result = edit((source, draft), terms=[term])
    assert (result.raw, result.kinds) == ([draft], [])


def test_a_term_does_not_bring_a_negation_with_it(edit):
    source, draft = "That is not a boat, it is a raft.", "Das ist ein Boot, nicht wahr, ein Floß."
    answers = {source: "Das ist kein Kutter, das ist ein Floß."}
    [text] = edit((source, draft), answers=answers, terms=[("boat", "Kutter")]).texts
    assert text.count("kein") + text.count("nicht") == 1


def test_a_long_line_is_shortened_with_a_reason_and_keeps_the_name(edit):
    source = "Well, I really think that we should all go to Hamburg now."
    result = edit(
        (source, "Nun, ich denke wirklich, dass wir jetzt eigentlich alle nach Hamburg sollten."), cps=16
    )
    assert len(result.texts[0]) <= 65
    assert ("Hamburg" in result.texts[0], "mended-limit" in result.kinds, result.loads) == (True, True, 0)


def test_a_length_aware_model_rewrites_what_no_cut_will_fit(edit, monkeypatch):
    monkeypatch.setattr(SecondOpinion, "has_adapter", True)
    source, terse = "We cannot repair the boat.", "Wir können das Boot nicht reparieren."
    result = edit(
        (source, "Wir sind nicht imstande, das Boot zu reparieren."), answers={source: terse}, cps=10
    )
    assert (result.texts, result.loads) == ([terse], 1)


def test_no_word_moves_into_a_cue_that_fits(edit):
    first, second = "Greta kennt", "weder Hamburg noch Bremen oder Lübeck."
    result = edit(("Greta does not", first), ("know Hamburg, Bremen or Lübeck.", second), cps=9)
    assert (result.raw, result.kinds) == ([first, second], ["too-long"])
