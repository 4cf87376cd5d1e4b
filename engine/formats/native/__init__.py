"""Beliefboard's own format: the saved file, autosave, links and the clipboard."""
