"""Binary codes for a source of symbols: Huffman's, messages, and the faults of any other."""

import heapq
import math
import re
import unicodedata
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from engine.core.arrays import Floats, frozen, normalised
from engine.core.errors import TooLarge, UserError
from engine.core.information import code_length, entropy
from engine.core.phrases import counted, named, quoted
from engine.core.typed_numbers import mark_among
from engine.lessons.entries import Entry

MOST_SYMBOLS = 10_000  # a Chinese novel has about 4,000
LONGEST_CODEWORD = 100  # of a code that the user types

Code = Mapping[str, str]  # symbol -> its bits

_VISIBLE = str.maketrans({" ": "␣", "\n": "↵", "\t": "⇥", "\r": None})
_SEPARATORS = "␣↵⇥,;"


def visible(text: str) -> str:
    """`text` with a sign for each kind of space, and with accents joined to their letters."""
    return re.sub(r"[^\S\n\t\r]", " ", unicodedata.normalize("NFC", text)).translate(_VISIBLE)


@dataclass(frozen=True, eq=False)
class Source:
    symbols: tuple[str, ...]
    weights: Floats  # probabilities or counts

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", frozen(self.weights))
        if len(self.symbols) > MOST_SYMBOLS:
            raise TooLarge(f"There are {len(self.symbols):,} different symbols. Use at most {MOST_SYMBOLS:,}.")
        if not self.weights.any():
            raise UserError("No symbol can occur. Give at least one a probability above 0.")

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str]]) -> "Source":
        """From typed rows of a symbol and its probability or count."""
        weights: dict[str, float] = {}
        mark = mark_among(cell for _, cell in rows)
        for symbol, cell in rows:
            weight = Entry(cell, f"for the symbol {quoted(symbol)}", mark).reading()
            if not symbol:
                raise UserError(f"The row with {quoted(cell)} has no symbol. Type one, or ␣ for a space.")
            if visible(symbol) in weights:
                raise UserError(f"The symbol {quoted(symbol)} has two rows. Rename or delete one.")
            if weight is None or not (weight == 0 or 1e-100 <= weight <= 1e100):
                found = f"has {quoted(cell)}" if cell else "has no probability"
                raise UserError(f"The symbol {quoted(symbol)} {found}. Type one such as 0.25, 25% or 1/4, or a count.")
            weights[visible(symbol)] = weight
        return cls(tuple(weights), np.array(list(weights.values())))

    @classmethod
    def from_text(cls, text: str) -> "Source":
        """Each character as often as it occurs, the commonest first."""
        if not (tally := Counter(visible(text)).most_common()):
            raise UserError("There is no text yet. Paste some into the box, and then click outside it.")
        return cls(tuple(symbol for symbol, _ in tally), np.array([times for _, times in tally]))

    @cached_property
    def probabilities(self) -> dict[str, float]:
        """Of the symbols that can occur."""
        shares = zip(self.symbols, normalised(self.weights).tolist(), strict=True)
        return {symbol: share for symbol, share in shares if share > 0}

    @cached_property
    def ideal_bits(self) -> dict[str, float]:
        return dict(zip(self.probabilities, code_length(list(self.probabilities.values())).tolist(), strict=True))

    @property
    def total(self) -> float:
        return math.fsum(self.weights)

    @property
    def entropy(self) -> float:
        return float(entropy(self.weights))

    @property
    def fixed_length(self) -> int:
        """The bits that codewords of one length need."""
        return max(1, (len(self.probabilities) - 1).bit_length())

    def average_length(self, code: Code) -> float:
        return math.fsum(share * len(code[symbol]) for symbol, share in self.probabilities.items())

    def waste(self, code: Code) -> float:
        """Bits a symbol above the entropy. Only a code that cannot be decoded falls below 0."""
        return round(self.average_length(code) - self.entropy, 12) + 0.0


@dataclass(frozen=True)
class Huffman:
    code: Code
    joins: tuple[tuple[str, float, float], ...]  # in order: the new group's prefix, and its two halves' probabilities


def huffman(source: Source) -> Huffman:
    """Join the two rarest groups until one is left. The likelier half gets 0, or on a tie the one listed earlier."""
    symbols = list(source.probabilities)
    if len(symbols) == 1:
        return Huffman({symbols[0]: "0"}, ())
    shares, firsts = list(source.probabilities.values()), list(range(len(symbols)))

    def size(group: int) -> float:
        return float(f"{shares[group]:.12g}")  # so that 0.1 + 0.2 ties with 0.3

    # Among equals, single symbols and then older groups go first, which keeps the longest codeword short.
    waiting = [(size(group), -group, group) for group in range(len(symbols))]
    heapq.heapify(waiting)
    halves: dict[int, list[int]] = {}
    while len(waiting) > 1:
        pair, group = [heapq.heappop(waiting)[2] for _ in range(2)], len(shares)
        halves[group] = sorted(pair, key=lambda half: (-size(half), firsts[half]))
        shares.append(sum(shares[half] for half in pair))
        firsts.append(min(firsts[half] for half in pair))
        heapq.heappush(waiting, (size(group), group, group))
    prefixes = {len(shares) - 1: ""}
    for group, (zero, one) in reversed(halves.items()):
        prefixes |= {zero: f"{prefixes[group]}0", one: f"{prefixes[group]}1"}
    joins = tuple((prefixes[group], shares[zero], shares[one]) for group, (zero, one) in halves.items())
    return Huffman({symbol: prefixes[place] for place, symbol in enumerate(symbols)}, joins)


def fixed_length_code(source: Source) -> Code:
    return {symbol: f"{place:0{source.fixed_length}b}" for place, symbol in enumerate(source.probabilities)}


