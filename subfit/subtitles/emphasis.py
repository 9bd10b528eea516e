"""Which of a cue's characters are italic, bold or underlined, however its format says so."""

import re
from collections.abc import Iterator, Mapping

from subfit.subtitles.cue import Cue
from subfit.subtitles.markup import tokens
from subfit.subtitles.slots import Style

_SWITCH = re.compile(r"[<{](/?)([ibu])(?:[.\s][^>]*)?[>}]", re.IGNORECASE)
_OVERRIDE = re.compile(r"\\(?:([ibu])(\d{0,4})(?=\s*[\\}])|r([^\\}]*))")
_SPAN = re.compile(r"<(/?)(?:[\w.-]+:)?span\b")
_LEAST_BOLD_WEIGHT = 600


def runs(cue: Cue, base: Style, styles: Mapping[str, Style]) -> Iterator[tuple[str, str]]:
    """Each run of visible text, with the letters of its emphasis. `base` holds before any tag."""
    stack = [dict(base)]
    for token in tokens(cue):
        if not token.is_tag:
            yield token.text, "".join(letter for letter in "biu" if stack[-1].get(letter))
        elif span := _SPAN.match(token.raw):
            if span[1] and len(stack) > 1:
                stack.pop()
            elif not span[1] and not token.raw.endswith("/>"):
                stack.append({**stack[-1], **styles.get(token.raw, {})})
        elif not cue.braced and (switch := _SWITCH.fullmatch(token.raw)):
            stack[-1][switch[2].lower()] = not switch[1]
        else:
            for letter, value, reset in _OVERRIDE.findall(token.raw):
                if letter:
                    stack[-1][letter] = _is_on(int(value)) if value else base.get(letter, False)
                else:
                    stack[-1] = dict(styles.get(reset.strip(), base))


def is_only_emphasis(tag: str, cue: Cue) -> bool:
    """Whether `runs` tells all that the tag does."""
    if _SPAN.match(tag):
        return not re.search(r"(?<!fontStyle)(?<!fontWeight)(?<!textDecoration)(?<!style)=", tag)
    return (not cue.braced and bool(_SWITCH.fullmatch(tag))) or _OVERRIDE.sub("", tag) == "{}"


def _is_on(value: int) -> bool:
    return value == 1 or value >= _LEAST_BOLD_WEIGHT
