"""Numbers as the lessons print them. They suit Markdown, charts and formulas alike."""

import math
from fractions import Fraction

from engine.core.numerals import percent

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def figure(value: float, digits: int = 4) -> str:
    """Any number, to so many significant digits: −0.25, 12350, 1.2 × 10⁻⁷."""
    rounded = float(f"{value:.{digits}g}") + 0.0
    if rounded and not 1e-4 <= abs(rounded) < 1e7:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return f"{float(mantissa):.15g} × 10{str(int(exponent)).translate(_RAISED)}".replace("-", "−")
    return f"{rounded:.15g}".replace("-", "−")


def decimal(probability: float) -> str:
    """Five decimal places, or fewer if those are exact. What is not certain never shows as 0 or 1."""
    if 0 < probability < 1e-300:
        return "< 10⁻³⁰⁰"
    if probability < 0.001:
        return figure(probability, 3)
    if 0.99999 < probability < 1:
        return "> 0.99999"
    return f"{probability:.5g}" if math.isclose(probability, round(probability, 5)) else f"{probability:.5f}"


def fine_percent(probability: float) -> str:
    """As `percent`, but a small chance keeps two digits: 0.98%, 0.017%."""
    if not 0 < probability < 0.00995:
        return percent(probability)
    return f"{figure(100 * probability, 2)}%" if probability >= 1e-6 else "<0.0001%"


def fraction(probability: float) -> str:
    """1/6 where a small fraction is exact."""
    near = Fraction(probability).limit_denominator(1000)
    return str(near) if 0 < near < 1 and math.isclose(near, probability, rel_tol=1e-12) else decimal(probability)


def cases(count: float) -> str:
    """A count, which imagined or weighted cases can make fractional."""
    return f"{count:,.3f}".rstrip("0").removesuffix(".") if count >= 0.1 else f"{count:.3g}"


def signed(value: float, decimals: int = 4) -> str:
    return f"{value + 0.0:,.{decimals}f}".replace("-", "−")


def from_log(log_value: float, decimals: int = 7, latex: bool = False) -> str:
    """A score, however far it is beyond floating point."""
    if log_value == -math.inf:
        return "0"
    if math.log(1e-4) <= log_value < math.log(1e4):
        return f"{math.exp(log_value):.{decimals}f}" if decimals else f"{math.exp(log_value):.4g}"
    exponent, rest = divmod(round(log_value / math.log(10), 9), 1)
    if round(10**rest, 2) == 10:
        exponent, rest = exponent + 1, 0
    if latex:
        return rf"{10**rest:.2f} \times 10^{{{exponent:.0f}}}"
    return f"{10**rest:.2f} × 10{f'{exponent:.0f}'.translate(_RAISED)}"


def number_from_log(log_value: float) -> float | str:
    """For a download: the number itself, or its text if floating point cannot hold it."""
    return math.exp(log_value) if abs(log_value) < math.log(1e300) or log_value == -math.inf else from_log(log_value)
