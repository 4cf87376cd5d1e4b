"""One module for each format: text to and from the records of `parsed`, with no checking of what they mean."""
