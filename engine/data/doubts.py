"""A question about a column that only the user can answer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from msgspec import structs

from engine.core.errors import UserError
from engine.model.column_choices import ColumnChoice


@dataclass(frozen=True)
class Doubt:
    column: str
    question: str  # whole sentences, which name the column and quote a cell
    answers: Mapping[str, ColumnChoice]  # by its button's label: the column's whole choice after that answer
    remedy: str = ""  # for a program, the argument that settles it; empty if a program may go on unasked
    opens_column: str = ""  # the label of a further button, for an answer that is given in the column editor
    is_about_weights: bool = False  # and so about every row, whichever columns are used

    def given(self, choices: Mapping[str, ColumnChoice]) -> "Doubt":
        """For one that is only about what the column is: its answers keep all else that was chosen."""
        choice = choices.get(self.column, ColumnChoice())
        return replace(
            self, answers={label: structs.replace(choice, use=own.use) for label, own in self.answers.items()}
        )


def refuse_any(doubts: Iterable[Doubt]) -> None:
    """For a program, which cannot be asked."""
    for doubt in doubts:
        if doubt.remedy:
            raise UserError(f"{doubt.question} {doubt.remedy}")
