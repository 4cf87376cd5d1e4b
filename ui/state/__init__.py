"""What a page remembers between runs."""
