"""Headers of more than one row: questions or units under the names, and parts under a heading that spans them.

A row is taken for part of the header only on good evidence, since a case that is taken for one is lost.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.core.phrases import folded
from engine.data.dataset import reads_as_missing, tidied
from engine.formats.tables.samples import Row, Sample, is_number, samples_of

_IMPORT_ID = re.compile(r"""\s*\{\s*["']+ImportId["']""")  # Qualtrics' third row
_WHOLE_ANSWER = re.compile(r"(open-ended )?response")  # SurveyMonkey's second row, under a question with no parts
_CODE = re.compile(r"(?i)[a-z]{1,5}[ _.]?\d[\w.#]{0,12}")  # such as Q12_3
_QUESTION = re.compile(r"[\w)”] ?[?？؟]|\w(?:…|\.\.\.|:)$")
_RULE = re.compile(r"[-–—=:+ ]*")  # in place of a unit, or drawn under the names
_UNIT = re.compile(
    r"[-–—%‰$€£#]|[(\[].*[)\]]|°.*|[a-zµμ]{1,5}/[a-zµμ]{1,5}[23²³]?|[kcmµμn]?[gml][23²³]?|m?s|secs?|mins?|h|hrs?|yrs?"
    r"|(second|minute|hour|day|week|month|year|unit)s?|mmhg|bpm|lbs?|ft|[kh]?pa|k?(hz|cal|w|wh)|ppm|usd|eur|gbp"
)
_ANSWER = re.compile(  # what a case may hold in a column of numbers
    r"[<>≤≥~=#]+.*|\W*\d.*|\W+|unknown|missing|refused|declined|absent|pending|none|null|nil|n\.?[dr]\.?|other\b.*"
    r"|(not|no|prefer not|(i )?(don.?t|do not))\b[^?]*"
)


@dataclass(frozen=True)
class Header:
    names: list[str]
    descriptions: list[str]
    height: int = 1  # in rows
    role: str = ""  # of the rows after the first, as a note words it


def header_of(rows: Sequence[Row], height: int | None = None) -> Header:
    """From a table's first rows. `height` is the number that the header takes, if the user has said."""
    names = list(map(tidied, rows[0]))
    if height == 1 or len(rows) < 2:
        return Header(names, [""] * len(names))
    second = list(map(tidied, rows[1]))
    if height is None and (marked := next((at for at in (1, 2) if _holds_import_ids(rows[at : at + 1])), 0)):
        return _described(names, second if marked == 2 else [""] * len(names), marked + 1)
    spans = _spans(rows)
    if is_split(rows) or (height and any(len(span) > 1 for span in spans)):
        return _joined(names, second, spans, height or 2)
    if height:
        return _described(names, second, height)
    samples = samples_of(rows[2:], len(names))
    if _holds_labels(second, names, samples):
        return _described(names, second, 2)
    units = ["" if _RULE.fullmatch(cell) else cell for cell in second]
    if (len(rows) > 4 and _holds_units(units, samples)) or (
        not any(units) and len(rows) > 2 and _is_foreign(second, samples)
    ):
        return Header(names, units, 2, "units" if any(units) else "a line under the column names")
    if _holds_codes(second, names, samples):
        return Header(second, names, 2, "the column names, with their descriptions above")
    return Header(names, [""] * len(names))


def is_split(rows: Sequence[Row]) -> bool:
    """Whether the first row holds headings, and the second the parts of each."""
    if len(rows) < 3:
        return False
    top, parts = (list(map(folded, row)) for row in rows[:2])
    spans = _spans(rows)
    grouped = {at for span in spans if len(span) > 1 for at in span}
    singles = [span[0] for span in spans if len(span) == 1]
    wholes = {at for at, part in enumerate(parts) if _WHOLE_ANSWER.fullmatch(part)}
    plain = [at for at in singles if parts[at] in ("", top[at])]
    # A title over a complete row of names has none of these signs.
    is_banded = not singles and (len(spans) > 1 or any(_QUESTION.search(cell) for cell in top))
    if not (wholes or (grouped and (plain or is_banded))) or not all(parts[at] for at in grouped):
        return False
    samples = samples_of(rows[2:], len(top))
    if any(samples[span[0]].counts[top[span[0]]] or is_number(top[span[0]]) for span in spans if len(span) == 1):
        return False
    # Under "tick all that apply", a column holds its own name or nothing.
    ticks = {
        at for at in grouped if set(samples[at].counts) == {parts[at]} and samples[at].counts.total() < len(rows) - 2
    }
    stands_out = bool(plain) and all(samples[at].counts.total() == len(rows) - 2 for at in plain)
    steps = {at for span in spans if stands_out and _counts_up([parts[at] for at in span]) for at in span}
    others = [at for at, part in enumerate(parts) if part and at not in ticks | steps]
    if any(samples[at].vouches_for(parts[at]) or is_number(parts[at]) for at in others):
        return False
    objections = sum(samples[at].objects_to(parts[at]) and not _ANSWER.fullmatch(parts[at]) for at in others)
    return bool(wholes or steps or objections > 1 or (stands_out and len(plain) == len(singles)))


def _spans(rows: Sequence[Row]) -> list[list[int]]:
    """The columns under each heading of the first row. It goes on over empty cells, and over repeats of itself."""
    spans: list[list[int]] = []
    for at, heading in enumerate(rows[0]):
        if heading and not (spans and heading == rows[0][spans[-1][0]]):
            spans.append([at])
        elif spans and any(row[at] for row in rows):
            spans[-1].append(at)
    return spans


def _counts_up(cells: Sequence[str]) -> bool:
    """Such as 1, 2, 3 or 2023, 2024."""
    numbers = [int(cell) for cell in cells if re.fullmatch(r"\d{1,4}", cell)]
    is_run = len(numbers) == len(cells) > 1 and all(high - low == 1 for low, high in pairwise(numbers))
    return is_run and (numbers[0] >= 1900 or (numbers[0] == 1 and len(numbers) > 2))


def _joined(top: list[str], parts: list[str], spans: list[list[int]], height: int) -> Header:
    """A part names its column, with its heading in front where it would say too little alone."""
    names, descriptions = parts.copy(), [""] * len(parts)
    uses = Counter([*parts, *(top[span[0]] for span in spans)])
    for span in spans:
        heading = top[span[0]]
        for at in span:
            part = parts[at]
            if part in ("", heading):
                names[at] = heading
            elif _WHOLE_ANSWER.fullmatch(folded(part)):
                names[at] = descriptions[at] = heading
            elif len(span) == 1 and _UNIT.fullmatch(folded(part)):
                names[at], descriptions[at] = heading, part
            else:
                is_vague = uses[part] > 1 or is_number(part) or re.match(r"(?i)other\b", part)
                names[at], descriptions[at] = f"{heading} - {part}" if is_vague else part, heading
    return Header(names, descriptions, height, "part of the column names")


def _described(names: list[str], labels: list[str], height: int) -> Header:
    descriptions = ["" if label == name else label for name, label in zip(names, labels, strict=True)]
    return Header(names, descriptions, height, "descriptions of the columns")


def _holds_import_ids(rows: Sequence[Row]) -> bool:
    return any(2 * sum(bool(_IMPORT_ID.match(cell)) for cell in row) > sum(map(bool, row)) for row in rows)


def _is_foreign(row: Row, samples: Sequence[Sample]) -> bool:
    return not any(
        sample.vouches_for(cell) or is_number(cell) for sample, cell in zip(samples, row, strict=True) if cell
    )


def _holds_labels(row: Row, names: Row, samples: Sequence[Sample]) -> bool:
    """Such as "Do you smoke?" under Q1, or "Start Date" under StartDate."""
    if not _is_foreign(row, samples):
        return False
    sure, odd, coded = set(), set(), set()  # sets, since a case may give the same odd answer throughout
    for name, cell, sample in zip(names, row, samples, strict=True):
        if not cell or not sample.counts or _UNIT.fullmatch(folded(cell)):
            continue
        is_odd = sample.objects_to(cell) and not _ANSWER.fullmatch(folded(cell))
        is_question = _QUESTION.search(cell) and not any(map(_QUESTION.search, sample.counts))
        is_wordy = len(cell.split()) > 2 and len(cell) > max(map(len, sample.counts))
        if is_question or (is_odd and sample.numeric_share == 1) or _spells_out(cell, name, sample):
            sure.add(cell)
        if is_odd:
            odd.add(cell)
        if is_odd and _CODE.fullmatch(name) and (is_question or is_wordy):
            coded.add(cell)
    return len(sure | coded) > 1 or bool(sure & coded) or bool(sure and len(sure | odd) > 1)


def _spells_out(cell: str, name: str, sample: Sample) -> bool:
    stem = _letters(name)
    return len(stem) > 2 and _letters(cell).startswith(stem) and not any(stem in _letters(it) for it in sample.counts)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", folded(text))


def _holds_units(row: Row, samples: Sequence[Sample]) -> bool:
    """Such as "kg, cm, -"."""
    cells = [(sample, folded(cell)) for sample, cell in zip(samples, row, strict=True) if not reads_as_missing(cell)]
    over_numbers = [cell for sample, cell in cells if sample.numeric_share == 1]
    is_known = any(map(_UNIT.fullmatch, over_numbers))
    is_alone = all(sample.numeric_share == 1 or _UNIT.fullmatch(cell) for sample, cell in cells)
    is_unit = is_known or (is_alone and any(not _ANSWER.fullmatch(cell) for cell in over_numbers))
    return is_unit and len(row) > 1 and _is_foreign(row, samples)


def _holds_codes(row: Row, above: Row, samples: Sequence[Sample]) -> bool:
    """Such as Q1 and Q2 under their questions."""
    coded = [
        cell
        for cell, label, sample in zip(row, above, samples, strict=True)
        if _CODE.fullmatch(cell)
        and " " in label
        and sample.objects_to(cell)
        and not any(map(_CODE.fullmatch, sample.counts))
    ]
    return len(set(coded)) > 1 and _is_foreign(row, samples)
