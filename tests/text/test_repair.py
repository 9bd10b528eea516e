import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.text.repair import Change, apply_changes


@pytest.fixture
def cut(parse):
    """Makes the changes that are marked as [words] or [words|shorter]."""

    def run(marked, lang="en", analysis=None):
        text, ranges = "", []
        for number, part in enumerate(re.split(r"[\[\]]", marked)):
            words, _, new = part.partition("|")
            if number % 2:
                ranges.append((len(text), len(text) + len(words), new))
            text += words
        tree = parse(text, analysis, lang)
        changes = []
        for start, end, new in ranges:
            inside = [index for index, token in enumerate(tree.tokens) if start <= token.start < end]
            changes.append(Change(inside[0], inside[-1], new))
        return apply_changes(tree, changes)

    return run


@pytest.mark.parametrize(
    ("lang", "marked", "result"),
    [
        ("en", "[Well], [you know], the tide is out.", "The tide is out."),
        ("en", "[and] the tide is out", "the tide is out"),
        ("en", "[So] iPhones float.", "iPhones float."),
        ("en", "The tide is out, [as usual].", "The tide is out."),
        ("en", "The tide is out, [right]?", "The tide is out."),
        ("en", "Is the tide out, [Ann]?", "Is the tide out?"),
        ("en", "The tide, [as usual], is out.", "The tide is out."),
        ("en", "The tide -- [as usual] -- is out.", "The tide is out."),
        ("en", "The tide ([as usual]) is out.", "The tide is out."),
        ("en", 'She said, "[Well], row faster."', 'She said, "Row faster."'),
        ("en", 'She said "row [faster]" twice.', 'She said "row" twice.'),
        ("en", "It is a [very] old oar.", "It is an old oar."),
        ("en", "An [old] boat, a [long] hour, an [old] unit.", "A boat, an hour, a unit."),
        ("en", "[In order to|to] win, [we will|we'll] row.", "To win, we'll row."),
        ("en", "It’s late, so [we will|we'll] row.", "It’s late, so we’ll row."),
        ("fr", "Voici le [petit] arbre.", "Voici l'arbre."),
        ("fr", "Je crois qu'[aujourd'hui] tu rames.", "Je crois que tu rames."),
        ("fr", "Tu rames [vite] ?", "Tu rames ?"),
        ("es", "[Bueno], ¿vienes [hoy]?", "¿Vienes?"),
        ("es", "Padres y [sus] hijos.", "Padres e hijos."),
    ],
)
def test_a_cut_is_mended(cut, lang, marked, result):
    assert cut(marked, lang) == result


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("en", 'He [said "go] home" twice.'),
        ("en", "[Hello]."),
        ("fr", "Voici l'[ancien] bateau."),
        ("it", "Ecco il [nuovo] albero."),
    ],
)
def test_what_cannot_be_mended_is_refused(cut, lang, marked):
    assert cut(marked, lang) is None


def test_a_comma_stays_between_clauses(cut):
    analysis = "SCONJ:3:mark PRON:3:nsubj FINITE:8:advcl PUNCT:5:punct INTJ:8:discourse PUNCT:5:punct"
    analysis += " PRON:8:nsubj FINITE:0:root"
    assert cut("When it rains, [well], we row", "en", analysis) == "When it rains, we row"


def test_a_list_keeps_its_conjunction(cut):
    analysis = "VERB:0:root NOUN:1:obj PUNCT:4:punct NOUN:2:conj CCONJ:6:cc NOUN:2:conj"
    assert cut("Bring oars, ropes [and nets]", "en", analysis) == "Bring oars and ropes"


@pytest.mark.parametrize(
    ("lang", "marked", "analysis", "result"),
    [
        (
            "de",
            "[Heute] fährt die Fähre früher.",
            "ADV:2:advmod FINITE:0:root DET:4:det NOUN:2:nsubj ADV:2:advmod PUNCT:2:punct",
            "Die Fähre fährt früher.",
        ),
        (
            "de",
            "Und [dann] sind wir gerudert",
            "CCONJ:5:cc ADV:5:advmod FINITE_AUX:5:aux PRON:5:nsubj VERB:0:root",
            "Und wir sind gerudert",
        ),
        (
            "de",
            "[Ich finde, dass] das Boot alt ist.",
            "PRON:2:nsubj FINITE:0:root PUNCT:7:punct SCONJ:7:mark DET:6:det NOUN:7:nsubj ADJ:2:ccomp "
            "FINITE_AUX:7:cop PUNCT:2:punct",
            "Das Boot ist alt.",
        ),
        ("de", "[Heute] wird gerudert", "ADV:3:advmod FINITE_AUX:3:aux VERB:0:root", None),
        ("nl", "[Vandaag] roeien wij", "ADV:2:advmod FINITE:0:root PRON:2:nsubj", "Wij roeien"),
        ("nl", "[Vandaag] roei je", "ADV:2:advmod FINITE:0:root PRON:2:nsubj", None),
    ],
)
def test_the_verb_stays_second(cut, lang, marked, analysis, result):
    assert cut(marked, lang, analysis) == result


@given(
    st.lists(st.sampled_from(["row", "row,", "tide", "net;", "(oar)", "keel --"]), min_size=2, max_size=8),
    st.data(),
)
def test_only_the_cut_words_go(parse, parts, data):
    tree = parse(" ".join(parts) + " home.")
    words = [index for index, token in enumerate(tree.tokens) if token.is_word]
    gone = data.draw(st.sets(st.sampled_from(words), min_size=1, max_size=len(words) - 1))
    text = apply_changes(tree, [Change(index, index) for index in gone])
    assert re.findall(r"\w+", text) == [tree.tokens[index].text for index in words if index not in gone]
    assert not re.search(r"^[ ,;]|  | [,;.]|[,;] ?[,;.]|\(\)", text)


def test_a_rewording_brings_no_curly_apostrophe_into_plain_text(cut):
    assert cut("They [do not|don’t] row.") == "They don't row."


def test_german_clauses_keep_a_comma_between_them_however_they_were_parsed(parse):
    analysis = "PRON:2:nsubj VERB:0:root PUNCT:2:punct INTJ:2:discourse PUNCT:2:punct PRON:7:nsubj VERB:2:dep"
    tree = parse("Er kommt, na, wir warten", analysis, "de")
    assert apply_changes(tree, [Change(3, 3)]) == "Er kommt, wir warten"
