"""The lesson on the shortest description."""
