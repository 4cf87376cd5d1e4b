"""A question about a column that only the user can answer."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.core.errors import UserError
from engine.model.column_choices import ColumnChoice


@dataclass(frozen=True)
class Doubt:
    column: str
    question: str  # whole sentences, which name the column and quote a cell
    answers: Mapping[str, ColumnChoice]  # by its button's label: the column's whole choice after that answer
    remedy: str = ""  # for a program, the argument that settles it; empty if a program may go on unasked
    opens_column: str = ""  # the label of a further button, for an answer that is given in the column editor

    def refusal(self) -> UserError:
        return UserError(f"{self.question} {self.remedy}")
