"""Trains the weights that ship. Needs the train extra."""
