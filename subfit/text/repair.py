"""Cut or reword spans of a sentence, and mend the punctuation, capitals and sounds around them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

import regex

from subfit.text.sounds import mend_sound
from subfit.text.syntax import Tree
from subfit.text.word_order import verb_second
from subfit.text.words import is_word, tokenize

_PAUSES = {",", ";", ":", "-", "--", "–", "—"}
_STOPS = {".", "?", "!", "...", "…", ".."}
_PAIRS = {"(": ")", "[": "]", "“": "”", "„": "“", "«": "»", '"': '"', "¿": "?", "¡": "!"}
_QUOTE = regex.compile(r"""["“”„«»()\[\]¿¡]""")
# These alone make a statement ask.
_TAGS = {
    "right",
    "okay",
    "ok",
    "you know",
    "yeah",
    "huh",
    "oder",
    "nicht wahr",
    "ja",
    "hein",
    "d' accord",
    "toch",
}
_SET_OFF = {"advcl", "appos", "discourse", "dislocated", "parataxis", "vocative"}
_CLAUSES = {"acl", "ccomp", "csubj"}
_COMMAS_ROUND_CLAUSES = ("de", "ru")


class Change(NamedTuple):
    first: int  # tokens, both words
    last: int
    new: str = ""


@dataclass(frozen=True)
class _Item:
    text: str
    spaced: bool  # a space comes before it
    index: int  # the token that it is, or that it stands in for

    @property
    def is_word(self) -> bool:
        return is_word(self.text)


def apply_changes(tree: Tree, changes: Sequence[Change]) -> str | None:
    """The mended sentence, or None if it cannot be mended. `changes` do not overlap."""
    ends = [0, *(token.end for token in tree.tokens)]
    items = [_Item(token.text, token.start > ends[i], i) for i, token in enumerate(tree.tokens)]
    for change in sorted(changes, reverse=True):
        span = [place for place, item in enumerate(items) if change.first <= item.index <= change.last]
        left, gone, right = items[: span[0]], items[span[0] : span[-1] + 1], items[span[-1] + 1 :]
        if len(_QUOTE.findall("".join(item.text for item in gone))) % 2:
            return None
        items = _reword(tree, left, gone, right, change.new) if change.new else _cut(tree, left, gone, right)
    order = verb_second(tree, [item.index for item in items], {c.first for c in changes if c.new})
    if order is None or not any(item.is_word for item in items):
        return None
    return _join(tree, _moved(tree, items, order), {change.first for change in changes if change.new})


def _reword(tree: Tree, left: list[_Item], gone: list[_Item], right: list[_Item], new: str) -> list[_Item]:
    new = new.replace("'", "’") if "’" in tree.text else new.replace("’", "'")
    if _opens(left) and gone[0].text[0].isupper():
        new = new[0].upper() + new[1:]
    words = [
        _Item(token.text, new[token.start - 1] == " " if token.start else gone[0].spaced, gone[0].index)
        for token in tokenize(new, tree.lang)
    ]
    if right and right[0].is_word:
        right[0] = replace(right[0], spaced=True)
    return left + words + right


def _cut(tree: Tree, left: list[_Item], gone: list[_Item], right: list[_Item]) -> list[_Item]:
    spaced = gone[0].spaced
    if left and right and _PAIRS.get(left[-1].text) == right[0].text and not spaced:
        spaced = left.pop().spaced
        del right[0]
    before, after = left[-1].text if left else "", right[0].text if right else ""
    closes = not right or after in _STOPS or (after in _PAIRS.values() and not right[0].spaced)
    if _opens(left) and not (closes and before == ":"):
        while right and right[0].text in _PAUSES | _STOPS:
            del right[0]
        if right:
            right[0] = replace(right[0], spaced=spaced)
        return left + (_capitalised(right) if gone[0].text[0].isupper() else right)
    if (before, after) == (",", "?") and " ".join(item.text.lower() for item in gone) in _TAGS:
        right[0] = replace(right[0], text=".", spaced=False)
    if before in _PAUSES and (closes or after in _PAUSES):
        pause = left.pop()
        if after in _PAUSES and after == before and not _needs_pause(tree, left, right[1:]):
            del right[0]
        elif after == "," and before != ",":
            right[0] = pause
        spaced = True
    elif after == "," and tree.tags[left[-1].index] in ("CCONJ", "SCONJ"):
        keeps_comma = tree.lang in _COMMAS_ROUND_CLAUSES and _needs_pause(tree, left, right[1:])
        right = right if keeps_comma else right[1:]
    if right and right[0].is_word:
        right[0] = replace(right[0], spaced=spaced or left[-1].is_word if left else False)
    return _close_list(tree, left, gone) + right


