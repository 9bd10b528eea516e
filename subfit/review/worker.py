"""Runs one job in a process of its own, so that a window stays awake and can cancel it at any moment.

It reads the job as JSON from standard input, and writes a line of JSON for each piece of news.
"""

import json
import sys
from contextlib import redirect_stdout
from functools import partial
from typing import Any, TextIO

import subfit
from subfit.jobs import review_file
from subfit.jobs.guard import Occupied
from subfit.report import json_file


class _Lines(subfit.Progress):
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def say(self, message: str) -> None:
        self.send(message=message)

    def update(self, task: str, done: int, total: int) -> None:
        self.send(task=task, done=done, total=total)

    def send(self, **news: Any) -> None:
        print(json.dumps(news), file=self._stream, flush=True)


def _run(command: str, path: str, keywords: dict[str, Any], lines: _Lines) -> subfit.Report:
    if command == "check":
        return subfit.check(path, **keywords)
    function = getattr(subfit, command)
    if command == "postedit":
        function = partial(function, keywords.pop("source"))
    report = function(path, progress=lines, **keywords)
    if report.skipped and not review_file.beside(report.output).exists():  # it is from an earlier release
        return function(path, progress=lines, **keywords | {"force": True})
    return report


def main() -> None:
    job, lines = json.loads(sys.stdin.buffer.read()), _Lines(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            report = _run(job["command"], job["path"], job["keywords"], lines)
    except subfit.SubfitError as error:
        lines.send(error=str(error), needs_force=isinstance(error, Occupied))
    else:
        lines.send(report=json.loads(json_file.to_json([report], [])))


if __name__ == "__main__":
    main()
