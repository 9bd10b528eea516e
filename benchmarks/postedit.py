"""What `subfit postedit` finds, mends and harms.

python benchmarks/postedit.py SHARED [--part tune|report] [--model NAME] [--show]

Faults are seeded into real translations by the patterns below, not by the checker's word lists.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from faults import NEGATIONS
from sacrebleu.metrics import TER

from subfit.fitting import pipeline
from subfit.fitting.options import Options
from subfit.fitting.results import MENDED, Fitted
from subfit.progress import SILENT
from subfit.subtitles.cue import Cue
from subfit.subtitles.document import read
from subfit.subtitles.limits import MAX_CPS, Limits
from subfit.subtitles.markup import visible
from subfit.text.glossary import Glossary
from subfit.training.corpora import read_rows

PROGRAMMES = {
    "tune": ["tears-*", "morevna-*", "synfig-02-*", "world-*", "hf-course-0[0128]-*"],
    "report": ["pepper-*", "sintel-excerpt", "synfig-0[57]-*", "fosdem*", "hf-course-[2-7]*"],
}
POST_EDITS = {"tune": "train", "report": "dev"}
LANGS = ("de", "fr", "ro")  # those that T5 translates into
# A term, its usual translation, and another that a draft might have.
TERMS = {
    "de": "layer Ebene Schicht, circle Kreis Ring, bone Knochen Gelenk, potion Trank Saft, world Welt Erde,"
    " animation Animation Bewegung, tool Werkzeug Gerät",
    "fr": "layer calque niveau, circle cercle rond, model modèle système, potion potion boisson,"
    " text texte contenu, sentence phrase formule, tool outil instrument",
    "ro": "identity identitate persoană, data date informații",
}
SEEDS_OF_A_KIND = 3  # in each file
SPACING_CUES = 2
OF_FITTING = {"too-long", "layout", "risky", f"{MENDED}limit"}
NO_LIMITS = Limits(MAX_CPS)


@dataclass(frozen=True)
class Files:
    lang: str
    source: Sequence[Cue]
    draft: Sequence[Cue]

    def said(self, at: int) -> str:
        """The source's text, if it has a cue with the same times."""
        cue = self.draft[at] if at < len(self.draft) else Cue(-9999, 0, "")
        same = (c for c in self.source if abs(c.start_ms - cue.start_ms) + abs(c.end_ms - cue.end_ms) < 400)
        return next(map(visible, same), "")

    def during(self, at: int) -> str:
        cue = self.draft[at]
        return " ".join(
            visible(c) for c in self.source if c.start_ms < cue.end_ms and cue.start_ms < c.end_ms
        )

    @property
    def terms(self) -> list[list[str]]:
        return [entry.split() for entry in TERMS[self.lang].split(",")]


Texts = dict[int, str] | None  # the seeded cues


def _is_translated(files: Files, at: int) -> bool:
    said = files.said(at)
    return len(said.split()) >= 3 and said[0] not in "[(" and _words(said) != _words(files.draft[at].text)


def emptied(files: Files, at: int, _: random.Random) -> Texts:
    return {at: ""} if _is_translated(files, at) else None


def untranslated(files: Files, at: int, _: random.Random) -> Texts:
    return {at: files.said(at)} if _is_translated(files, at) else None


def shifted(files: Files, at: int, chance: random.Random) -> Texts:
    """A cue's text joins the cue before it. In half of the cases the next two cues follow it up."""
    count = chance.choice((2, 4))
    if not all(_is_translated(files, each) for each in range(at, at + count)):
        return None
    first, second, *rest = (cue.text for cue in files.draft[at : at + count])
    return dict(enumerate([f"{first} {second}", *rest, ""], at))


def spilled(files: Files, at: int, _: random.Random) -> Texts:
    """The last sentence of a cue opens the next one."""
    found = re.fullmatch(r"(?s)([^<]+\w[.?!])\s([A-Z]\S*(?:\s\S+){2,}[.?!])", files.draft[at].text)
    if found and _is_translated(files, at) and _is_translated(files, at + 1):
        return {at: found[1], at + 1: f"{found[2]} {files.draft[at + 1].text}"}
    return None


def wrong_number(files: Files, at: int, chance: random.Random) -> Texts:
    text = files.draft[at].text
    for found in re.finditer(r"\b\d+\b", text):
        if re.search(rf"\b{found[0]}\b", files.during(at)) and "<" not in text:
            return {at: f"{text[: found.start()]}{int(found[0]) + chance.randint(2, 9)}{text[found.end() :]}"}
    return None


