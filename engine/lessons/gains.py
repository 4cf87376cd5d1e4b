"""Cases with a class to predict, and the bits that each column tells about it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.core import limits
from engine.core.arrays import Digested, Floats, Ints
from engine.core.errors import UserError
from engine.core.information import conditional_entropy, entropy, information_gain
from engine.core.phrases import quoted, unused_name
from engine.core.variable import Variable
from engine.data.categories import Categories
from engine.data.counting import count


def blanks_as_values(table: Categories) -> Categories:
    """A blank becomes one more value of its column, so that every model accounts for the same cases."""
    variables, codes = [], dict(table.codes)
    for variable in table.variables:
        if not (is_blank := codes[variable.name] < 0).any():
            variables.append(variable)
            continue
        if variable.size == limits.STATES:
            raise UserError(f"{quoted(variable.name)} has {limits.STATES:,} values and blanks too. Leave it out.")
        codes[variable.name] = np.where(is_blank, variable.size, codes[variable.name].astype(np.int16))
        variables.append(Variable(variable.name, (*variable.states, unused_name("(blank)", variable.states))))
    return Categories(tuple(variables), codes, table.weights)


@dataclass(frozen=True, eq=False)
class Cases(Digested):
    target: Variable
    attributes: tuple[Variable, ...]
    codes: Mapping[str, Ints]  # never MISSING
    weights: Floats

    def _content(self) -> Iterable[object]:
        for variable in (self.target, *self.attributes):
            yield from (variable.name, variable.states, self.codes[variable.name])
        yield self.weights

    @classmethod
    def of(cls, table: Categories, target: str) -> "Cases":
        """Rows without a class are left out."""
        predicted = table.variable(target)
        rows = np.flatnonzero((table.codes[target] >= 0) & (table.weights > 0))
        if not len(rows):
            raise UserError(f"No case has a value for {quoted(target)}. Choose another column, or fill this one in.")
        filled = blanks_as_values(table.take(rows))
        attributes = tuple(variable for variable in filled.variables if variable.name != target)
        return cls(predicted, attributes, filled.codes, filled.weights)

    def counts(self, attributes: Sequence[Variable] = ()) -> Floats:
        """One axis for each of `attributes`, and the class last."""
        scope = (*attributes, self.target)
        return count([self.codes[axis.name] for axis in scope], [axis.size for axis in scope], self.weights)

    def take(self, rows: Ints) -> "Cases":
        codes = {name: column[rows] for name, column in self.codes.items()}
        return replace(self, codes=codes, weights=self.weights[rows])

    def given(self, attribute: Variable, state: str) -> "Cases":
        rows = np.flatnonzero(self.codes[attribute.name] == attribute.index(state))
        if not len(rows):
            raise UserError(f"No case has {quoted(attribute.name)} = {quoted(state)}. Choose another value.")
        return replace(self.take(rows), attributes=tuple(other for other in self.attributes if other != attribute))

    @property
    def entropy(self) -> float:
        return float(entropy(self.counts()))


@dataclass(frozen=True, eq=False)
class Gain:
    attribute: Variable
    counts: Floats  # (its values, the classes)
    entropies: Floats  # of the class, given each value
    remaining: float  # their average: the conditional entropy
    bits: float


def gains(cases: Cases) -> list[Gain]:
    """Each attribute's information gain, the largest first."""
    tables = ((attribute, cases.counts([attribute])) for attribute in cases.attributes)
    found = (
        Gain(attribute, table, entropy(table), conditional_entropy(table), round(information_gain(table), 13))
        for attribute, table in tables
    )
    return sorted(found, key=lambda gain: -gain.bits)
