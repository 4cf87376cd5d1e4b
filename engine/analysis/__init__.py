"""Questions about a network: why, the working, sensitivity, what to observe next, scoring."""
