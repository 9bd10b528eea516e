"""Run the cutter: read sentences, and judge changes to them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from subfit.engine.encoder import Encoder, EncoderInput, States, load_encoder
from subfit.fitting.cutter import heads
from subfit.fitting.cutter.inputs import BASE, Encoded, encode_change, encode_sentence
from subfit.progress import SILENT, Progress
from subfit.text.syntax import RELATIONS, ROOT, TAGS, Tree
from subfit.text.words import Token, tokenize

_PACKAGE = Path(__file__).parents[2]
# A wheel holds the weights inside the package, and a checkout beside it.
WEIGHTS = (_PACKAGE if (_PACKAGE / "models").is_dir() else _PACKAGE.parent) / "models/cutter.safetensors"
_UNLIKELY = 0.01
_SURELY_LOSSLESS = 0.7


@dataclass(frozen=True)
class Span:
    """What the model thinks of cutting or rewording a run of tokens. All but `level` are chances."""

    deleted: float  # that a subtitler would mark it for deletion
    replaced: float  # that a subtitler would reword it
    safe: float  # that the sentence is still usable afterwards
    level: float  # from 1, no meaning is lost, to 3, secondary content is lost


@dataclass(frozen=True)
class Reading:
    tree: Tree
    spans: dict[tuple[int, int], Span]  # by first and last token; hopeless spans are left out
    weights: np.ndarray  # [tokens], from 0 for a filler to 1 for a word that must stay
    meanings: np.ndarray  # [tokens, width] unit vectors, alike for words that translate each other


@dataclass(frozen=True)
class Verdict:
    """The chances of each outcome of a change. They add up to 1."""

    same: float  # no meaning is lost
    shorter: float  # detail is lost, and it is still usable
    broken: float  # ungrammatical or cut off
    wrong: float  # the meaning changed, or the main message is lost

    @property
    def is_lossless(self) -> bool:
        return self.same >= _SURELY_LOSSLESS


class Cutter:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self.signature = encoder.signature
        # language -> phrase -> (shorter wording, level, how often it is chosen)
        self.wordings: dict[str, dict[str, list[tuple[str, int, float]]]] = json.loads(
            encoder.metadata["wordings"]
        )

    def read(self, texts: Sequence[str], lang: str) -> Iterator[Reading]:
        sentences = [tokenize(text, lang) for text in texts]
        inputs = [encode_sentence(tokens, self._encoder.pieces) for tokens in sentences]
        for text, tokens, one, (middle, last) in zip(
            texts, sentences, inputs, self._run(inputs), strict=True
        ):
            words = last[one.firsts]
            tree = self._tree(text, lang, tokens, words)
            levels = _softmax(heads.level_scores(self._encoder.heads, words))
            meanings = np.add.reduceat(middle, one.firsts)[1:-1]
            meanings /= np.linalg.norm(meanings, axis=-1, keepdims=True)
            yield Reading(tree, self._spans(tree, words), levels @ [1, 0, 0.4, 0.7], meanings)

    def judge(self, changes: Sequence[tuple[str, str]], lang: str) -> list[Verdict]:
        """A verdict on each pair of a sentence and its new wording in the same language."""
        pieces = self._encoder.pieces
        inputs = [encode_change(tokenize(old, lang), tokenize(new, lang), pieces) for old, new in changes]
        return [
            Verdict(*_softmax(heads.verdict_scores(self._encoder.heads, last, np.ones(len(last)))).tolist())
            for _, last in self._run(inputs)
        ]

    def _run(self, inputs: Sequence[Encoded]) -> Iterator[States]:
        return self._encoder.run([EncoderInput(one.ids, one.positions, one.roles) for one in inputs])

    def _tree(self, text: str, lang: str, tokens: list[Token], words: np.ndarray) -> Tree:
        weights = self._encoder.heads
        parents = grow_tree(_softmax(heads.arc_scores(weights, words)))
        tags = heads.tag_scores(weights, words).argmax(-1)
        relations = heads.relation_scores(weights, words, words[np.array(parents, int) + 1]).argmax(-1)
        return Tree(text, lang, tokens, [TAGS[i] for i in tags], parents, [RELATIONS[i] for i in relations])

    def _spans(self, tree: Tree, words: np.ndarray) -> dict[tuple[int, int], Span]:
        first, last = heads.all_spans(len(tree.tokens))
        scores, safety = heads.span_scores(self._encoder.heads, words, first, last)
        classes = _softmax(scores)  # [spans, classes]
        deleted = classes[:, 1 : heads.REPLACED].sum(-1)
        levels = _softmax(scores[:, 1 : heads.REPLACED]) @ [1, 2, 3]
        table = np.stack([deleted, classes[:, heads.REPLACED], 0.5 + np.tanh(safety / 2) / 2, levels], -1)
        phrases = set(tree.phrases)
        return {
            (i, j): Span(*table[index].tolist())
            for index, (i, j, stays) in enumerate(
                zip(first.tolist(), last.tolist(), classes[:, heads.STAYS].tolist(), strict=True)
            )
            if (stays < 1 - _UNLIKELY or (i, j) in phrases)
            and tree.tokens[i].is_word
            and tree.tokens[j].is_word
        }


def load_cutter(progress: Progress = SILENT, weights: Path = WEIGHTS) -> Cutter:
    return Cutter(load_encoder(BASE, weights, progress))


def grow_tree(chances: np.ndarray) -> list[int]:
    """Each token's head, from `chances` [tokens, 1 + tokens], by always taking the surest arc into the tree."""
    parents = np.full(len(chances), ROOT)
    best = chances[:, 0].copy()
    outside = np.ones(len(chances), bool)
    for step in range(len(chances)):
        token = int(np.where(outside, best, -1).argmax())
        outside[token] = False
        better = outside & ((chances[:, token + 1] > best) | (step == 0))  # a tree has one root
        best[better], parents[better] = chances[better, token + 1], token
    return parents.tolist()


def _softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)
