"""Breaks a cue's text into lines."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.subtitles.markup import visible

SHORTEST_BROKEN_CHARS = 24  # a shorter line looks wrong in two, even if that saves a character
_MAX_BALANCED_LINES = 4  # more than this is no subtitle any more, and is simply filled
_UNEVEN_PER_CHAR = 0.012
_UNEVEN_PER_CHAR_SQUARED = 0.0006
_TOP_HEAVY_PER_CHAR = 0.002
_LONG_LINE = 0.35
_LONG_LINE_PER_CHAR = 0.1
_FORBIDDEN = 100.0


@dataclass(frozen=True)
class Space:
    """A place where a line may end."""

    cost: float
    text: str = " "  # when it does not
    is_forced: bool = False  # a speaker starts here
    is_kept: bool = False  # a label had its own line, and keeps it if there is room
    is_optional: bool = False  # Chinese and Japanese write nothing here


class Chunk(NamedTuple):
    """Text that no line break may part, and the space before it."""

    space: Space
    raw: str
    chars: int


def chunk(parts: Iterable[str | Space], count: Callable[[str], int]) -> list[Chunk]:
    """Gather the parts between spaces. Tags with no text of their own go with the next text."""
    chunks: list[Chunk] = []
    before, raw = None, ""
    for part in (*parts, Space(0.0)):
        if isinstance(part, str):
            raw += part
        elif raw and (chars := count(raw)):
            chunks.append(Chunk(before or part, raw, chars))
            before, raw = part, ""
        else:
            before = _merged(before, part) if before else part
    if raw and chunks:
        chunks[-1] = chunks[-1]._replace(raw=chunks[-1].raw + raw)
    return chunks


def paragraphs(chunks: Sequence[Chunk], with_kept: bool = False) -> list[list[Chunk]]:
    """The runs of chunks that must each start a line."""
    found: list[list[Chunk]] = []
    for each in chunks:
        if not found or each.space.is_forced or (with_kept and each.space.is_kept):
            found.append([])
        found[-1].append(each)
    return found


def width(line: Sequence[Chunk]) -> int:
    return sum(each.chars + len(each.space.text) for each in line) - len(line[0].space.text)


def spell(line: Sequence[Chunk]) -> str:
    return line[0].raw + "".join(each.space.text + each.raw for each in line[1:])


def wrap(chunks: Sequence[Chunk], limits: Limits, max_chars: int) -> list[str]:
    """The fewest lines that hold the chunks, or more if that brings them within `max_chars`."""
    if limits.counter.full_width:
        return wrap(*_in_half_widths(chunks, limits), 2 * max_chars + 1)
    kept = paragraphs(chunks, with_kept=True)
    kept_fit = len(kept) <= limits.wrap_lines and all(width(line) <= limits.wrap_length for line in kept)
    blocks = kept if kept_fit else paragraphs(chunks)
    counts = _line_counts(blocks, limits)
    lines = _lay(blocks, counts, limits, at_spaces=False)
    most_lines = max(limits.wrap_lines if max_chars >= SHORTEST_BROKEN_CHARS else 0, len(lines))
    if limits.counts_graphemes and 0 < sum(map(width, lines)) - max_chars <= most_lines - len(blocks):
        # A line break is not counted, so one that takes the place of a space saves a character.
        while (
            sum(counts) - len(blocks) < sum(map(width, blocks)) - max_chars
            and sum(counts) < limits.wrap_lines
        ):
            counts[_most_crowded(blocks, counts)] += 1
        tighter = _lay(blocks, counts, limits, at_spaces=True)
        if sum(map(width, tighter)) <= max_chars:
            lines = tighter
    return [spell(line) for line in lines]


def _in_half_widths(chunks: Sequence[Chunk], limits: Limits) -> tuple[list[Chunk], Limits]:
    """The same task with all sizes doubled, so that a space is one unit again."""
    full_chars = (limits.counter.full_chars(visible(Cue(0, 0, each.raw))) for each in chunks)
    doubled = [each._replace(chars=each.chars + full) for each, full in zip(chunks, full_chars, strict=True)]
    return doubled, Limits(
        line_length=limits.line_length and 2 * limits.line_length, max_lines=limits.max_lines
    )


def _merged(first: Space, second: Space) -> Space:
    return Space(
        min(first.cost, second.cost),
        first.text or second.text,
        first.is_forced or second.is_forced,
        first.is_kept or second.is_kept,
    )


def _line_counts(blocks: Sequence[Sequence[Chunk]], limits: Limits) -> list[int]:
    needed = [len(_fill(block, limits.wrap_length)) for block in blocks]
    # With a line length alone, another line is the way to keep it that costs no words.
    if sum(needed) <= limits.wrap_lines or (limits.line_length and not limits.max_lines):
        return needed
    counts = [1] * len(blocks)
    while sum(counts) < limits.wrap_lines:
        counts[_most_crowded(blocks, counts)] += 1
    return counts


def _most_crowded(blocks: Sequence[Sequence[Chunk]], counts: Sequence[int]) -> int:
    return max(range(len(blocks)), key=lambda i: (len(blocks[i]) > counts[i], width(blocks[i]) / counts[i]))


def _lay(
    blocks: Sequence[Sequence[Chunk]], counts: Sequence[int], limits: Limits, at_spaces: bool
) -> list[Sequence[Chunk]]:
    return [
        line
        for block, count in zip(blocks, counts, strict=True)
        for line in _split(block, min(count, len(block)), limits, at_spaces)
    ]


def _fill(block: Sequence[Chunk], length: int) -> list[list[Chunk]]:
    lines: list[list[Chunk]] = []
    column = 0
    for each in block:
        column += len(each.space.text) + each.chars
        if not lines or column > length:
            lines.append([])
            column = each.chars
        lines[-1].append(each)
    return lines


def _split(block: Sequence[Chunk], count: int, limits: Limits, at_spaces: bool) -> Sequence[Sequence[Chunk]]:
    """The block in `count` lines, at the breaks that cost least."""
    if count == 1:
        return [block]
    if count > _MAX_BALANCED_LINES:
        lines = _fill(block, limits.wrap_length)
        return (
            lines
            if len(lines) <= count
            else [*lines[: count - 1], block[sum(map(len, lines[: count - 1])) :]]
        )
    ends = [0, *accumulate(each.chars + len(each.space.text) for each in block)]
    even = ends[-1] / count
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, (0,))}  # by where the next line starts
    for line in range(1, count + 1):
        places = range(line, len(block) - count + line + 1) if line < count else [len(block)]
        near = sorted(places, key=lambda at: abs(ends[at] - line * even))[: 2 * limits.wrap_length]
        reached = {}
        for end in near:
            options = [
                (
                    cost
                    + _line_cost(ends[end] - ends[start] - len(block[start].space.text), even, line, limits),
                    path,
                )
                for start, (cost, path) in best.items()
                if start < end
            ]
            if options:
                cost, path = min(options)
                space = block[end].space if end < len(block) else Space(0.0)
                reached[end] = (
                    cost + space.cost + (_FORBIDDEN / 2 if at_spaces and not space.text else 0),
                    (*path, end),
                )
        best = reached
    return [block[start:end] for start, end in pairwise(best[len(block)][1])]


def _line_cost(chars: int, even: float, line: int, limits: Limits) -> float:
    cost = _UNEVEN_PER_CHAR * abs(chars - even) + _UNEVEN_PER_CHAR_SQUARED * (chars - even) ** 2
    cost += _TOP_HEAVY_PER_CHAR * chars if line == 1 else 0
    over = chars - limits.wrap_length
    if over > 0:
        cost += (_FORBIDDEN if limits.line_length else _LONG_LINE) + _LONG_LINE_PER_CHAR * over
    return cost
