"""Undo and redo in the form that the browser stores: named differences between saved files."""
