"""How long work reports to whoever started it."""


class Progress:
    """Receives news of a run. This base class ignores it; the command line draws it."""

    def say(self, message: str) -> None:
        """Something that the user should know, such as which model is used."""

    def update(self, task: str, done: int, total: int) -> None:
        """`done` of `total` units of `task` are finished."""


SILENT = Progress()
