"""The lesson on learning a probability."""
