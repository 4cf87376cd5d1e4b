from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import UserError
from engine.lessons import codes
from engine.lessons.codes import Source

LECTURE = Source.from_rows([("a", "1/2"), ("b", "25%"), ("c", "0,125"), ("d", "1/8")])
CODE = {"a": "0", "b": "10", "c": "110", "d": "111"}
quick = settings(max_examples=60, derandomize=True, deadline=None)


def test_the_lectures_code():
    assert codes.huffman(LECTURE).code == CODE
    assert LECTURE.entropy == LECTURE.average_length(CODE) == 1.75
    assert codes.encode(codes.read_message("aac abb,da", CODE), CODE) == "00110010101110"
    assert codes.decode("0011 0010101110 11", CODE) == (list("aacabbda"), "11")
    assert LECTURE.waste(codes.fixed_length_code(LECTURE)) == 0.25


@quick
@given(st.lists(st.integers(1, 40), min_size=2, max_size=6))
def test_no_lengths_that_obey_kraft_beat_huffman(counts):
    source = Source(tuple("abcdef"[: len(counts)]), np.array(counts))
    code = codes.huffman(source).code
    fewest = min(
        np.dot(sorted(counts, reverse=True), lengths)
        for lengths in combinations_with_replacement(range(1, 6), len(counts))
        if sum(2.0**-length for length in lengths) <= 1
    )
    assert source.average_length(code) == pytest.approx(fewest / sum(counts))
    assert (codes.prefix_clash(code), codes.kraft_sum(code)) == (None, 1)
    assert 0 <= source.waste(code) < 1


@quick
@given(st.text("ab 猫é\n<", min_size=1))
def test_any_text_comes_back_from_its_own_code(text):
    code = codes.huffman(Source.from_text(text)).code
    symbols, rest = codes.decode(codes.encode(codes.read_message(text, code), code), code)
    assert ("".join(symbols), rest) == (codes.visible(text), "")


@quick
@given(st.lists(st.text("01", min_size=1, max_size=3), min_size=2, max_size=4))
def test_ambiguity_agrees_with_trying_every_short_message(words):
    code = dict(zip("abcd", words, strict=False))
    sent = [codes.encode(message, code) for size in range(1, 6) for message in product(code, repeat=size)]
    twins = codes.ambiguity(code)
    assert (twins is None) == (len(set(sent)) == len(sent))
    if twins:
        assert twins[0] != twins[1]
        assert codes.encode(twins[0], code) == codes.encode(twins[1], code)
    has_prefix = any(code[one].startswith(code[other]) for one, other in product(code, code) if one != other)
    assert (codes.prefix_clash(code) is not None) == has_prefix


def test_one_symbol_and_symbols_that_never_occur():
    source = Source.from_rows([("a", "1"), ("b", "0")])
    assert (codes.huffman(source).code, source.entropy) == ({"a": "0"}, 0)
    with pytest.raises(UserError, match="no codeword begins with 1"):
        codes.decode("001", {"a": "0"})


def test_words_can_be_symbols():
    code = codes.huffman(Source.from_rows([("light rain", "3"), ("rain", "2"), ("sun", "5")])).code
    assert codes.read_message("sun, light rain rain", code) == ["sun", "light␣rain", "rain"]


def test_a_large_tree_is_folded_without_losing_a_symbol():
    source = Source(tuple(map(str, range(500))), np.arange(1, 501))
    branches = codes.code_tree(source, codes.huffman(source).code)
    assert len(branches) < 100
    assert sum(len(branch.symbols) + branch.below * branch.is_folded for branch in branches) == 500


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Source.from_rows([]), "No symbol can occur"),
        (lambda: Source.from_rows([("a", "-1")]), "“a” has “-1”"),
        (lambda: Source.from_rows([("a", "1"), ("a", "2")]), "two rows"),
        (lambda: Source.from_rows([("", "1")]), "no symbol"),
        (lambda: Source.from_text(""), "no text"),
        (lambda: codes.read_message("abz", CODE), "Character 3"),
        (lambda: codes.decode("012", CODE), "Character 3"),
        (lambda: codes.read_code(LECTURE, [("a", "2")]), "codeword of “a”"),
        (lambda: codes.read_code(LECTURE, [("a", "0"), ("b", "")]), "no codeword for “b”"),
    ],
)
def test_slips_are_named(attempt, message):
    with pytest.raises(UserError, match=message):
        attempt()
