"""Other programs' network files. Start at `files`."""
