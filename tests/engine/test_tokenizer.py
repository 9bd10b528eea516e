import shutil

import pytest
from transformers import AutoTokenizer, M2M100Tokenizer, MarianTokenizer

from subfit.engine.prepare import prepare
from subfit.engine.tokenizer import Tokenizer
from subfit.errors import SubfitError
from subfit.progress import SILENT

TEXT = "the cat sees a small bird ."


def stored(folder):
    return prepare(str(folder), "int8", SILENT)


def test_t5_ids_and_widths(t5_small):
    ours, theirs = (
        Tokenizer.stored(t5_small("int8"), "en-GB", "fr"),
        AutoTokenizer.from_pretrained("google-t5/t5-small"),
    )
    assert ours.encode("It's 5 o'clock.") == theirs.encode("translate English to French: It's 5 o'clock.")
    text = "Übermorgen, sagte sie, wäre es 12,5 % größer."
    first, *rest = theirs.encode(text, add_special_tokens=False)
    widths, first_widths = ours.widths("chars")
    assert (ours.decode([first, *rest]), first_widths[first] + widths[rest].sum()) == (text, len(text))


@pytest.mark.parametrize(
    ("language", "token"),
    [("de", "deu"), ("pt", "por"), ("pt-BR", "pob"), ("zh", "cmn_Hans"), ("zh-TW", "cmn_Hant")],
)
@pytest.mark.filterwarnings("ignore:Recommended")
def test_marian_ids(tiny, language, token):
    folder, _ = tiny("marian")
    wanted = MarianTokenizer.from_pretrained(folder).encode(f">>{token}<< {TEXT}")
    assert Tokenizer.stored(stored(folder), "en", language).encode(TEXT) == wanted


def test_m2m100_ids(tiny):
    folder, _ = tiny("m2m100")
    ours, theirs = (
        Tokenizer.stored(stored(folder), "ja", "ko"),
        M2M100Tokenizer.from_pretrained(folder, src_lang="ja"),
    )
    assert ours.encode(TEXT) == theirs.encode(TEXT)
    assert ours.opening == [2, theirs.get_lang_id("ko")]
    assert ours.decode(ours.encode(TEXT)) == TEXT


def test_nllb_languages(tiny):
    tokenizer = Tokenizer.stored(stored(tiny("nllb")[0]), "ar", "zh-Hant")
    assert (tokenizer.encode(TEXT)[0], tokenizer.encode(TEXT)[-1], tokenizer.opening) == (66, 2, [2, 68])


@pytest.mark.parametrize(
    ("kind", "pair"), [("t5", "de en"), ("t5", "en es"), ("marian", "en fr"), ("m2m100", "en zh-Hant")]
)
def test_a_language_that_the_model_lacks_is_refused(tiny, kind, pair):
    with pytest.raises(SubfitError, match="does not translate"):
        Tokenizer.stored(stored(tiny(kind)[0]), *pair.split())


def test_an_opus_name_tells_its_source_language(tiny, tmp_path):
    folder = shutil.copytree(tiny("marian")[0], tmp_path / "opus-mt-en-mul")
    with pytest.raises(SubfitError, match="does not translate fr to de"):
        Tokenizer.stored(stored(folder), "fr", "de")
