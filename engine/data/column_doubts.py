"""What to ask about a column whose cells can be read in two ways."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import structs

from engine.core.phrases import counted, listed, named, quoted
from engine.core.scales import MONTHS
from engine.data.cell_meanings import Meanings
from engine.data.doubts import Doubt
from engine.model.column_choices import ColumnChoice

MOST_NAMED_CELLS = 50  # more than this are not worth saving with the network one by one


def about_codes(meanings: Meanings, choice: ColumnChoice) -> Doubt:
    name, cells = meanings.column.name, meanings.cells(meanings.doubtful)
    rows = counted(meanings.rows_of(meanings.doubtful), "row")
    verb = "does" if len(cells) == 1 else "do"
    question = f"In {quoted(name)}, {verb} {named(cells)} ({rows}) mean that there is no answer?"
    answers = {"No answer": _with(choice, dict.fromkeys(cells)), "A real value": _with(choice, {c: c for c in cells})}
    remedy = f"Say so with ColumnChoice(values={{{cells[0]!r}: None}}), or keep it with {{{cells[0]!r}: {cells[0]!r}}}."
    return Doubt(name, question, answers, remedy)


def about_strays(meanings: Meanings, cells: Sequence[str], choice: ColumnChoice, kind: str) -> Doubt:
    """`kind` is 'number' or 'date'."""
    name, is_one = meanings.column.name, len(cells) == 1
    question = f"{quoted(name)} holds {kind}s, but also {named(cells, 4)}."
    blanked = _with(choice, dict.fromkeys(cells))
    answer = blanked if len(cells) <= MOST_NAMED_CELLS else structs.replace(choice, blanks_misfits=True)
    label = "Treat it as a blank" if is_one else "Treat them as blanks"
    return Doubt(name, question, {label: answer}, opens_column="Correct by hand…" if kind == "number" else "")


def about_case(name: str, spellings: Collection[str], choice: ColumnChoice) -> Doubt:
    answers = {"The same": True, "Different": False}
    question = f"In {quoted(name)}, are {named(spellings)} the same?"
    return Doubt(name, question, {label: structs.replace(choice, merge_case=merge) for label, merge in answers.items()})


def about_slips(name: str, slips: Mapping[str, str], choice: ColumnChoice) -> Doubt:
    pairs = listed([f"{quoted(slip)} a slip for {quoted(state)}" for slip, state in slips.items()], most=12)
    answers = {"Yes, correct it" if len(slips) == 1 else "Yes, correct them": _with(choice, slips)}
    answers["No"] = _with(choice, {slip: slip for slip in slips})
    return Doubt(name, f"In {quoted(name)}, is {pairs}?", answers, opens_column="Only some…" if len(slips) > 1 else "")


def about_day_and_month(name: str, cell: str, choice: ColumnChoice) -> Doubt:
    first, second = map(int, cell.replace("-", "/").replace(".", "/").split("/")[:2])
    answers = {
        f"{first} {MONTHS[second - 1]}": structs.replace(choice, day_first=True),
        f"{MONTHS[first - 1]} {second}": structs.replace(choice, day_first=False),
    }
    remedy = "Read the table with day_first=True or day_first=False."
    return Doubt(name, f"In {quoted(name)}, which day is {quoted(cell)}?", answers, remedy)


def about_ticks(name: str, cell: str, choice: ColumnChoice) -> Doubt:
    answers = {
        "Boxes that were ticked": structs.replace(choice, use="ticks"),
        "A number": structs.replace(choice, use="intervals"),
    }
    remedy = 'Say which with ColumnChoice("ticks") or ColumnChoice("intervals").'
    return Doubt(name, f"In {quoted(name)}, is {quoted(cell)} a number, or a list of ticked boxes?", answers, remedy)


def about_no_ticks(name: str, row_count: int, choice: ColumnChoice) -> Doubt:
    question = f"In {quoted(name, 90)}, nothing is ticked in {counted(row_count, 'row')}. What does that mean?"
    return Doubt(name, question, {"None of these": _with(choice, {"": "no"}), "No answer": _with(choice, {"": None})})


def _with(choice: ColumnChoice, values: Mapping[str, str | None]) -> ColumnChoice:
    return structs.replace(choice, values={**choice.values, **values})
