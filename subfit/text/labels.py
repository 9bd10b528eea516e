"""Tells a speaker's name ("MARK:", "[Host]") from speech and from sound labels."""

from collections import Counter
from collections.abc import Sequence

import regex

from subfit.text.usage import Usage

_NAME = r"\p{L}[\p{L}\p{M}\d.'’#-]{0,20}(?: [\p{L}\d#][\p{L}\p{M}\d.'’-]{0,20}){0,2}"
_WITH_COLON = regex.compile(rf"({_NAME})(?: ?[(\[][^()\[\]\n]{{1,30}}[)\]])?(?: ?:(?=\s|$)|：)")
_IN_BRACKETS = regex.compile(rf"[(\[（]({_NAME})[)\]）](?:( ?:|：)|(?= +[^\s(\[]))")
_ALONE = regex.compile(rf"[(\[（]({_NAME})[)\]）] *$", regex.MULTILINE)
_LINE_START = regex.compile(r"^[\s>–—-]{0,6}", regex.MULTILINE)
_NEXT_CHAR = regex.compile(r"\s*(\S?)")
_QUOTES = "\"'“„«‘「"
_REGULAR = 3  # a label seen this often needs no capitals to be believed


class Labels:
    def __init__(self, texts: Sequence[str], usage: Usage) -> None:
        self._usage = usage
        self._sounds = {name for text in texts for name in _ALONE.findall(text)}
        self._seen = Counter(
            match[1]
            for text in texts
            for start in _LINE_START.finditer(text)
            if (match := _WITH_COLON.match(text, start.end()) or _IN_BRACKETS.match(text, start.end()))
        )

    def end_of_label(self, text: str, start: int) -> int | None:
        """Where the label at `start` ends, if there is one."""
        if (match := _WITH_COLON.match(text, start)) and self._is_speaker(match[1], text, match.end()):
            return match.end()
        if (match := _IN_BRACKETS.match(text, start)) and (match[2] or self._is_bracketed_speaker(match[1])):
            return match.end()
        return None

    def is_sound(self, name: str) -> bool:
        """Whether the file has these words as a label with no speech after it."""
        return name in self._sounds

    def _is_bracketed_speaker(self, name: str) -> bool:
        is_known = self._seen[name] > 1 or self._usage.is_name(name) or not self._usage.is_ordinary(name)
        is_verb = name.lower().endswith(("ing", "s")) and not self._usage.is_name(name)
        return (
            name[0].isupper() and not name.isupper() and is_known and not is_verb and not self.is_sound(name)
        )

    def _is_speaker(self, name: str, text: str, end: int) -> bool:
        lists = self._usage.lists
        words = name.lower().split()
        match = _NEXT_CHAR.match(text, end)
        following = match[1] if match else ""
        is_speech = words[0] in lists.headings or any(len(word) > 1 and word in lists.every for word in words)
        if name.isupper():
            return not is_speech or any(map(str.islower, text[end : end + 40]))
        if is_speech or not following or following in _QUOTES or name[0].islower() or name[-1].isdigit():
            return False
        if self._seen[name] >= _REGULAR:
            return True
        return all(word[0].isupper() for word in name.split()) and not following.islower()