def read_code(source: Source, rows: Sequence[Sequence[str]]) -> Code:
    """From typed rows of a symbol and its codeword."""
    code: dict[str, str] = {}
    for name, cell in rows:
        symbol, bits = visible(name), "".join(cell.split())
        if symbol not in source.probabilities or symbol in code:
            raise UserError(f"Your code lists {quoted(name)} once too often. Give each symbol exactly one row.")
        if not re.fullmatch(f"[01]{{0,{LONGEST_CODEWORD}}}", bits):
            raise UserError(f"The codeword of {quoted(name)} is {quoted(cell)}. Use 1 to {LONGEST_CODEWORD} 0s and 1s.")
        code[symbol] = bits
    if missing := [symbol for symbol in source.probabilities if not code.get(symbol)]:
        raise UserError(f"Your code has no codeword for {named(missing)}. Type one, such as 110.")
    return code


def read_message(text: str, code: Code) -> list[str]:
    """The symbols in `text`. Spaces and commas may stand between them, unless they are symbols themselves."""
    symbols, place, message = [], 0, visible(text)
    lengths = sorted({len(symbol) for symbol in code}, reverse=True)
    while place < len(message):
        symbol = next((part for length in lengths if (part := message[place : place + length]) in code), "")
        if symbol:
            symbols.append(symbol)
        elif message[place] not in _SEPARATORS:
            raise UserError(
                f"Character {place + 1} of the message, {quoted(message[place])}, has no codeword. "
                f"Use only {named(code, most=12)}."
            )
        place += len(symbol) or 1
    return symbols


def spell(symbols: Sequence[str], code: Code) -> str:
    """A message as one would type it."""
    return ("" if all(len(symbol) == 1 for symbol in code) else ",").join(symbols)


def encode(symbols: Sequence[str], code: Code) -> str:
    return "".join(code[symbol] for symbol in symbols)


def decode(text: str, code: Code) -> tuple[list[str], str]:
    """The symbols that these bits spell in a prefix-free code, and the last bits if they stop inside a codeword."""
    if stray := re.search(r"[^01\s,]", text):
        raise UserError(f"Character {stray.start() + 1} of the bits is {quoted(stray[0])}. Use only 0 and 1.")
    meanings = {bits: symbol for symbol, bits in code.items()}
    beginnings = {bits[:end] for bits in meanings for end in range(len(bits))}
    symbols, pending = [], ""
    for place, bit in enumerate(re.findall("[01]", text), start=1):
        pending += bit
        if pending in meanings:
            symbols.append(meanings[pending])
            pending = ""
        elif pending not in beginnings:
            raise UserError(f"After {counted(place, 'bit')}, no codeword begins with {pending}. Check the bits there.")
    return symbols, pending


def prefix_clash(code: Code) -> tuple[str, str] | None:
    """Two symbols of which the first's codeword begins the second's. None if the code is prefix-free."""
    ordered = sorted(code, key=code.__getitem__)
    return next(((short, long) for short, long in pairwise(ordered) if code[long].startswith(code[short])), None)


def ambiguity(code: Code) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    """Two messages with the same bits, or None if there are none. This is Sardinas and Patterson's test."""
    meanings: dict[str, str] = {}
    for symbol, bits in code.items():
        if meanings.setdefault(bits, symbol) != symbol:
            return (meanings[bits],), (symbol,)
    longer: dict[str, list[str]] = {}
    for bits in meanings:
        for end in range(1, len(bits)):
            longer.setdefault(bits[:end], []).append(bits)
    # Each entry: the bits by which one message is ahead, that message, and the one that must catch up.
    waiting: deque[tuple[str, tuple[str, ...], tuple[str, ...]]] = deque(
        (bits[len(start) :], (meanings[bits],), (meanings[start],))
        for start in meanings
        for bits in longer.get(start, ())
    )
    seen = set()
    while waiting:
        lead, ahead, behind = waiting.popleft()
        if lead in meanings:
            return ahead, (*behind, meanings[lead])
        if lead not in seen:
            seen.add(lead)
            starts = [lead[:end] for end in range(1, len(lead)) if lead[:end] in meanings]
            waiting += [(lead[len(bits) :], ahead, (*behind, meanings[bits])) for bits in starts]
            waiting += [(bits[len(lead) :], (*behind, meanings[bits]), ahead) for bits in longer.get(lead, ())]
    return None


def kraft_sum(code: Code) -> float:
    """The share of all bit strings that the codewords claim. Above 1, no code of these lengths can be decoded."""
    return math.fsum(2.0 ** -len(bits) for bits in code.values())


@dataclass(frozen=True)
class Branch:
    """A place in a code's tree."""

    prefix: str
    symbols: tuple[str, ...]  # whose codeword is this prefix
    below: int  # the number of symbols whose codewords go on from here
    probability: float  # of both kinds together
    is_folded: bool  # what lies below is left out


def code_tree(source: Source, code: Code, most_forks: int = 48) -> list[Branch]:
    """Parents before children, and 0 before 1. A large tree keeps its likeliest forks."""
    branches: list[Branch] = []
    waiting = [(-1.0, "", list(code))]
    while waiting:
        share, prefix, members = heapq.heappop(waiting)
        here = tuple(symbol for symbol in members if code[symbol] == prefix)
        below = len(members) - len(here)
        branches.append(Branch(prefix, here, below, -share, is_folded=below > 0 and most_forks == 0))
        if below and most_forks:
            most_forks -= 1
            for longer in (f"{prefix}0", f"{prefix}1"):
                half = [symbol for symbol in members if code[symbol].startswith(longer)]
                heapq.heappush(waiting, (-math.fsum(source.probabilities[symbol] for symbol in half), longer, half))
    return sorted(branches, key=lambda branch: branch.prefix)
