"""A workbook that asks an expert for the rows of tables in plain frequencies, and the reading of the answers."""
