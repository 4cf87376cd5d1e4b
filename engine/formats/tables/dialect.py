"""How a text file separates and quotes its cells, judged from its first lines.

`csv` does the splitting, but `csv.Sniffer` cannot do the judging. It goes wrong on titles, totals, empty rows and R's
row names, and takes the apostrophes in prose for quotes.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

SPACES = " "  # as a separator: any run of spaces and tabs
NO_SEPARATOR = "\x1f"  # for a single column: a character that text does not hold

csv.field_size_limit(2**31 - 1)  # the file's own limit bounds a cell


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str | None = '"'
    is_padded: bool = False  # spaces follow the separators, or stand round the quotes
    has_backslashes: bool = False  # a quote in a quoted cell is \" and not ""

    def rows(self, lines: Iterable[str], first_line: int = 1, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
        """Each row, after the number of the line on which it starts. Bad quoting raises `BadQuote`."""
        if self.separator == SPACES:
            lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
        elif self.is_padded:
            padding = re.compile(rf"(?<={self.quote}) +(?={re.escape(self.separator)}|\s*$)")
            lines = (padding.sub("", line) for line in lines)
        reader = csv.reader(
            lines,
            delimiter=self.separator,
            quotechar=self.quote,
            strict=strict,
            quoting=csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
            skipinitialspace=self.is_padded or self.separator == SPACES,
            escapechar="\\" if self.has_backslashes else None,
        )
        line = first_line
        try:
            for cells in reader:
                yield line, cells
                line = first_line + reader.line_num
        except csv.Error:
            raise BadQuote(line) from None


class BadQuote(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


@dataclass(frozen=True)
class Shape:
    """What the first lines look like in one dialect."""

    dialect: Dialect
    width: int = 1  # the commonest number of cells, of those above 1
    first_line: int = 1  # the first with that many
    fitting: int = 0  # how many rows have that many
    share: float = 0.0  # of the rows from `first_line` on
    opens_the_file: bool = False  # whether nothing but comments comes before `first_line`


def is_comment(text: str) -> bool:
    return re.match(r"\s*(//|```|[#%]+\s)", text) is not None


def sniff(lines: Sequence[str], file_name: str, separator: str | None = None) -> Shape:
    if separator is not None:
        return _shape(lines, separator)
    suffix = PurePath(file_name).suffix.lower()
    filled = sum(bool(line.strip()) and not is_comment(line) for line in lines)
    shapes = [_shape(lines, candidate) for candidate in "\t;,|"]
    plausible = [
        shape
        for shape in shapes
        if shape.width > 1 and (shape.opens_the_file or 3 * shape.fitting > filled) and not _cuts_numbers(shape, lines)
    ]
    # A title may happen to hold another separator, so one line more is no reason to prefer that.
    best = max(plausible, key=lambda shape: shape.fitting * shape.share, default=None)
    best = next((shape for shape in plausible if best and _is_as_good(shape, best, lines)), best)
    spaced = _shape(lines, SPACES)
    is_regular = spaced.share >= 0.9 and 2 * spaced.fitting > filled
    if best is None:
        is_wide = spaced.width > 2 and (spaced.opens_the_file or suffix not in (".csv", ".tsv"))
        is_pair = spaced.opens_the_file and suffix not in (".csv", ".tsv")
        if (is_regular and (is_wide or is_pair)) or (is_wide and is_pair and spaced.share > 0.6):
            return spaced
        return _shape(lines, NO_SEPARATOR)
    is_aligned = best.dialect.separator == "\t" and (suffix == ".cas" or spaced.fitting > best.fitting + 1)
    is_aligned |= best.dialect.separator == "\t" and best.share < 0.9 and spaced.share == 1 and spaced.opens_the_file
    return spaced if is_aligned and is_regular else best


def _is_as_good(shape: Shape, best: Shape, lines: Sequence[str]) -> bool:
    """Semicolons win over commas that are all decimal commas, however regular those are."""
    if shape is best or (shape.dialect.separator, best.dialect.separator) not in ((";", ","), ("\t", ",")):
        return shape is best
    below = lines[shape.first_line :]
    return any(map(str.strip, below)) and not any(re.search(r"(?<!\d),|,(?!\d)", line) for line in below)


def _cuts_numbers(shape: Shape, lines: Sequence[str]) -> bool:
    """Whether this is one column of numbers with decimal commas."""
    if shape.dialect.separator != "," or shape.opens_the_file:
        return False
    return all(re.fullmatch(r"\s*-?[\d.]+,\d+\s*", line) for line in lines if "," in line)


def _shape(lines: Sequence[str], separator: str) -> Shape:
    dialect = _quoting(lines, separator)
    shape = _measured(lines, dialect)
    # Two stray quotes, such as ditto marks, look like one cell that swallows the lines between them.
    literal = _measured(lines, replace(dialect, quote=None))
    swallows = literal.share == 1 and literal.fitting > shape.fitting and literal.width == shape.width
    is_telling = literal.first_line == shape.first_line and (separator == "\t" or shape.width > 2)
    return literal if swallows and is_telling and has_few_quotes(lines, dialect) else shape


def _measured(lines: Sequence[str], dialect: Dialect) -> Shape:
    rows = [
        (line, len(cells))
        for line, cells in dialect.rows(("\n" if is_comment(text) else text for text in lines), strict=False)
        if "".join(cells).strip()
    ]
    widths = Counter(width for _, width in rows if width > 1)
    if not widths:
        return Shape(dialect)
    width = max(widths, key=lambda width: (widths[width], width))
    first = next(place for place, row in enumerate(rows) if row[1] == width)
    is_first = first == 0 or (first == 1 and rows[0][1] == width - 1 > 1)  # R leaves out the row names' header
    return Shape(dialect, width, rows[first][0], widths[width], widths[width] / (len(rows) - first), is_first)


def _quoting(lines: Sequence[str], separator: str) -> Dialect:
    text, gap = "".join(lines), r" \t" if separator == SPACES else re.escape(separator)

    def wrapped(quote: str) -> int:
        return len(re.findall(rf"(?m)(?:^|[{gap}]) ?{quote}[^{quote}\n]*{quote} ?(?=[{gap}]|$)", text))

    singles, opened = wrapped("'"), len(re.findall(rf"(?m)(?:^|[{gap}]) ?'", text))
    quote = "'" if singles > wrapped('"') and singles >= 0.9 * opened and 4 * singles >= len(lines) else '"'
    dialect = Dialect(separator, quote)
    bare = re.sub(rf"(?m)(?:^|(?<=[{gap}])){quote}(?:[^{quote}]|{quote}{quote})*+{quote}", "\0", text)
    # As in "a, b, c". Only every cell's having a space shows that it is not part of the text.
    is_airy = separator in bare and not re.search(rf"[{gap}][^ \n{gap}]", bare)
    if separator != SPACES and (is_airy or re.search(rf"(?m)(?:^|[{gap}]) +{quote}|\0 +(?:[{gap}]|$)", bare)):
        dialect = replace(dialect, is_padded=True)
    if re.search(rf"\\{quote}", text) and not _is_well_quoted(lines, dialect):
        escaped = replace(dialect, has_backslashes=True)
        return escaped if _is_well_quoted(lines, escaped) else dialect
    return dialect


def _is_well_quoted(lines: Sequence[str], dialect: Dialect) -> bool:
    try:
        for _ in dialect.rows(lines):
            pass
    except BadQuote:
        return False
    return True


def has_few_quotes(lines: Sequence[str], dialect: Dialect) -> bool:
    """Whether so few cells open with a quote that the program which wrote them cannot have been quoting."""
    opening = re.compile(rf"(?:^|{re.escape(dialect.separator)}){dialect.quote}")
    return sum(bool(opening.search(line)) for line in lines) <= max(2, len(lines) / 5)
