"""The command line, and what happens once per server."""
