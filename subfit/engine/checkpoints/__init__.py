"""Readers of published checkpoints. Only this package knows the model families."""
