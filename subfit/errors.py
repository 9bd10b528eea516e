"""The error that users can act on."""


class SubfitError(Exception):
    """Bad input, usage or set-up. The message is one line: the cause, then the remedy."""
