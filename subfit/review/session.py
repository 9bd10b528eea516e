"""A review in progress. A change takes effect only once it is in the review file."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from subfit.errors import SubfitError
from subfit.jobs.review_file import Decision, Review, ReviewFile, Work
from subfit.review import output
from subfit.review.entries import Entry, all_entries, entry
from subfit.review.sheet import Sheet, one_line
from subfit.subtitles.document import Document
from subfit.subtitles.rewrite import rewrite

_UNDO_STEPS = 500


@dataclass(frozen=True)
class _Step:
    """What undoing a change goes back to."""

    number: int | None  # the entry that it was about
    work: Work


class Session:
    """Without a `file` it can only be read, and `notice` says why."""

    sheet: Sheet
    entries: list[Entry]
    _saved: Document  # the subtitle file as the review last saw it

    def __init__(self, review: Review, file: ReviewFile | None, notice: str = "") -> None:
        self.file, self.notice = file, notice
        self._undone: deque[_Step] = deque()
        self._done: deque[_Step] = deque(maxlen=_UNDO_STEPS)
        self._use(review)

    @property
    def work(self) -> Work:
        return self.sheet.review.work

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def is_saved(self) -> bool:
        """The subtitle file has had every edit."""
        return not self.file or [cue.text for cue in self._saved.cues] == self.sheet.review.cue_texts

    def is_editable(self, number: int) -> bool:
        return self.file is not None and number < len(self.sheet.review.report.sentences)

    def accept(self, number: int, accepted: bool = True) -> None:
        source = self.entries[number].sentence.source
        self._decide(number, replace(self.entries[number].decision, source=source, accepted=accepted))

    def lock(self, number: int, locked: bool = True) -> None:
        self._decide(number, replace(self.entries[number].decision, locked=locked))

    def edit(self, number: int, text: str) -> bool:
        """Gives the sentence a new wording. Returns whether anything changed."""
        text = one_line(text)
        return self._reword(number, self.sheet.laid_out(number, text), {number: text})

    def edit_cues(self, number: int, texts: Mapping[int, str]) -> bool:
        """Gives cues exactly these texts, tags and line breaks included."""
        changed = {at: text for at, text in texts.items() if text != self.sheet.cues[at].text}
        wordings = self.sheet.wordings(changed)
        self._rendered(changed)  # refuses what the format cannot hold
        own = {
            n: text for n, text in wordings.items() if n == number or text != self.entries[n].sentence.text
        }
        return self._reword(number, changed, own)

    def reset(self, number: int) -> None:
        """Back to the last run's wording, which the next run is free to change."""
        self._check_editable(number)
        report = self.sheet.review.report
        sentence = report.sentences[number]
        texts = self.sheet.laid_out(number, sentence.text) if self.entries[number].sentence.text else {}
        decisions = {n: each for n, each in self.work.decisions.items() if n != number}
        sharing = {n for at in (*sentence.cues, *texts) for n in self.sheet.sentences_in[at]}
        if not any(decisions[n].edited for n in sharing if n in decisions):
            texts |= {at: report.cues[at].text for at in (*sentence.cues, *texts)}
        elif not texts:
            raise SubfitError("This sentence was removed from a shared cue; type it into that cue again.")
        self._change(number, replace(self._with_texts(texts), decisions=decisions))

    def forget_strays(self) -> None:
        self._change(None, replace(self.work, strays=()))

    def undo(self) -> int | None:
        """Returns the entry that changed."""
        return self._travel(self._done, self._undone)

    def redo(self) -> int | None:
        return self._travel(self._undone, self._done)

    def amend(self, edit: Callable[[], bool]) -> bool:
        """Makes an edit in place of the last change, so that a spell of typing is one step."""
        self._writable()
        if not self._done:
            return edit()
        step, now = self._done.pop(), self.work
        self._show(self._at(step))
        try:
            if not (is_changed := edit()):
                self._store(self.work)
        except SubfitError:
            self._done.append(step)
            self._show(now)
            raise
        return is_changed

    def refresh(self) -> bool:
        """Takes in what other windows, runs and editors have done. Returns whether there was anything."""
        if not self.file:
            return False
        is_stale = self.file.is_stale()
        if is_stale:
            self._reload(self.file)
        try:
            return self._adopt(self.file) or is_stale
        except SubfitError as error:
            is_news, self.notice = self.notice != str(error), str(error)
            return is_news or is_stale

    def save(self) -> tuple[str, ...]:
        """Writes the subtitle file. Returns notes on it."""
        file = self._writable()
        self._adopt(file)
        return self._save_to(file)

    def save_as(self, path: Path) -> tuple[str, ...]:
        """Writes the subtitles to `path`, whatever is there, and goes on with the review beside them."""
        return self._save_to(output.destination(path, self._writable(), self.sheet.review))

    def rendered(self) -> Document:
        """The subtitle file as saving would write it."""
        return self._rendered({})

    def _save_to(self, file: ReviewFile) -> tuple[str, ...]:
        written = rewrite(self._saved, self.sheet.review.cue_texts, self._saved.format)
        document = written.document
        output.write(file.output, document.data)
        work = self._with_texts({at: cue.text for at, cue in enumerate(document.cues)})
        work = work.with_saved(document.data, document.decoded.encoding)
        file.write(replace(self.sheet.review, work=work))
        self.file, self._saved, self.notice = file, document, ""
        self._show(work)
        return written.notes

    def _adopt(self, file: ReviewFile) -> bool:
        """Takes in edits that another program made to the subtitle file."""
        found = output.changes_elsewhere(file.output, self._saved, self.sheet)
        if not found:
            return False
        document, texts = found
        changed = {at: text for at, text in texts.items() if text != self.sheet.cues[at].text}
        work = self._reworded(changed, self.sheet.wordings(changed))
        work = replace(work, edited_elsewhere=True).with_saved(document.data, document.decoded.encoding)
        self._use(replace(self.sheet.review, work=work))
        self.notice = f"{file.output.name} was edited elsewhere; those edits are now part of the review."
        file.write(self.sheet.review)
        return True

    def _reload(self, file: ReviewFile) -> None:
        if review := file.read():
            self._use(review)

    def _use(self, review: Review) -> None:
        if self.file:
            self._saved = output.saved_document(review)
        self.sheet = Sheet(review, self._saved.cues if self.file else output.reported_cues(review.report))
        self.entries = all_entries(self.sheet)
        self._done.clear()
        self._undone.clear()

    def _rendered(self, texts: Mapping[int, str]) -> Document:
        every = [texts.get(at, cue.text) for at, cue in enumerate(self.sheet.cues)]
        return rewrite(self._saved, every, self._saved.format).document

    def _decide(self, number: int, decision: Decision) -> None:
        self._check_editable(number)
        if decision != self.entries[number].decision:
            self._change(number, replace(self.work, decisions=self.work.decisions | {number: decision}))

    def _reword(self, number: int, texts: Mapping[int, str], wordings: Mapping[int, str]) -> bool:
        self._check_editable(number)
        is_same = all(text == self.entries[n].sentence.text for n, text in wordings.items())
        if is_same and all(text == self.sheet.cues[at].text for at, text in texts.items()):
            return False
        self._change(number, self._reworded(texts, wordings))
        return True

    def _reworded(self, texts: Mapping[int, str], wordings: Mapping[int, str]) -> Work:
        decisions = {
            n: Decision(self.entries[n].sentence.source, text, False, self.entries[n].decision.locked, True)
            for n, text in wordings.items()
        }
        return replace(self._with_texts(texts), decisions=self.work.decisions | decisions)

    def _with_texts(self, texts: Mapping[int, str]) -> Work:
        cues = self.sheet.review.report.cues
        merged = {**self.work.texts, **texts}
        return replace(self.work, texts={at: text for at, text in merged.items() if text != cues[at].text})

    def _change(self, number: int | None, work: Work) -> None:
        before = self.work
        self._store(work)
        self._done.append(_Step(number, before))
        self._undone.clear()

    def _travel(self, source: deque[_Step], to: deque[_Step]) -> int | None:
        if not source:
            return None
        before = self.work
        self._store(self._at(source[-1]))
        number = source.pop().number
        to.append(_Step(number, before))
        return number

    def _at(self, step: _Step) -> Work:
        """What was saved since stays saved."""
        return replace(
            self.work, decisions=step.work.decisions, texts=step.work.texts, strays=step.work.strays
        )

    def _store(self, work: Work) -> None:
        self._writable().write(replace(self.sheet.review, work=work))
        self._show(work)

    def _show(self, work: Work) -> None:
        old = self.work
        self.sheet.show(work)
        cues = (at for at in {*old.texts, *work.texts} if old.texts.get(at) != work.texts.get(at))
        numbers = {n for at in cues for n in self.sheet.sentences_in[at]}
        numbers |= {
            n for n in {*old.decisions, *work.decisions} if old.decisions.get(n) != work.decisions.get(n)
        }
        for number in numbers:
            self.entries[number] = entry(self.sheet, number)

    def _check_editable(self, number: int) -> None:
        self._writable()
        if not self.is_editable(number):
            raise SubfitError("This cue holds no sentence that subfit can change; use a subtitle editor.")

    def _writable(self) -> ReviewFile:
        if not self.file:
            raise SubfitError(self.notice)
        if self.file.is_stale():
            self._reload(self.file)
            raise SubfitError("Another window or run changed this review, so it was read again; try again.")
        return self.file
