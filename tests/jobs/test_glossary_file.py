import pytest

from subfit.errors import SubfitError
from subfit.jobs.glossary_file import read_glossary

SENTENCE = "The ferry of Miller, Inc. left the lock."


def wanted(tmp_path, data, target="de"):
    (path := tmp_path / "terms.csv").write_bytes(data)
    return sorted(term.wanted for term in read_glossary(path).between("en", target).terms_in(SENTENCE))


@pytest.mark.parametrize(
    "data",
    [
        'ferry,Fähre\r\n"Miller, Inc.",\r\n'.encode("utf-8-sig"),
        "Begriff;Übersetzung\r\nferry;Fähre\r\nMiller, Inc.;\r\n;\r\nbridge;Brücke für Fußgänger\r\n".encode(
            "cp1252"
        ),
        "ferry\tFähre\r\nMiller, Inc.\t\r\n".encode("utf-16"),
        "sep=;\nferry ; Fa\u0308hre\nMiller, Inc.;\n".encode(),
        "fr;English;de\rbac;ferry;Fähre\r;Miller, Inc.;\r".encode(),
    ],
)
def test_every_locale_gives_the_same_terms(tmp_path, data):
    assert wanted(tmp_path, data) == ["Fähre", "Miller, Inc."]


def test_within_one_language_terms_are_kept(tmp_path):
    assert wanted(tmp_path, "ferry,Fähre\nSchleuse,lock\n".encode(), "en") == ["ferry", "lock"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\r\n", "is empty"),
        (b"PK\x03\x04rest", "is a workbook"),
        (b"ferry,Boot\nferry,Schiff\n", "in two ways"),
        (b"en,fr\nferry,bac\n", "no column for German"),
        (b"x" * 300, "over 200 characters"),
    ],
)
def test_a_bad_glossary_names_the_cause(tmp_path, data, cause):
    with pytest.raises(SubfitError, match=cause):
        wanted(tmp_path, data)
