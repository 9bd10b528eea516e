"""Writes a file whole or not at all."""

import os
import secrets
import shutil
from pathlib import Path


def write_atomically(path: Path, data: bytes, like: Path | None = None) -> None:
    """Its permissions are those of `like`, or else its own, or else the usual. A link stays a link."""
    target = path.resolve()
    draft = target.with_name(f".subfit-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            if model := next((each for each in (like, target) if each and each.exists()), None):
                shutil.copymode(model, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
