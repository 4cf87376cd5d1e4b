"""Files of cases. Start at `files`, which imports the readers and pyarrow only when they are used."""
