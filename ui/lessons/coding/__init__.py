"""The lesson on information and codes."""
