"""Checking what was learnt, on cases that it has not seen."""
