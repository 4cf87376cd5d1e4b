"""A belief worked out step by step, as one would by hand."""
