"""The cutter in PyTorch: the encoder, the heads and a loss for each task."""

from collections.abc import Sequence
from functools import partial

import torch
from huggingface_hub import hf_hub_download
from sentencepiece import SentencePieceProcessor
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, logsigmoid
from torch.nn.utils.rnn import pad_sequence
from transformers import BertModel

from subfit.engine.encoder import PIECES_FILE, word_pieces
from subfit.fitting.cutter import heads
from subfit.fitting.cutter.inputs import BASE, Encoded, Pieces, encode_change, encode_sentence
from subfit.text.syntax import RELATIONS, TAGS, Tree
from subfit.text.words import Token
from subfit.training.judgements import Judged
from subfit.training.marks import Marked, changed_spans

_IGNORED = -100


def _padded(rows: Sequence[Sequence[int]], fill: int) -> Tensor:
    return pad_sequence([torch.tensor(row, dtype=torch.long) for row in rows], True, fill)


def _loss(scores: Tensor, wanted: Tensor) -> Tensor:
    return cross_entropy(scores.flatten(0, -2).float(), wanted.flatten())


def base_pieces() -> Pieces:
    return partial(word_pieces, SentencePieceProcessor(hf_hub_download(BASE, PIECES_FILE)))


class CutterModel(nn.Module):
    def __init__(self, pieces: Pieces) -> None:
        super().__init__()
        self.pieces = pieces
        self.bert = BertModel.from_pretrained(BASE, add_pooling_layer=False, attn_implementation="eager")
        for module in self.bert.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0  # drawing the masks would take a fifth of the time
        embeddings = self.bert.embeddings
        embeddings.dropout.p = 0.15
        embeddings.word_embeddings.requires_grad_(False)
        embeddings.token_type_embeddings.requires_grad_(False)
        kept = embeddings.token_type_embeddings.weight[0]
        self.roles = nn.Parameter(kept + torch.randn(3, len(kept)) * torch.tensor([[0], [0.03], [0.03]]))
        self.heads = nn.ParameterDict()
        for name, shape in heads.SHAPES.items():
            self.heads[name] = nn.Parameter(torch.randn(shape) * 0.03)
            self.heads[name + "_bias"] = nn.Parameter(torch.zeros(shape[1]))

    def states(self, inputs: Sequence[Encoded]) -> tuple[Tensor, Tensor]:
        """The last layer [batch, pieces, width] and where it is not padding [batch, pieces]."""
        ids = _padded([one.ids for one in inputs], 1)
        embeddings = self.bert.embeddings
        states = embeddings.word_embeddings(ids) + self.roles[_padded([one.roles for one in inputs], 0)]
        states = states + embeddings.position_embeddings(_padded([one.positions for one in inputs], 0))
        states = embeddings.dropout(embeddings.LayerNorm(states))
        mask = (ids == 1)[:, None, None, :] * -1e4
        return self.bert.encoder(states, attention_mask=mask).last_hidden_state, ids != 1

    def words(self, sentences: Sequence[list[Token]]) -> Tensor:
        inputs = [encode_sentence(tokens, self.pieces) for tokens in sentences]
        states, _ = self.states(inputs)
        return states[torch.arange(len(inputs))[:, None], _padded([one.firsts for one in inputs], 0)]

    def syntax_loss(self, trees: Sequence[Tree]) -> Tensor:
        words = self.words([tree.tokens for tree in trees])
        wanted = _padded([[head + 1 for head in tree.heads] for tree in trees], _IGNORED)
        beyond = torch.arange(words.shape[1] - 1) > torch.tensor([[len(tree.tokens)] for tree in trees])
        arcs = heads.arc_scores(self.heads, words).masked_fill(beyond[:, None, :], -1e4)
        head_states = words[torch.arange(len(trees))[:, None], wanted.clamp(min=0)]
        relations = _padded([[RELATIONS.index(name) for name in tree.relations] for tree in trees], _IGNORED)
        tags = _padded([[TAGS.index(name) for name in tree.tags] for tree in trees], _IGNORED)
        return (
            _loss(arcs, wanted)
            + _loss(heads.relation_scores(self.heads, words, head_states), relations)
            + _loss(heads.tag_scores(self.heads, words), tags)
        )

    def marks_loss(self, sentences: Sequence[Marked]) -> Tensor:
        words = self.words([sentence.tokens for sentence in sentences])
        size = words.shape[1] - 2
        levels = torch.full((len(sentences), size), _IGNORED)
        spans = torch.full((len(sentences), size, size), _IGNORED)
        for row, sentence in enumerate(sentences):
            if sentence.complete:
                is_word = torch.tensor([token.is_word for token in sentence.tokens])
                levels[row, : len(is_word)][is_word] = heads.STAYS
                spans[row, : len(is_word), : len(is_word)][is_word[:, None] & is_word] = heads.STAYS
            for first, last, level, shorter in sorted(sentence.marks, key=lambda mark: -mark.level):
                spans[row, first, last] = heads.REPLACED if shorter else level
                levels[row, first : last + 1] = _IGNORED if shorter else level
        firsts, lasts = heads.all_spans(size)
        classes, _ = heads.span_scores(self.heads, words, firsts, lasts)
        wanted = spans[:, firsts, lasts]
        per_token = (wanted != _IGNORED).sum() / (levels != _IGNORED).sum()
        return _loss(heads.level_scores(self.heads, words), levels) + per_token * _loss(classes, wanted)

    def verdict_loss(self, changes: Sequence[Judged]) -> Tensor:
        inputs = [encode_change(change.before, change.after, self.pieces) for change in changes]
        scores = heads.verdict_scores(self.heads, *self.states(inputs))
        return cross_entropy(scores.float(), torch.tensor([change.verdict for change in changes]))

    def safety_loss(self, groups: Sequence[list[Judged]]) -> Tensor:
        """From judged cuts of one sentence each: a result is usable if all of its cuts are safe."""
        words = self.words([group[0].before for group in groups])
        firsts, lasts = heads.all_spans(words.shape[1] - 2)
        column = {span: index for index, span in enumerate(zip(firsts.tolist(), lasts.tolist(), strict=True))}
        safe = logsigmoid(heads.span_scores(self.heads, words, firsts, lasts)[1].float()).flatten(1)
        rows, cuts, usable = [], [], []
        for row, group in enumerate(groups):
            for change in group:
                marks = changed_spans(change.before, change.after)
                if marks and all(mark[:2] in column for mark in marks):
                    rows.append([row])
                    cuts.append([2 * column[mark[:2]] + bool(mark.shorter) for mark in marks])
                    usable.append(change.usable)
        columns = _padded(cuts, -1)
        log_usable = (safe[torch.tensor(rows), columns] * (columns >= 0)).sum(1)
        return nn.functional.binary_cross_entropy(log_usable.exp(), torch.tensor(usable).float())
