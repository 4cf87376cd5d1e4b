"""Other programs' network files, with one module for each syntax. Start at `files`."""
