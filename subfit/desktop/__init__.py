"""The review window. It needs the desktop extra, and only `start` can be imported without that."""
