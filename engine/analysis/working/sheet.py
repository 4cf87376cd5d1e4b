"""A finished piece of working, and its LaTeX and Markdown forms.

Users' text appears only inside formulas, already escaped, so headings and remarks are safe in either form.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.core.latex import latex_text

_LINE_LETTERS = 78  # of visible text, roughly


@dataclass(frozen=True)
class Step:
    rule: str
    pieces: tuple[str, ...]  # LaTeX; a long step breaks between them


@dataclass(frozen=True)
class Section:
    heading: str
    formula: str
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


def derivation(left: str, steps: Sequence[Step]) -> str:
    """`left`, and below it a chain of equal expressions, each beside the rule that gives it."""
    is_long = _visible_length(left) > _LINE_LETTERS / 4
    lines = [f"& {left}"] if is_long else []
    for step in steps:
        first, *rest = _wrapped(step.pieces)
        rule = f" && {latex_text(step.rule)}" if step.rule else ""
        lines.append(f"{'' if lines else left} & = {first}{rule}")
        lines += [rf"& \qquad {line}" for line in rest]
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"


def joined_pieces(operands: Iterable[str], sign: str) -> tuple[str, ...]:
    """Pieces with `sign` between them. It opens each later piece, so that a wrapped line starts with it."""
    return tuple(f"{sign} {operand}".strip() if place else operand for place, operand in enumerate(operands))


def grid(rows: Sequence[Sequence[str]], columns: str, has_header: bool = False) -> str:
    lines = [" & ".join(row) + r" \\" for row in rows]
    if has_header:
        lines[0] += r" \hline"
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
