"""The programs that subfit is timed beside. Each translates a file of English lines into German.

python benchmarks/peers.py ctranslate2|transformers|engine CHECKPOINT CONVERTED INPUT OUTPUT SETTING
"""

import json
import os
import sys
from pathlib import Path

BEAM = 4
FIXED_TOKENS = 22  # for the model with random weights
CORES = len(os.sched_getaffinity(0))
# Translators at once, threads for each, and sentences in a batch.
SETTINGS = [(CORES, 1, 16), (CORES, 1, 32), (CORES, 1, 64), (1, CORES, 32)]


def ctranslate2(checkpoint: Path, converted: Path, lines: list[str], setting: int) -> list[str]:
    # Its converters would import these whenever they are installed, which takes seconds.
    sys.modules |= dict.fromkeys(["torch", "transformers"])  # type: ignore[arg-type]
    import ctranslate2
    from sentencepiece import SentencePieceProcessor

    is_t5, (workers, threads, batch) = _is_t5(checkpoint), SETTINGS[setting]
    splitter = SentencePieceProcessor(str(checkpoint / ("spiece.model" if is_t5 else "source.spm")))
    translator = ctranslate2.Translator(
        str(converted), compute_type="int8", inter_threads=workers, intra_threads=threads
    )
    sources = [[*splitter.encode(line, out_type=str), "</s>"] for line in _prompted(checkpoint, lines)]
    lengths = {} if is_t5 else {"min_decoding_length": FIXED_TOKENS, "max_decoding_length": FIXED_TOKENS + 1}
    results = translator.translate_batch(sources, beam_size=BEAM, max_batch_size=batch, **lengths)
    return ["".join(result.hypotheses[0]).replace("▁", " ").strip() for result in results]


def transformers(checkpoint: Path, _: Path, lines: list[str], __: int) -> list[str]:
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    model, tokenizer = (
        AutoModelForSeq2SeqLM.from_pretrained(checkpoint),
        AutoTokenizer.from_pretrained(checkpoint),
    )
    texts, found = _prompted(checkpoint, lines), {}
    ordered = sorted(texts, key=len)
    for start in range(0, len(texts), 16):
        some = ordered[start : start + 16]
        ids = model.generate(
            **tokenizer(some, padding=True, return_tensors="pt"), num_beams=BEAM, max_length=256
        )
        found |= zip(some, tokenizer.batch_decode(ids, skip_special_tokens=True), strict=True)
    return [found[text] for text in texts]


def engine(checkpoint: Path, _: Path, lines: list[str], __: int) -> list[str]:
    from subfit.engine.translator import Order, Search, load_translator

    translator = load_translator("en", "de", str(checkpoint))
    found = translator.translate([Order(line, FIXED_TOKENS) for line in lines], Search(BEAM, "tokens", True))
    return [some[0].text for some in found]


def _is_t5(checkpoint: Path) -> bool:
    return json.loads((checkpoint / "config.json").read_bytes())["model_type"] == "t5"


def _prompted(checkpoint: Path, lines: list[str]) -> list[str]:
    return [f"translate English to German: {line}" for line in lines] if _is_t5(checkpoint) else lines


if __name__ == "__main__":
    peer, checkpoint, converted, source, output, setting = sys.argv[1:]
    lines = Path(source).read_text(encoding="utf-8").splitlines()
    results = globals()[peer](Path(checkpoint), Path(converted), lines, int(setting))
    Path(output).write_text("\n".join(results) + "\n", encoding="utf-8")
