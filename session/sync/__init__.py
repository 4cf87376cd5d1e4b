"""The channel to the browser, which sends numbered commands and keeps the work."""
