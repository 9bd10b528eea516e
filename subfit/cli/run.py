"""From a command's arguments to its job."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from subfit.jobs.job import Command


def run(command: "Command", arguments: Mapping[str, Any]) -> None:
    # Slow to import, and not needed for --help.
    from subfit.cli.watch import watch
    from subfit.jobs.job import job_from

    strict = command == "check" or arguments["strict"]
    watch(arguments["files"], job_from(command, arguments), strict, arguments["quiet"])
