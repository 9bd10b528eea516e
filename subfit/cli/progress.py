"""Draws a run's progress."""

from typing import Self

from rich import progress as bars

from subfit.cli import terminal
from subfit.progress import Progress


class TerminalProgress(Progress):
    """A context manager. Each task has a bar until it is done; bars show only on a terminal."""

    def __init__(self) -> None:
        screen = terminal.console(stderr=True)
        self._bars = bars.Progress(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.TaskProgressColumn(),
            bars.TimeRemainingColumn(),
            console=screen,
            transient=True,
            redirect_stdout=terminal.console().is_terminal,  # or piped lines would end up beside the bars
            disable=not screen.is_terminal,
        )
        self._tasks: dict[str, bars.TaskID] = {}

    def __enter__(self) -> Self:
        if not self._bars.disable:
            self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bars.disable:
            self._bars.stop()

    def say(self, message: str) -> None:
        terminal.say(message)

    def update(self, task: str, done: int, total: int) -> None:
        if task not in self._tasks:
            self._tasks[task] = self._bars.add_task(terminal.literal(task).plain)
        self._bars.update(self._tasks[task], completed=done, total=total)
        if done >= total:
            self._bars.remove_task(self._tasks.pop(task))