def wrong_name(files: Files, at: int, chance: random.Random) -> Texts:
    """Another name, or a wrong letter. A name never has a small letter in either file's text."""
    text, script = files.draft[at].text, " ".join(map(visible, (*files.source, *files.draft)))
    for name in re.findall(r"(?<=[a-z,] )[A-Z][a-z]{3,}\b", files.during(at)):
        if re.search(rf"\b{name}\b", text) and not re.search(rf"\b{name.lower()}\b", script):
            misspelt = name[:2] + ("o" if name[2] != "o" else "a") + name[3:]
            other = chance.choice([misspelt, chance.choice(["Martin", "Sandra", "Viktor", "Helena"])])
            return {at: re.sub(rf"\b{name}\b", other, text, count=1)}
    return None


def lost_negation(files: Files, at: int, _: random.Random) -> Texts:
    pattern, rest = NEGATIONS[files.lang][:2]
    text, count = re.subn(pattern, rest, files.draft[at].text, count=1)
    return {at: text} if count and re.search(NEGATIONS["en"][0] + r"|\bno \w", files.during(at)) else None


def loop(files: Files, at: int, chance: random.Random) -> Texts:
    found = re.search(rf"(?: [\w']+){{{chance.randint(1, 3)}}}(?=\W*$)", text := files.draft[at].text)
    return found and {at: text[: found.end()] + found[0] * chance.randint(3, 5) + text[found.end() :]}


def missed_term(files: Files, at: int, _: random.Random) -> Texts:
    for term, wanted, other in files.terms:
        text, count = re.subn(rf"\b{wanted}\b", other, files.draft[at].text)
        if count and re.search(rf"\b{term}\b", files.during(at)):
            return {at: text}
    return None


# The scarcest chances come first.
SEEDERS: dict[str, Callable[[Files, int, random.Random], Texts]] = {
    "number": wrong_number,
    "name": wrong_name,
    "negation": lost_negation,
    "glossary": missed_term,
    "shifted sentence": spilled,
    "shifted cues": shifted,
    "missing": emptied,
    "untranslated": untranslated,
    "loop": loop,
}


def seeds(files: Files, chance: random.Random) -> Iterator[tuple[str, dict[int, str]]]:
    taken: set[int] = set()
    for kind, seeder in SEEDERS.items():
        count = 0
        for at in chance.sample(range(len(files.draft)), len(files.draft)):
            if count < SEEDS_OF_A_KIND and (texts := seeder(files, at, chance)) and taken.isdisjoint(texts):
                taken.update(range(min(texts) - SPACING_CUES, max(texts) + SPACING_CUES + 1))
                count += 1
                yield kind, texts


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def _kinds(fitted: Fitted) -> dict[int, set[str]]:
    kinds = defaultdict(set)
    for sentence in fitted.sentences:
        for cue in sentence.cues:
            kinds[cue] |= {flag.kind for flag in sentence.flags} - OF_FITTING
    return kinds


def _show(title: str, files: Files, given: Sequence[Cue], fitted: Fitted, cues: Sequence[int]) -> None:
    print(f"-- {title}")
    for at in cues:
        print(f"   {files.during(at)!r}\n     {given[at].text!r}")
        if fitted.texts[at] != given[at].text:
            print(f"  -> {fitted.texts[at]!r}")
    flags = (flag for each in fitted.sentences if set(cues) & set(each.cues) for flag in each.flags)
    print("     ", *dict.fromkeys(flag.reason for flag in flags))


def measure_seeded(files: Files, options: Options, counts: Counter[tuple[str, str]], show: bool) -> None:
    """A mend counts if the words are back as they were, or where that cannot be, if it passed the checks."""
    seeded = list(seeds(files, random.Random(len(files.draft))))
    texts = {at: text for _, own in seeded for at, text in own.items()}
    draft = [replace(cue, text=texts.get(at, cue.text)) for at, cue in enumerate(files.draft)]
    used = " ".join(texts[at] for kind, own in seeded if kind == "glossary" for at in own)
    glossary = Glossary((term, wanted) for term, wanted, other in files.terms if other in used)
    fitted = pipeline.postedit(files.source, draft, ("en", files.lang), NO_LIMITS, options, SILENT, glossary)
    kinds = _kinds(fitted)
    for row, own in seeded:
        kind = row.split()[0]
        near = range(
            min(own), max(own) + 1 + (not fitted.texts[max(own)])
        )  # an empty cue's flag is on the next
        flagged = set().union(*(kinds[at] for at in near))
        is_restored = all(_words(fitted.texts[at]) == _words(files.draft[at].text) for at in own)
        is_reworded = kind in ("missing", "untranslated", "negation", "glossary") and MENDED + kind in flagged
        is_found = is_restored or bool({kind, MENDED + kind} & flagged)
        counts.update({(row, "seeded"): 1, (row, "found"): is_found, (row, "restored"): is_restored})
        counts[row, "mended"] += is_restored or is_reworded
        if show and not is_restored:
            _show(f"{kind}, found {is_found}, mended {is_reworded}", files, draft, fitted, list(own))


