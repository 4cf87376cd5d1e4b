"""Syntax that several formats have in common."""
