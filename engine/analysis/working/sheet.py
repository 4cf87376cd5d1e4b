"""A finished piece of working: in lines for a screen, and as LaTeX and Markdown.

Users' text appears only inside formulas, already escaped, so headings, remarks and rules are safe in any form.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.core.latex import latex_text

_LINE_LETTERS = 78  # of visible text on paper, roughly
_PHONE_LETTERS = 30
_TEXT = r"\\text\{((?:\\.|\{[^{}]*\}|[^{}\\])*)\}"


@dataclass(frozen=True)
class Step:
    rule: str
    pieces: tuple[str, ...]  # LaTeX; a long step breaks between them
    divisor: str = ""  # if the pieces are the top of a fraction


@dataclass(frozen=True)
class Line:
    formula: str  # it can break wherever a narrow screen needs it to
    rule: str = ""


@dataclass(frozen=True)
class Section:
    heading: str
    formula: str  # for paper
    lines: tuple[Line, ...]  # the same, for a screen
    remark: str = ""


@dataclass(frozen=True)
class Working:
    sections: tuple[Section, ...]
    probability: float  # computed from the steps shown, and not by the junction tree

    def markdown(self) -> str:
        blocks = (
            f"## {s.heading}\n\n{s.remark}\n\n$$\n{s.formula}\n$$".replace("\n\n\n\n", "\n\n") for s in self.sections
        )
        return "\n\n".join(blocks) + "\n"

    def latex(self) -> str:
        body = "\n\n".join(f"\\subsection*{{{s.heading}}}\n{s.remark}\n\\[\n{s.formula}\n\\]" for s in self.sections)
        return (
            "% Names in scripts other than Latin need XeLaTeX or LuaLaTeX, and a font that has them.\n"
            "\\documentclass{article}\n\\usepackage[landscape, margin=2cm]{geometry}\n\\usepackage{amsmath}\n"
            f"\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"
        )


def derivation(
    heading: str, left: str, steps: Sequence[Step], remark: str = "", table: Sequence[tuple[str, str]] = ()
) -> Section:
    """`left`, and below it a chain of equal expressions, each beside the rule that gives it. Then any `table`."""
    formula = _aligned(left, steps)
    lines = [Line(_breakable(f"{'' if at else left} = {_in_a_line(step)}"), step.rule) for at, step in enumerate(steps)]
    if table:
        formula = rf"{formula} \qquad {_grid(table, '|l|r|')}"
        if max(_visible_length(label + value) for label, value in table) <= _PHONE_LETTERS:
            lines.append(Line(_grid(table, "|l|r|")))
        else:
            lines += (Line(_breakable(rf"{label}\colon\ {value}")) for label, value in table)
    return Section(heading, formula, tuple(lines), remark)


def key_to_symbols(heading: str, entries: Sequence[tuple[str, str]]) -> Section:
    """Each entry is a symbol and its meaning."""
    cells = [f"{symbol}\\colon {meaning}" for symbol, meaning in entries]
    line = Line(r"\qquad\allowbreak ".join(map(_breakable, cells)))
    return Section(heading, _grid([cells[first : first + 3] for first in range(0, len(cells), 3)], "lll"), (line,))


def reasons(heading: str, entries: Sequence[tuple[str, str]]) -> Section:
    """Each entry is some of the user's names, as plain text, and what is to be said of them."""
    rows = [[latex_text(names), latex_text(f"({reason})")] for names, reason in entries]
    lines = (Line(_breakable(latex_text(names)), reason) for names, reason in entries)
    return Section(heading, _grid(rows, "ll"), tuple(lines))


def joined_pieces(operands: Iterable[str], sign: str) -> tuple[str, ...]:
    """Pieces with `sign` between them. It opens each later piece, so that a wrapped line starts with it."""
    return tuple(f"{sign} {operand}".strip() if place else operand for place, operand in enumerate(operands))


def _aligned(left: str, steps: Sequence[Step]) -> str:
    is_long = _visible_length(left) > _LINE_LETTERS / 4
    lines = [f"& {left}"] if is_long else []
    for step in steps:
        first, *rest = [_fraction(step)] if step.divisor else _wrapped(step.pieces)
        rule = f" && {latex_text(step.rule)}" if step.rule else ""
        lines.append(f"{'' if lines else left} & = {first}{rule}")
        lines += [rf"& \qquad {line}" for line in rest]
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"


def _fraction(step: Step) -> str:
    return rf"\dfrac{{{' '.join(step.pieces)}}}{{{step.divisor}}}"


def _in_a_line(step: Step) -> str:
    """A fraction cannot break, so a wide one is written with a slash."""
    top = " ".join(step.pieces)
    if not step.divisor:
        return top
    if max(_visible_length(top), _visible_length(step.divisor)) <= _PHONE_LETTERS:
        return _fraction(step)
    divisor = step.divisor if step.divisor.startswith("P(") else f"({step.divisor})"
    return rf"{top} \mathbin{{\big/}} {divisor}"


def _breakable(latex: str) -> str:
    """Free to break between factors, but within a probability or a name only if that is too wide for a phone."""

    def opened(match: re.Match[str]) -> str:
        found, words = match[0], match[2]
        if found in (", ", r"\,"):
            return rf"{found}\allowbreak "
        if _visible_length(found) <= _PHONE_LETTERS - 6:
            return f"{{{found}}}"
        if words is None:
            return f"P({_breakable(found[2:-1])})"
        return r"\ \allowbreak ".join(rf"\text{{{word}}}" for word in words.split())

    return re.sub(rf"P\((?:{_TEXT}|[^()])*+\)|{_TEXT}|, |\\,", opened, latex)


def _grid(rows: Sequence[Sequence[str]], columns: str) -> str:
    lines = [" & ".join(row) + r" \\" for row in rows]
    return f"\\begin{{array}}{{{columns}}}\n" + "\n".join(lines) + "\n\\end{array}"


def _wrapped(pieces: Sequence[str]) -> list[str]:
    lines = [pieces[0]]
    for piece in pieces[1:]:
        if _visible_length(lines[-1] + piece) > _LINE_LETTERS:
            lines.append(piece)
        else:
            lines[-1] += f" {piece}"
    return lines


def _visible_length(latex: str) -> int:
    commands = {r"\neg ": 1, r"\mid": 1, r"\times": 1, r"\text": 0, r"\,": 0, "{": 0, "}": 0}
    return len(latex) - sum(latex.count(command) * (len(command) - shown) for command, shown in commands.items())
