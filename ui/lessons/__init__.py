"""One folder per lesson, named like its page."""
