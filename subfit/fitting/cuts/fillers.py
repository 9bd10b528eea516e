"""For languages that the cutter was not trained on: remove only hesitations and empty openers."""

from collections.abc import Sequence

import regex

from subfit.fitting.candidates import Candidate, Request
from subfit.text.align import derived

# Each counts only where commas, or the sentence's start and a comma, set it off.
_FILLERS = {
    "ar": "حسنا|حسناً|حسنًا|يعني|آه|امم|في الواقع|في الحقيقة|كما تعلم|كما تعلمون",
    "ja": "えーと|ええと|えっと|えー|あのー|あのう|あの|まあ|まぁ|なんか|ほら|さて|うーん",
    "ko": "음|어|저기|뭐|그러니까|있잖아|있잖아요|글쎄|자",
    "pl": "no|cóż|no cóż|no więc|wiesz|wiecie|yyy|eee|hmm|że tak powiem|prawdę mówiąc|szczerze mówiąc",
    "sv": "alltså|liksom|tja|eh|öh|nå|du vet|vet du|så att säga|ärligt talat",
    "tr": "şey|yani|işte|eee|hmm|hani|bilirsin|bilirsiniz|aslında|açıkçası",
    "zh": "嗯|呃|啊|哦|那么|那麼|就是说|就是說|你知道|你看|其实|其實|实际上|實際上|事实上|事實上",
}
_COMMA = "[,，、،]"
_SUBORDINATING = r"(?:że|co|czy|jak|gdzie|kto|kiedy|dlaczego)\b"  # after these, Polish "wiesz" is a main verb


def without_fillers(requests: Sequence[Request], lang: str) -> list[list[Candidate]]:
    if lang not in _FILLERS:
        return [[] for _ in requests]
    pattern = regex.compile(
        rf"(?<=^|{_COMMA}\s*)({_FILLERS[lang]}){_COMMA}\s*(?!{_SUBORDINATING})(?=\w)", regex.IGNORECASE
    )
    return [_cut(request, pattern, lang) for request in requests]


def _cut(request: Request, pattern: regex.Pattern[str], lang: str) -> list[Candidate]:
    full = request.full.text
    dropped = tuple(pattern.findall(full))
    if not dropped:
        return []
    text = pattern.sub("", full)
    if full[0].isupper():
        text = ("İ" if lang == "tr" and text[0] == "i" else text[0].upper()) + text[1:]
    return [Candidate(derived(request.full, text), loss=0.01, dropped=dropped)]
