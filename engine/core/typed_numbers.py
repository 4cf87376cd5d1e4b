"""The one reader of numbers that people type. It takes the whole text, or refuses it."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Literal

from engine.core.errors import UserError
from engine.core.numerals import Unit, number_text
from engine.core.phrases import quoted

DecimalMark = Literal[".", ","]

_LONGEST = 400  # characters
_RAISED = "⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_RAISED, "+-0123456789")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_PLAIN_SIGNS = _FULL_WIDTH | str.maketrans("−–⁄÷’。×*·", "--//'.xxx")
_MARKS: tuple[DecimalMark, ...] = (".", ",")
_USUAL = re.compile(r"([0-9]{1,20}(?:\.[0-9]{1,20})?|0,[0-9]{1,20})(%?)")
_DIGIT = re.compile(r"\d")
_NO_DIGIT = re.compile(r"\D")
_CURRENCY = r"(?:[$€£¥₹] ?)?"
_AMOUNT = re.compile(rf"{_CURRENCY}([-+]?){_CURRENCY}(.+?) ?(%?){_CURRENCY}")
_RATIO = re.compile(r" ?(?:/|in|out of|of|per) ?")
_SCALED = re.compile(r"(?:(.+?)(?:e| ?x ?10\^)|10\^)([-+]?\d{1,4})")
_DIGITS = {  # whole part and decimals. Groups are threes, or in India twos before the last three
    mark: re.compile(
        rf"(?=.*\d)(?P<whole>\d*|[1-9]\d{{0,2}}(?P<gap>[{grouping}' ])(?:(?:\d{{3}}(?P=gap))*|(?:\d\d,)+)\d{{3}})"
        rf"(?:[{mark}](?P<decimals>\d*))?"
    )
    for mark, grouping in ((".", ","), (",", "."))
}


def readings(text: str, unit: Unit = "decimal", mark: DecimalMark | None = None) -> tuple[float, ...]:
    """What the whole text can mean: nothing, one number, or two as with 1,234. A bare number is in `unit`.

    It takes 0.25, 0,25, 25%, 1/4, 1 in 4, 1 out of 4, 2.5e-1, 2.5 × 10⁻¹, and thousands such as 1,234.5 or 1.234,5.
    The product writes a decimal point, so 1.234 has a second reading only where `mark`, that of the numbers around
    it, is a comma.
    """
    if mark != "," and (usual := _USUAL.fullmatch(text)):  # five times faster, for a pasted table
        return (float(usual[1].replace(",", ".") + ("e-2" if usual[2] or unit == "percent" else "")),)
    by_mark = _by_mark(text, unit)
    if len(set(by_mark.values())) == 2 and not _RATIO.search(_plain(text)):
        if mark == "." or (mark is None and "," not in text):
            return (by_mark["."],)
        if mark == "," and "," in text:
            return (by_mark[","],)
    return tuple(dict.fromkeys(by_mark.values()))


def mark_among(texts: Iterable[str]) -> DecimalMark | None:
    """The decimal mark that the texts with a comma show. One with a point may be left from an example typed over."""
    marks = {mark for text in texts if "," in text and len(found := _by_mark(text)) == 1 for mark in found}
    return marks.pop() if len(marks) == 1 else None


def parse_number(text: str, unit: Unit = "decimal") -> float | None:
    """The number in a cell of probabilities, so that 1,000 is 1. None when it is no number, or could still be two."""
    found = readings(text, unit)
    if len(found) > 1:
        found = tuple(value for value in found if 0 <= value <= 1)
    return found[0] if len(found) == 1 else None


def read_number(
    text: str, least: float = -math.inf, most: float = math.inf, place: str = "", mark: DecimalMark | None = None
) -> float:
    """The number, or a `UserError` that mentions `place`. Where no thousands fit, 1,234 is a decimal."""
    found = readings(_filled(text, place), mark=mark)
    if not found:
        raise refusal(text, place, "is not a number. Type one such as 2, 0.5 or 1/4.")
    fitting = [value for value in found if least <= value <= most]
    if not fitting:
        raise refusal(text, place, f"is out of range. Type a number {_range(least, most)}.")
    return only_reading(text, fitting if max(-least, most) < 1000 else found, place)


def read_count(text: str, least: float, most: float, place: str = "") -> int:
    """As `read_number`, for a whole number, so that 1,000 and 1.000 are both a thousand."""
    value = max(_by_mark(_filled(text, place)).values(), key=abs, default=math.nan)
    if not value.is_integer():
        raise refusal(text, place, f"is not a whole number. Type one {_range(least, most)}.")
    if not least <= value <= most:
        raise refusal(text, place, f"is out of range. Type a whole number {_range(least, most)}.")
    return int(value)


def parse_probability(text: str, unit: Unit = "decimal", place: str = "") -> float:
    """As `read_number`, from 0 to 1. A bare number is in `unit`."""
    found = readings(_filled(text, place), unit)
    if not found:
        bare = "25" if unit == "percent" else "0.25"
        raise refusal(text, place, f"is not a number. Type a probability such as {bare}, 25% or 1/4.")
    if fitting := [value for value in found if 0 <= value <= 1]:
        return only_reading(text, fitting, place)
    could_be_percent = unit == "decimal" and any(0 <= value <= 1 for value in readings(f"{text}%"))
    remedy = f"For a percentage, type {text.strip()}%." if could_be_percent else "Type one such as 25%."
    raise refusal(text, place, f"is not a probability, which lies between 0 and 1, or 0% and 100%. {remedy}")


def only_reading(text: str, found: Sequence[float], place: str = "") -> float:
    if len(found) > 1:
        raise refusal(text, place, f"could mean {' or '.join(map(number_text, found))}. Type one of those.")
    return found[0]


def refusal(text: str, place: str, reason: str) -> UserError:
    return UserError(" ".join(filter(None, (quoted(text.strip()), place, reason))))


def _filled(text: str, place: str) -> str:
    if not text.strip():
        raise UserError(f"There is no number {place or 'here'}. Type one.")
    return text


def _range(least: float, most: float) -> str:
    low, high = (f"{bound:,.0f}" if 1e4 <= abs(bound) < 1e13 else f"{bound:g}" for bound in (least, most))
    return f"of {low} or more" if most == math.inf else f"from {low} to {high}"


def _plain(text: str) -> str:
    """With ASCII digits and signs, single spaces, and ^ before a raised power."""
    if not text.isascii():
        text = re.sub(f"[{_RAISED}]+", lambda power: f"^{power[0].translate(_LOWERED)}", text)
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    return " ".join(text.translate(_PLAIN_SIGNS).lower().split())


def _by_mark(text: str, unit: Unit = "decimal") -> dict[DecimalMark, float]:
    """The text's value with each decimal mark that suits it. One too large or small for a float is left out."""
    if len(text.strip()) == 1 and unicodedata.decomposition(text.strip()).startswith("<fraction>"):  # ½
        text = unicodedata.normalize("NFKC", text)
    if len(text) > _LONGEST or not _DIGIT.search(text):
        return {}
    exact = _exact_values(text, unit)
    return {
        mark: number
        for mark, value in exact.items()
        if math.isfinite(number := float(value) + 0.0) and (number or not value)  # adding 0.0 turns -0 into 0
    }


