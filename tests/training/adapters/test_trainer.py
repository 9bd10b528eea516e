import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch
from safetensors.numpy import save_file

from subfit.engine.adapter import METADATA_KEY, read_adapter
from subfit.engine.checkpoints.families import read_checkpoint
from subfit.engine.decoder import BatchDecoder
from subfit.engine.hub import FolderFiles
from subfit.engine.prepare import prepare
from subfit.engine.signals import Signal
from subfit.engine.translator import Aim, Order, Search, Translator, load_translator
from subfit.errors import SubfitError
from subfit.progress import SILENT
from subfit.training.adapters import trainer
from subfit.training.adapters.batches import collate, encode, plan
from subfit.training.adapters.model import AdaptedModel
from subfit.training.adapters.settings import Example, Settings
from subfit.training.adapters.trainer import train

SIGNALS = (Signal("ratio"), Signal("embedding", "pieces"), Signal("position"), Signal("source", "tokens"))


def in_pytorch(folder, adapter):
    checkpoint = read_checkpoint(FolderFiles(folder), adapter)
    model = AdaptedModel(folder, checkpoint.network, adapter.signals, 4, torch.float32)
    model.go_on_from({name: torch.from_numpy(tensor) for name, tensor in adapter.tensors().items()})
    return checkpoint, model


@pytest.mark.parametrize("kind", ["t5", "flan", "marian", "m2m100", "nllb"])
def test_the_onnx_path_matches_pytorch(tiny, examples, tmp_path, kind):
    folder, base = tiny(kind)
    adapter = train(examples, Settings(str(folder), SIGNALS, 4, 2, rate=0.01), tmp_path / "a.safetensors")
    checkpoint, model = in_pytorch(folder, adapter)
    example = Example("en", "de", "the cat sees a green bird", "a dogcat likes the house", shortened=True)
    [one] = encode("tiny", checkpoint, [example])
    batch, allowed = collate([one], 0, Random(0)), checkpoint.vocabulary.output_ids
    with torch.no_grad():
        logits = model.logits(model(batch))[0, one.opening - 1 :]
        untrained = base(batch.source, decoder_input_ids=batch.given).logits[0, one.opening - 1 :]
    wanted = (logits - logits[:, allowed].logsumexp(1, keepdim=True)).numpy()
    assert (logits - untrained).abs().max() > 0.5

    translator = Translator(prepare(str(folder), "float32", SILENT, adapter), "en", "de")
    ids = one.target[one.opening : -1]
    aim = Aim(*(translator.tokenizer.widths(count).running(ids)[-1] for count in Aim._fields))
    job = translator._job(Order(example.source, aim=aim), Search())
    decoder = BatchDecoder(translator._graphs, translator._head, [job.ids], translator._steering([job]), 5)
    steps = [decoder.start(), *(decoder.advance(np.array([0]), np.array([token])) for token in ids)]
    for ours, theirs in zip(steps, wanted, strict=True):
        np.testing.assert_allclose(ours.log_probs[0], theirs[ours.ids[0]], atol=0.01)


def test_signals_and_changes_start_at_zero(tiny, examples):
    folder, base = tiny("marian")
    checkpoint = read_checkpoint(FolderFiles(folder))
    signals = SIGNALS[:3]
    checkpoint = replace(checkpoint, vocabulary=checkpoint.vocabulary.adapted([], signals))
    model = AdaptedModel(folder, checkpoint.network, signals, 4, torch.float32)
    batch = collate(encode("tiny", checkpoint, examples[:3]), 0, Random(0))
    wanted = base(batch.source, batch.mask, decoder_input_ids=batch.given).logits
    torch.testing.assert_close(model.logits(model(batch)), wanted, atol=1e-4, rtol=0)


def test_a_countdown_learns_to_stop_at_the_asked_length(tiny, examples, tmp_path):
    folder, path = str(tiny("t5")[0]), tmp_path / "a.safetensors"
    train(
        examples, Settings(folder, (Signal("embedding", "tokens"),), 4, 25, 0.005, unlabelled_share=0), path
    )
    translator = load_translator("en", "de", folder, str(path))
    orders = [Order("the green cat sees the bird", aim=Aim(tokens=count)) for count in (1, 2, 3)]
    assert [found[0].tokens for found in translator.translate(orders, Search())] == [1, 2, 3]


def test_a_stopped_run_resumes_to_the_same_weights(tiny, examples, tmp_path, monkeypatch, news):
    settings = Settings(str(tiny("t5")[0]), rank=2, epochs=3)
    whole = train(examples, settings, tmp_path / "whole.safetensors")
    monkeypatch.setattr(trainer, "_SAVE_EVERY_S", 0)

    class Stops(type(news)):
        def update(self, task, done, total):
            if done == 4:
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(examples, settings, tmp_path / "parts.safetensors", Stops())
    assert train(examples, settings, tmp_path / "parts.safetensors", news).id == whole.id
    assert any(message.startswith("Resuming at step 3") for message in news.said)
    assert not list(tmp_path.glob("*.checkpoint"))
    assert "150 en to de" in (tmp_path / "parts.safetensors.md").read_text()


def test_an_adapter_teaches_t5_a_new_direction_and_no_other_base_takes_it(tiny, examples, tmp_path):
    folder, path = str(tiny("t5")[0]), tmp_path / "a.safetensors"
    train(
        [replace(one, source_lang="fr", target_lang="en") for one in examples], Settings(folder, rank=2), path
    )
    assert load_translator("fr", "en", folder, str(path)).is_length_aware
    with pytest.raises(SubfitError, match="does not translate fr to en"):
        load_translator("fr", "en", folder)
    with pytest.raises(SubfitError, match=r"was trained on t5, and .*marian has other weights"):
        load_translator("en", "de", str(tiny("marian")[0]), str(path))


def test_foreign_and_newer_files_are_refused(tmp_path):
    path = tmp_path / "a.safetensors"
    path.write_text("1\n00:00:01,000 --> 00:00:02,000\nHello\n")
    with pytest.raises(SubfitError, match="not a subfit adapter"):
        read_adapter(path)
    save_file({}, path, {METADATA_KEY: json.dumps({"format": 2})})
    with pytest.raises(SubfitError, match="newer subfit"):
        read_adapter(path)


def test_each_epoch_sees_every_example_once(tiny, examples):
    encoded = encode("tiny", read_checkpoint(FolderFiles(tiny("t5")[0])), examples)
    seen = [id(one) for step in plan(encoded, 2, Random(0)) for one in step]
    assert sorted(seen) == sorted([id(one) for one in encoded] * 2)