def measure_sound(
    files: Files, limits: Limits, options: Options, counts: Counter[tuple[str, str]], show: bool
) -> None:
    """The files as their translators left them. Their own faults count as false alarms."""
    fitted = pipeline.postedit(files.source, files.draft, ("en", files.lang), limits, options, SILENT)
    kinds, row = _kinds(fitted), "no limits" if limits == NO_LIMITS else f"{limits.cps:g} cps"
    for at, cue in enumerate(files.draft):
        if not limits.broken(cue):
            is_changed = fitted.texts[at] != cue.text
            counts.update({(row, "cues"): 1, (row, "changed"): is_changed, (row, "flagged"): bool(kinds[at])})
            gone = Counter(_words(cue.text)) - Counter(
                _words(" ".join(fitted.texts[max(at - 1, 0) : at + 2]))
            )
            counts[row, "words changed"] += is_changed and bool(gone)
            if show and (is_changed or (kinds[at] and limits == NO_LIMITS)):
                _show(f"sound at {row}, changed {is_changed}", files, files.draft, fitted, [at])


def measure_post_edits(path: Path, options: Options, show: bool) -> None:
    """Each sentence is a cue of its own, with all the time that it needs."""
    rows = [row[:3] for row in read_rows(path)][:1000]
    source, draft = (
        [Cue(at * 20_000, at * 20_000 + 15_000, row[side]) for at, row in enumerate(rows)] for side in (0, 1)
    )
    fitted = pipeline.postedit(source, draft, ("en", "de"), NO_LIMITS, options, SILENT)
    before, after = (
        [" ".join(t.split()) for t in texts] for texts in ([row[1] for row in rows], fitted.texts)
    )
    ter, references = TER(normalized=True, case_sensitive=True), [row[2] for row in rows]
    changed = [at for at in range(len(rows)) if before[at] != after[at]]
    old = [ter.sentence_score(text, [wanted]) for text, wanted in zip(before, references, strict=True)]
    gains = [old[at].num_edits - ter.sentence_score(after[at], [references[at]]).num_edits for at in changed]
    edits, words = sum(score.num_edits for score in old), sum(score.ref_length for score in old)
    better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
    print(
        f"\n{path.name}, {len(rows):,} sentences: TER {100 * edits / words:.2f}"
        f" before, {100 * (edits - sum(gains)) / words:.2f} after; {len(changed)} changed,"
        f" {better} for the better and {worse} for the worse."
    )
    for at, gain in zip(changed, gains, strict=True) if show else ():
        _show(f"gain {gain}: {references[at]}", Files("de", source, draft), draft, fitted, [at])


def real_files(folder: Path, part: str) -> Iterator[Files]:
    for programme in sorted(path for pattern in PROGRAMMES[part] for path in folder.glob(pattern)):
        paths = {path.stem: path for path in programme.iterdir()}
        for lang in (lang for lang in LANGS if lang in paths):
            yield Files(lang, read(paths["en"]).cues, read(paths[lang]).cues)


def _table(counts: Counter[tuple[str, str]], rows: Sequence[str], total: str, shares: Sequence[str]) -> None:
    print(f"\n| | {' | '.join(map(str.capitalize, (total, *shares)))} |\n|---{'|--:' * (len(shares) + 1)}|")
    for row in rows:
        cells = (f"{counts[row, share] / max(counts[row, total], 1):.1%}" for share in shares)
        print(f"| {row} | {counts[row, total]:,} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--part", choices=PROGRAMMES, default="report")
    parser.add_argument("--model", default="t5-base")
    parser.add_argument("--show", action="store_true", help="print what was missed, reworded or harmed")
    arguments = parser.parse_args()
    options, show = Options(arguments.model, adapter="none"), arguments.show
    counts: Counter[tuple[str, str]] = Counter()
    for files in real_files(arguments.shared / "subtitles" / "real", arguments.part):
        measure_seeded(files, options, counts, show)
        for limits in (NO_LIMITS, Limits(17)):
            measure_sound(files, limits, options, counts, show)
    for (kind, column), count in list(counts.items()):
        counts["all", column] += count * (kind in SEEDERS)
    _table(counts, [*SEEDERS, "all"], "seeded", ("found", "mended", "restored"))
    _table(counts, ["no limits", "17 cps"], "cues", ("changed", "words changed", "flagged"))
    post_edits = arguments.shared / "data" / "free" / "mlqe_pe" / f"{POST_EDITS[arguments.part]}.en-de.tsv.gz"
    measure_post_edits(post_edits, options, show)


if __name__ == "__main__":
    main()
