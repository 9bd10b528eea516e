"""From a command's arguments to its job."""

from collections.abc import Mapping
from typing import Any

from subfit.jobs.job import Command, job_from


def run(command: Command, arguments: Mapping[str, Any]) -> None:
    from subfit.cli.watch import watch  # slow to import, and not needed for --help

    strict = command == "check" or arguments["strict"]
    watch(arguments["files"], job_from(command, arguments), strict, arguments["quiet"])