def _exact_values(text: str, unit: Unit) -> dict[DecimalMark, Decimal]:
    amount = _AMOUNT.fullmatch(_plain(text))
    if amount is None:
        return {}
    sign, body, percent_sign = amount.groups()
    factor = Decimal(f"{sign}1")
    top, *bottoms = _RATIO.split(body)
    if not bottoms:
        power = -2 if percent_sign or unit == "percent" else 0
        return {mark: factor * value.scaleb(power) for mark, value in _term(top).items()}
    if percent_sign or len(bottoms) > 1:
        return {}
    tops, unders = _term(top), _term(bottoms[0])
    ratios = {mark: factor * value / unders[mark] for mark, value in tops.items() if unders.get(mark)}
    if len(ratios) == 2 and ("," in body or re.search(r"\.000\b", body)):  # a ratio is between counts: 1/10,000
        del ratios["," if "," in body else "."]
    return ratios


def _term(text: str) -> dict[DecimalMark, Decimal]:
    """An unsigned number, perhaps times a power of ten."""
    scaled = _SCALED.fullmatch(text)
    digits, power = (scaled[1] or "1", scaled[2]) if scaled else (text, "0")
    values: dict[DecimalMark, Decimal] = {}
    for mark in _MARKS:
        if (match := _DIGITS[mark].fullmatch(digits)) and not (scaled and match["gap"]):
            values[mark] = Decimal(f"0{_NO_DIGIT.sub('', match['whole'])}.{match['decimals'] or 0}e{power}")
    return values
