"""The lesson on hypotheses."""
