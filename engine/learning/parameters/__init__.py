"""Learning a network's tables. Start at `fitting`."""
