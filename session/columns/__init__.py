"""The column editor: what it shows, and what its gestures change."""
