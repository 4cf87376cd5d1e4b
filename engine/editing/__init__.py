"""The edits that change a document, what they lose, and their history."""
