"""Short LaTeX symbols for nodes, states and numbers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import count

from engine.core.latex import latex_text
from engine.core.variable import Variable, truth_of

Assignment = Mapping[str, int | None]  # a state's index, or None for a node that is summed over

_MOST_SPELT_FINDINGS = 8


class Notation:
    """A node is one capital letter. One whose two states read as yes and no is written D and ¬D, as in textbooks."""

    def __init__(self, variables: Sequence[Variable]) -> None:
        self._variables = {variable.name: variable for variable in variables}
        self._symbols: dict[str, str] = {}
        taken = {"P"}
        for variable in sorted(variables, key=lambda variable: len(variable.name) > 1):
            self._symbols[variable.name] = next(symbol for symbol in _candidates(variable.name) if symbol not in taken)
            taken.add(self._symbols[variable.name])

    def symbol(self, name: str) -> str:
        return self._symbols[name]

    def term(self, name: str, state: int | None) -> str:
        variable, symbol = self._variables[name], self._symbols[name]
        if state is None:
            return symbol.lower()
        if (yes := _yes_state(variable)) is not None:
            return symbol if state == yes else rf"\neg {symbol}"
        words = variable.states[state]
        return f"{symbol}{{=}}{latex_text(f'({words})' if words[0] in '<>=≤≥' else words)}"  # R=>6 would read as R ≥ 6

    def terms(self, assignment: Assignment) -> str:
        return ", ".join(self.term(name, state) for name, state in assignment.items())

    def probability(self, of: Assignment, given: Assignment) -> str:
        return rf"P({self.terms(of)} \mid {self.terms(given)})" if given else f"P({self.terms(of)})"

    def with_findings(self, of: Assignment, seen: Assignment, given: Assignment) -> str:
        """P(of, seen | given), with a word in place of a long list of findings."""
        sides = [
            self.terms(findings) if len(findings) <= _MOST_SPELT_FINDINGS else latex_text(word)
            for findings, word in ((seen, "findings"), (given, "other findings" if seen else "findings"))
        ]
        left = ", ".join(filter(None, [self.terms(of), sides[0]]))
        return rf"P({left} \mid {sides[1]})" if given else f"P({left})"

    def legend(self) -> list[tuple[str, str]]:
        """Each symbol with what it stands for."""
        entries = []
        for name, variable in self._variables.items():
            if (yes := _yes_state(variable)) is not None:
                entries.append((self._symbols[name], latex_text(f"{name} = {variable.states[yes]}")))
            else:
                entries.append((self._symbols[name], latex_text(name)))
        return entries


def _yes_state(variable: Variable) -> int | None:
    truths = [truth_of(state) for state in variable.states]
    return 1 - truths.index(False) if variable.size == 2 and truths.count(False) == 1 else None


def _candidates(name: str) -> Iterable[str]:
    words = re.findall(r"\b[A-Za-z]\w*", name)
    letters = [word[0].upper() for word in sorted(words, key=lambda word: word.islower() and len(word) < 3)] or ["X"]
    if own := re.search(r"(?<![0-9])(?<![0-9][.,])[0-9]{1,4}$", name):  # "Disease 7" is never D₆
        yield f"{letters[0]}_{{{own[0]}}}"
    yield from letters
    yield from (f"{letters[0]}_{{{number}}}" for number in count(1))


def number(value: float | Decimal) -> str:
    """Five significant digits, however small, and more where those would round to 1."""
    text = f"{value:.4e}" if 0 < value < 1e-300 else f"{float(value):.5g}"
    text = f"{float(value):.12g}" if text == "1" else text
    mantissa, _, exponent = text.partition("e")
    return rf"{float(mantissa):g} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def share(values: Sequence[Decimal], place: int) -> str:
    """One value over the sum of all. It is 1 only if the others are 0."""
    total, others = sum(values), sum((*values[:place], *values[place + 1 :]), Decimal())
    text = number(values[place] / total)
    return f"1 - {number(others / total)}" if text == "1" and others else text
