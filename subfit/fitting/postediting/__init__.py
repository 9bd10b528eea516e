"""Audits someone else's translation against its source, and mends the faults that are certain."""
