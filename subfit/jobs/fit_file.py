"""Translates, compresses or post-edits one file."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from subfit.fitting.pins import Pins
from subfit.fitting.results import Fitted, Flag, SentenceResult
from subfit.jobs import fixed_times, languages, ledger, paths, source_and_draft
from subfit.jobs.carry_over import notes_on_kept
from subfit.jobs.check_file import notes_on, signature_of
from subfit.jobs.glossary_file import read_glossary
from subfit.jobs.guard import Guard
from subfit.jobs.job import Job
from subfit.jobs.rerun import Rerun, kept_in
from subfit.jobs.streams import STANDARD, read_input
from subfit.progress import Progress
from subfit.report import measure
from subfit.report.model import Report, Signature
from subfit.subtitles.document import Document, read
from subfit.subtitles.limits import Limits
from subfit.subtitles.rewrite import Rewritten, retime, rewrite
from subfit.text.glossary import NO_GLOSSARY
from subfit.text.rules import verdicts


def fit_file(path: Path, job: Job, guard: Guard, progress: Progress) -> Report:
    source = read_input(path, job.encoding)
    original, (source_lang, target_lang) = _original(path, source, job, progress)
    output = paths.output_path(path, job, source_lang, target_lang)
    file_format = paths.output_format(path, output, source)
    if job.style.retime:
        fixed_times.check_changeable(source)
    rerun = Rerun(path, output, target_lang, job)
    guard.claim(output, rerun.reviewed_output)
    signature = signature_of(job, source_lang, target_lang)

    report = partial(_report, path, output, job, source, signature)
    recipe = partial(_recipe, source, original, job, signature, (source_lang, target_lang))

    # A report needs the sentences, which the ledger does not keep.
    earlier = None if job.force or job.report or output == STANDARD else ledger.unedited(output)
    if earlier and earlier.recipe == recipe(rerun.kept):
        written = Rewritten(read(output, earlier.encoding))
        done = report(written, _recalled(earlier), earlier.splits)
        return replace(done, skipped=True, sentences=())

    carry_over = rerun.carry_over
    fitted = _fit(
        source, original, (source_lang, target_lang), job, signature.limits, progress, carry_over.pins
    )
    retimed = fixed_times.within_parents(source, fitted.retimed)
    fitted = replace(fitted, sentences=carry_over.sentences(fitted.sentences), retimed=retimed)
    declared = target_lang if job.command == "translate" or file_format is not source.format else ""
    written = rewrite(retime(source, fitted.retimed), fitted.texts, file_format, declared)
    splits = [position for position, parts in retimed.items() for _ in parts[1:]]
    done, work = report(written, fitted, splits), carry_over.work(fitted.sentences)
    if work.kept:
        laid_out = rewrite(written.document, carry_over.cue_texts(done, written.document.cues), file_format)
        written = Rewritten(laid_out.document, (*written.notes, *laid_out.notes, *notes_on_kept(work)))
        done = report(written, fitted, splits)

    # The recipe is taken again, because a pair's first run settles its model.
    record = _record(written.document, recipe(kept_in(work)), ledger.origin(job.command, path), fitted)
    rerun.check_unchanged()
    guard.write(
        output, written.document.data, replace(record, splits=splits, reviewed=bool(work.kept)), progress
    )
    return rerun.write(done, work, written.document)


def _original(
    path: Path, document: Document, job: Job, progress: Progress
) -> tuple[Document | None, tuple[str, str]]:
    """What the input was translated from, if it is a draft; and the job's languages."""
    if job.source is None:
        return None, languages.for_fitting(path, document, job, progress)
    original = read_input(job.source, job.encoding)
    return original, source_and_draft.languages_of((job.source, path), (original, document), job, progress)


def _fit(
    source: Document,
    original: Document | None,
    langs: tuple[str, str],
    job: Job,
    limits: Limits,
    progress: Progress,
    pins: Pins,
) -> Fitted:
    from subfit.fitting import pipeline  # slow to import, and not needed when the output is up to date

    source_lang, target_lang = langs
    terms = read_glossary(job.glossary).between(source_lang, target_lang) if job.glossary else NO_GLOSSARY
    if original:
        return pipeline.postedit(
            original.cues, source.cues, langs, limits, job.options, progress, terms, pins
        )
    if job.command == "translate":
        return pipeline.translate(
            source.cues, source_lang, target_lang, limits, job.options, progress, glossary=terms, pins=pins
        )
    return pipeline.compress(
        source.cues, source_lang, limits, job.options, progress, glossary=terms, pins=pins
    )


def _report(
    path: Path,
    output: Path,
    job: Job,
    source: Document,
    signature: Signature,
    written: Rewritten,
    fitted: Fitted,
    splits: Sequence[int],
) -> Report:
    limits, source_limits = signature.limits, signature.source_limits
    before, after = verdicts(source.cues, source_limits), verdicts(written.document.cues, limits)
    hard = measure.hard_words_note(written.document, signature.target_lang) if job.options.simplify else ()
    return Report(
        input=path,
        output=output,
        skipped=False,
        signature=replace(signature, models=fitted.models),
        notes=notes_on(source, job) + fitted.notes + written.notes + hard,
        before=measure.totals(source, before, source_limits, signature.input_lang),
        after=measure.totals(written.document, after, limits, signature.target_lang),
        cues=measure.cue_reports(source, written.document, after, limits, fitted, splits),
        sentences=fitted.sentences,
    )


def _recipe(
    source: Document,
    original: Document | None,
    job: Job,
    signature: Signature,
    langs: tuple[str, str],
    kept: str,
) -> str:
    from subfit.engine.choice import editor_fingerprint  # slow to import, and not needed by a check
    from subfit.fitting import loaded

    terms = read_glossary(job.glossary) if job.glossary else None
    settings = (signature, source.decoded.encoding, loaded.fingerprint(*langs, job.options), terms, kept)
    editor = original and editor_fingerprint(*langs, job.options.model, job.options.adapter)
    against = f"{original.cues!r} {editor}" if original else ""
    return ledger.digest(f"{settings!r}{against}".encode() + source.data)


def _record(written: Document, recipe: str, origin: str, fitted: Fitted) -> ledger.Record:
    """A flag's reason may quote the subtitles, so only its kind is kept."""
    flags = [
        (flag.kind, list(map(int, sentence.cues)), float(sentence.risk))
        for sentence in fitted.sentences
        for flag in sentence.flags
    ]
    content = ledger.digest(written.data)
    return ledger.Record(content, recipe, origin, written.decoded.encoding, fitted.models, flags)


def _recalled(record: ledger.Record) -> Fitted:
    """As much of an earlier result as puts its flags back on its cues."""
    sentences = []
    for kind, cues, risk in record.flags:
        flag = Flag(kind, f"Flagged as {kind} when it was written.")
        sentences.append(SentenceResult(tuple(cues), "", "", "", 0, risk, flags=(flag,)))
    return Fitted((), tuple(sentences), record.models)
