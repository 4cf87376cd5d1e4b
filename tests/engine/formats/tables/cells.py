from engine.formats.tables.files import load_table


def cells_of(data):
    """A Dataset's cells by column, with None for an empty one."""
    cells = {}
    for column in data.columns:
        values = [*column.values, None]
        cells[column.name] = [values[code] for code in column.codes.tolist()]
    return cells


def parse_table(text):
    return load_table(text.encode(), "the text")
