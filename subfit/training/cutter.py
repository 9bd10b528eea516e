"""Train the cutter: `python -m subfit.training.cutter FREE_DATA models/data models/cutter.safetensors`."""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import torch

from subfit.fitting.cutter.inputs import encode_change, encode_sentence
from subfit.text.words import Token
from subfit.training import cutter_data
from subfit.training.cutter_data import CutterData, batches
from subfit.training.cutter_model import CutterModel, base_pieces
from subfit.training.judgements import Judged
from subfit.training.weights import write_weights
from subfit.training.wordings import shorter_wordings

_CHECKPOINT_STEPS = 100


@dataclass(frozen=True)
class Stage:
    steps: int
    rate: float
    mix: dict[str, float]  # the share of steps that each task gets


STAGES = (
    Stage(1500, 2.5e-4, {"syntax": 0.55, "marks": 0.2, "made-up": 0.25}),
    Stage(2200, 1.8e-4, {"syntax": 0.15, "marks": 0.3, "judged": 0.35, "safety": 0.2}),
    Stage(6000, 1.6e-4, {"syntax": 0.1, "marks": 0.18, "made-up": 0.04, "judged": 0.54, "safety": 0.14}),
)


def _tasks(model: CutterModel, data: CutterData, rng: random.Random) -> dict[str, Callable[[], torch.Tensor]]:
    def size(tokens: list[Token]) -> int:
        return len(encode_sentence(tokens, model.pieces).ids)

    def change_size(change: Judged) -> int:
        return len(encode_change(change.before, change.after, model.pieces).ids)

    trees = batches(lambda: data.some_trees(rng), lambda tree: size(tree.tokens), rng)
    marked = batches(lambda: data.marked, lambda sentence: size(sentence.tokens), rng)
    made_up = batches(lambda: data.made_up_changes(rng), change_size, rng)
    judged = batches(lambda: [change for group in data.judged for change in group], change_size, rng)
    groups = batches(lambda: data.judged, lambda group: size(group[0].before), rng)
    return {
        "syntax": lambda: model.syntax_loss(next(trees)),
        "marks": lambda: model.marks_loss(next(marked)),
        "made-up": lambda: model.verdict_loss(next(made_up)),
        "judged": lambda: model.verdict_loss(next(judged)),
        "safety": lambda: model.safety_loss(next(groups)),
    }


def train_stage(model: CutterModel, data: CutterData, stage: Stage, checkpoint: Path) -> None:
    """Run `stage`, or what `checkpoint` says is left of it."""
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    encoder = [weight for name, weight in trained.items() if name.startswith("bert.")]
    groups = [{"params": encoder}, {"params": [model.roles, *model.heads.values()]}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["weights"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["steps"]
    rng = random.Random(f"{checkpoint.name} {done}")
    tasks = _tasks(model, data, rng)
    losses = defaultdict(list)
    model.train()
    for step in range(done + 1, stage.steps + 1):
        rate = stage.rate * min(step / 100, 1, 1.5 * (1 - step / stage.steps) + 0.02)
        optimizer.param_groups[0]["lr"], optimizer.param_groups[1]["lr"] = rate, rate * 5
        [task] = rng.choices(list(stage.mix), list(stage.mix.values()))
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            loss = tasks[task]()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        losses[task].append(loss.item())
        if step % _CHECKPOINT_STEPS == 0 or step == stage.steps:
            partial = checkpoint.with_suffix(".partial")
            torch.save({"weights": trained, "optimizer": optimizer.state_dict(), "steps": step}, partial)
            partial.replace(checkpoint)
            means = " ".join(f"{name} {fmean(losses.pop(name)):.3f}" for name in sorted(losses))
            print(f"{time.strftime('%X')} {checkpoint.stem} {step}/{stage.steps} {means}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("free", type=Path, help="the folder of freely licensed data sets")
    parser.add_argument("own", type=Path, help="the folder of text written for this project")
    parser.add_argument("output", type=Path, help="the weights to write")
    parser.add_argument("--checkpoints", type=Path, default=Path("build/cutter"), help="where to resume from")
    args = parser.parse_args()
    args.checkpoints.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    data = cutter_data.load(args.free, args.own)
    model = CutterModel(base_pieces())
    for number, stage in enumerate(STAGES, 1):
        train_stage(model, data, stage, args.checkpoints / f"stage{number}.pt")
    write_weights(model, shorter_wordings(data.marked, data.judged, data.lexicon, data.vetted), args.output)


if __name__ == "__main__":
    main()
