import subprocess
import sys
from types import SimpleNamespace

import pytest

from subfit.engine import runtime
from subfit.engine.translator import Order, Search, Translator, load_translator
from subfit.errors import SubfitError

SENTENCES = [
    "The house is small.",
    "We missed the last train, so we walked home through the rain.",
    "Thank you.",
    "My brother has never seen the sea.",
]


@pytest.fixture(scope="module")
def german(t5_small):
    return Translator(t5_small("int8"), "en", "de")


def translate(translator, texts, on_progress=None):
    return translator.translate([Order(text) for text in texts], Search(), on_progress)


def best(translator, *texts):
    return [found[0].text for found in translate(translator, texts)]


def test_translates_in_order_and_counts_repeats_as_done(german):
    done = []
    results = translate(
        german,
        ["The house is small.", " ", "The car is red.", "The house is small."],
        on_progress=done.append,
    )
    assert [found[0].text for found in results] == [
        "Das Haus ist klein.",
        "",
        "Das Auto ist rot.",
        "Das Haus ist klein.",
    ]
    assert (results[0][0].tokens, results[0][0].ended) == (5, True)
    assert -0.3 < results[0][0].log_prob < 0
    assert done[-1] == 4
    assert translate(german, []) == []


def test_results_depend_on_neither_batch_nor_threads(german, monkeypatch):
    together = translate(german, SENTENCES)
    monkeypatch.setenv("SUBFIT_THREADS", "3")
    monkeypatch.setattr("subfit.engine.translator._BATCH_TOKENS", 1)
    for found, alone in zip(together, translate(german, SENTENCES), strict=True):
        assert [one.text for one in found] == [one.text for one in alone]


def test_a_budget_is_spent_to_the_character(german):
    exact, short, free = german.translate(
        [Order("The house is small.", chars) for chars in (19, 8, None)], Search()
    )
    assert exact[0].text == free[0].text == "Das Haus ist klein."
    assert all(len(one.text) <= 19 and one.ended for one in exact)
    assert short == []


def test_a_budget_counts_the_original_and_not_its_stand_in(german):
    assert german.translate([Order("The house is 猫.", 15)], Search())[0][0].text == "Das Haus ist 猫."


@pytest.mark.parametrize(("count", "budget"), [("chars", 12), ("tokens", 3)])
def test_restricted_search_cuts_off(german, count, budget):
    [[first, *_]] = german.translate(
        [Order("The house is small.", budget)], Search(4, count, restricted=True)
    )
    assert (first.text, first.ended) == ("Das Haus ist", False)


@pytest.mark.parametrize(
    ("language", "source", "words"),
    [
        ("de", "Doctors in Austria need oil.", ["Ärzte", "Österreich", "Öl"]),
        ("de", "José Núñez lives in Łódź.", ["José Núñez", "Łódź"]),
        ("de", "He wrote 北京 on the wall.", ["北京"]),
        ("fr", "My sister has a big heart.", ["sœur", "cœur"]),
        ("fr", "At the age of ten, I spent Christmas here.", ["À l'âge", "Noël"]),
        ("ro", "And the country is big.", ["Și țara"]),
    ],
)
def test_letters_that_t5_lacks_come_out_right(t5_small, language, source, words):
    [text] = best(Translator(t5_small("int8"), "en", language), source)
    assert [word for word in words if word not in text] == [], text


def test_can_read(german):
    assert german.tokenizer.can_read("José is here.") and not german.tokenizer.can_read("Núñez")


def test_overlong_input_is_not_cut_and_does_not_stop_the_rest(german):
    overlong, short = translate(german, ["house " * 600, "The house is small."])
    assert (overlong, short[0].text) == ([], "Das Haus ist klein.")


def test_a_letter_that_cannot_be_restored_is_named(german):
    job = german._job(Order("The oil is 猫."), Search())
    ids = german.tokenizer._splitter.encode("Das KÖ ist hier.")
    [found] = german._finish(job, [SimpleNamespace(ids=ids, log_prob=-1.0, ended=True)])
    assert (found.text, found.misspelt, found.missing) == ("Das K ist hier.", ("K_",), ("猫",))


@pytest.mark.parametrize("kind", ["marian", "m2m100", "nllb"])
def test_other_families_write_only_text(tiny, kind):
    translator = load_translator("en", "de", str(tiny(kind)[0]), device="cpu")
    for found in translate(translator, ["the cat sees a dog .", "a bird"]):
        assert found and all(one.text and not set(one.text) & set("<>_⁇▁\ufffd") for one in found)


def test_auto_is_quiet_without_a_gpu_and_cuda_is_refused(tiny, monkeypatch, news, capfd):
    folder = str(tiny("t5")[0])
    monkeypatch.setattr(runtime, "_has_gpu", lambda: False)
    capfd.readouterr()
    assert load_translator("en", "de", folder, progress=news).device == "cpu"
    assert (news.said, *capfd.readouterr()) == ([], "", "")
    with pytest.raises(SubfitError, match="no NVIDIA GPU"):
        load_translator("en", "de", folder, device="cuda")


def test_an_unusable_gpu_is_not_passed_over_in_silence(monkeypatch, news):
    monkeypatch.setattr(runtime, "_has_gpu", lambda: True)
    monkeypatch.setattr(runtime, "_cuda_loads", lambda: False)
    assert runtime.choose_device("auto", news) == "cpu"
    assert "subfit[cuda]" in news.said[0]


def test_a_stored_model_needs_no_hub_exporter_or_torch(t5_small, monkeypatch):
    monkeypatch.setenv("SUBFIT_HOME", str(t5_small("int8").folder.parents[1]))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    script = """
import os, sys
from subfit.engine.translator import Order, Search, load_translator
print(load_translator("en", "de", "t5-small").translate([Order("The house is small.")], Search())[0][0].text)
print({"onnx", "huggingface_hub", "torch"} & set(sys.modules), os.environ["ORT_DISABLE_TELEMETRY"])
"""
    assert (
        subprocess.check_output([sys.executable, "-c", script], text=True) == "Das Haus ist klein.\nset() 1\n"
    )


def test_words_of_the_source_can_be_copied_though_the_shortlist_lacks_their_pieces(german):
    source = "The band is called Squirrel Breakfast Conspiracy."
    assert german._head.copies([german.tokenizer.encode(source)]).max() > 0
    assert "Squirrel Breakfast Conspiracy" in best(german, source)[0]


def test_a_search_for_plain_words_takes_fewer_pieces_and_spares_names(german):
    orders = [
        Order(
            "Nevertheless, Wolfenbuttel requires approximately ten additional physicians.",
            exempt=("Wolfenbuttel",),
        )
    ]
    [[usual, *_]], [[plain, *_]] = (german.translate(orders, Search(plainness=weight)) for weight in (0, 1.5))
    assert len(plain.text) < len(usual.text) and "Wolfenbuttel" in plain.text
