"""Tables of cases: what a column is, and how it becomes states."""