def _opens(left: list[_Item]) -> bool:
    """Whether a sentence or quotation starts after `left`."""
    if not any(item.is_word for item in left):
        return True
    opening = left[-1].text in _PAIRS and (left[-1].spaced or left[-1].text in "¿¡")
    return opening or left[-1].text in {".", "?", "!", ":"}


def _capitalised(items: list[_Item]) -> list[_Item]:
    for place, item in enumerate(items):
        if item.is_word:
            if item.text[1:] == item.text[1:].lower():  # not iPhone
                items[place] = replace(item, text=item.text[0].upper() + item.text[1:])
            break
    return items


def _needs_pause(tree: Tree, left: list[_Item], right: list[_Item]) -> bool:
    """Whether the phrases that now meet are of kinds that a comma separates."""
    if not left or not right:
        return False
    before, after = left[-1].index, right[0].index
    up_before, up_after = [before, *tree.ancestors(before)], [after, *tree.ancestors(after)]
    ending = {tree.relations[node] for node in up_before if node not in up_after}
    starting = {tree.relations[node] for node in up_after if node not in up_before}
    if tree.lang in _COMMAS_ROUND_CLAUSES and (ending | starting) & _CLAUSES:
        return True
    if tree.tags[before] in ("CCONJ", "SCONJ", "DET", "ADP"):
        return False
    if tree.lang in _COMMAS_ROUND_CLAUSES and _has_subject(tree, left[::-1]) and _has_subject(tree, right):
        return True
    return bool(ending & _SET_OFF or starting & (_SET_OFF | {"conj"})) or right[0].text in ("which", "who")


def _has_subject(tree: Tree, items: list[_Item]) -> bool:
    """Before the first pause."""
    near = takewhile(lambda item: item.text not in _PAUSES, items)
    return any(tree.relations[item.index] == "nsubj" for item in near)


def _close_list(tree: Tree, left: list[_Item], gone: list[_Item]) -> list[_Item]:
    """When "and C" goes from "A, B and C", the "and" takes the place of the comma."""
    last = tree.heads[gone[0].index]
    if tree.relations[gone[0].index] != "cc" or tree.relations[last] != "conj" or last > gone[-1].index:
        return left
    others = [i for i in range(last) if tree.heads[i] == tree.heads[last] and tree.relations[i] == "conj"]
    if not others or tree.relations[start := tree.phrases[others[-1]][0]] == "cc":
        return left
    joint = replace(gone[0], index=start - 1)
    return [joint if item.index == start - 1 and item.text == "," else item for item in left]


def _moved(tree: Tree, items: list[_Item], order: list[int]) -> list[_Item]:
    moved = [items[place] for place in order]
    start = next((place for place, source in enumerate(order) if place != source), None)
    if start is not None:
        displaced = order.index(start)
        word = items[start].text
        moved[displaced] = replace(items[start], text=tree.tokens[items[start].index].text, spaced=True)
        moved[start] = replace(moved[start], spaced=items[start].spaced)
        if word[0].isupper():
            moved[start:] = _capitalised(moved[start:])
    return moved


def _join(tree: Tree, items: list[_Item], reworded: set[int]) -> str | None:
    text = ""
    for item, following in zip(items, [*items[1:], None], strict=True):
        word: str | None = item.text
        newly_met = following and (
            following.index != item.index + 1 or {item.index, following.index} & reworded
        )
        if following and newly_met and following.is_word and item.is_word:
            was_next = tree.tokens[min(item.index + 1, len(tree.tokens) - 1)].text
            word = mend_sound(item.text, tree.tags[item.index], was_next, following.text, tree.lang)
        if word is None:
            return None
        elided = tree.lang in ("fr", "it") and regex.search(r"\p{L}['’]$", text) and item.is_word
        gap = (
            item.spaced or (item.is_word and text[-1:].isalpha() and item.text[0].isalpha())
        ) and not elided
        text += " " * bool(gap and text) + word
    return text.replace("'", "’") if "’" in tree.text and "'" not in tree.text else text
