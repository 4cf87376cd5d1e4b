"""What the editor shows, as plain values for `static/` to draw."""
