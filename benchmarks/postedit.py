"""What `subfit postedit` finds, mends and harms.

python benchmarks/postedit.py SHARED [--part tune|report] [--only NAME...] [--adapter FILE] [--show]
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import editors
from draft_faults import SEEDERS, Files, seeds, words
from sacrebleu.metrics import TER

from subfit.errors import SubfitError
from subfit.fitting import pipeline
from subfit.fitting.options import Options
from subfit.fitting.results import MENDED, Fitted
from subfit.progress import SILENT
from subfit.subtitles.cue import Cue
from subfit.subtitles.document import read
from subfit.subtitles.limits import MAX_CPS, Limits
from subfit.text.glossary import Glossary
from subfit.training.corpora import read_rows

PROGRAMMES = {
    "tune": ["tears-*", "morevna-*", "synfig-02-*", "world-*", "hf-course-0[0128]-*"],
    "report": ["pepper-*", "sintel-excerpt", "synfig-0[57]-*", "fosdem*", "hf-course-[2-7]*"],
}
POST_EDITS = {"tune": "train", "report": "dev"}
LANGS = ("de", "fr", "ro")  # those that T5 translates into
OF_FITTING = {"too-long", "layout", "risky", f"{MENDED}limit"}
NO_LIMITS = Limits(MAX_CPS)
BESIDE = "no limits, beside seeded faults"
MEASURES = ("seeded", "sound", "ter", "wrong-files", "tables")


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
    for at in (at for at in range(len(draft)) if at not in texts):
        is_changed = fitted.texts[at] != draft[at].text
        counts.update({(BESIDE, "cues"): 1, (BESIDE, "changed"): is_changed})
        if show and is_changed:
            _show("beside a seeded fault", files, draft, fitted, [at])
    for row, own in seeded:
        kind = row.split()[0]
        near = range(
            min(own), max(own) + 1 + (not fitted.texts[max(own)])
        )  # an empty cue's flag is on the next
        flagged = set().union(*(kinds[at] for at in near))
        is_restored = all(words(fitted.texts[at]) == words(files.draft[at].text) for at in own)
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
    told = {cue for each in fitted.sentences if each.flags for cue in each.cues}
    for at, cue in enumerate(files.draft):
        if limits.broken(cue):
            fits = not limits.broken(replace(cue, text=fitted.texts[at]))
            counts.update({(row, "too long"): 1, (row, "found"): fits or at in told, (row, "mended"): fits})
        else:
            is_changed = fitted.texts[at] != cue.text
            counts.update({(row, "cues"): 1, (row, "changed"): is_changed, (row, "flagged"): bool(kinds[at])})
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
    edits, length = sum(score.num_edits for score in old), sum(score.ref_length for score in old)
    better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
    print(
        f"\n{path.name}, {len(rows):,} sentences: TER {100 * edits / length:.2f}"
        f" before, {100 * (edits - sum(gains)) / length:.2f} after; {len(changed)} changed,"
        f" {better} for the better and {worse} for the worse."
    )
    for at, gain in zip(changed, gains, strict=True) if show else ():
        _show(f"gain {gain}: {references[at]}", Files("de", source, draft), draft, fitted, [at])


def measure_wrong_files(real: Sequence[Files], options: Options) -> None:
    """Each draft with the source of the next programme."""
    others = [
        next(one for one in [*real[at:], *real] if one.source != files.source)
        for at, files in enumerate(real)
    ]
    refused = 0
    for files, other in zip(real, others, strict=True):
        try:
            pipeline.postedit(other.source, files.draft, ("en", files.lang), NO_LIMITS, options, SILENT)
        except SubfitError as error:
            refused += "different programmes" in str(error)
    print(f"\nDrafts with another programme's source: {refused} of {len(real)} refused.")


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
    parser.add_argument("--adapter")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--show", action="store_true", help="print what was missed, reworded or harmed")
    arguments = parser.parse_args()
    shared, part, only, show = arguments.shared, arguments.part, arguments.only, arguments.show
    options = Options(arguments.model, adapter=arguments.adapter)
    real = list(real_files(shared / "subtitles" / "real", part))
    counts: Counter[tuple[str, str]] = Counter()
    if "seeded" in only:
        for files in real:
            measure_seeded(files, options, counts, show)
        for (_, column), count in list(counts.items()):
            counts["all", column] += count
        _table(counts, [*SEEDERS, "all"], "seeded", ("found", "mended", "restored"))
        _table(counts, [BESIDE], "cues", ("changed",))
    if "sound" in only:
        for files, limits in product(real, (NO_LIMITS, Limits(17))):
            measure_sound(files, limits, options, counts, show)
        _table(counts, ["no limits", "17 cps"], "cues", ("changed", "flagged"))
        _table(counts, ["17 cps"], "too long", ("found", "mended"))
    if "ter" in only:
        measure_post_edits(shared / f"data/free/mlqe_pe/{POST_EDITS[part]}.en-de.tsv.gz", options, show)
    if "wrong-files" in only:
        measure_wrong_files(real, options)
    if "tables" in only:
        editors.main([str(shared), "--part", part])


if __name__ == "__main__":
    main()
