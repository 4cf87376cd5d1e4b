"""The lesson on least squares."""
