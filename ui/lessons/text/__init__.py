"""The lesson on the spam filter."""
