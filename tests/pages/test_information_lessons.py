import json
import re

import pytest

from tests.pages.answers import Refusal, assert_says
from tests.pages.driver import open_page, words

TREE_PARTS = ["The best tree", "Ranking", "The price of a split", "MAP against average"]
TABLE_PARTS = {  # the page, its settings' prefix, and its table's
    "Information gain": ("coding", "coding", "coding"),
    "Networks": ("mdl", "mdl", "mdl.networks"),
    **dict.fromkeys(TREE_PARTS, ("decision_tree", "tree", "tree")),
}
NO_GAIN = "an entropy of **0.00000 bits**. No single column gains anything."
TIE = "a tie between **No arcs**, **Naive Bayes** and **Every arc**"
ONE_LEAF = "the best tree has **1 leaf**. The single leaf wins even when splits are free."
ON_TABLES = {
    "": dict.fromkeys(TABLE_PARTS, "Choose a table on the left"),
    "a,c\nx,\ny,\nx,": dict.fromkeys(TABLE_PARTS, Refusal("The column “c” has no values")),
    "a,c\nx,p": {
        "Information gain": NO_GAIN,
        "Networks": f"After 1 case, the winner is {TIE}",
        "The best tree": "**1 leaf** and a posterior of **100%**. It needs **0.0000 bits**",
        "Ranking": "Of 1 distinct tree, the one with **1 leaf** is the most probable, at **100%**.",
        "The price of a split": ONE_LEAF,
        "MAP against average": "puts p at **100%**. The average over 1 distinct tree",
    },
    "a,c\nx,p\ny,p\nx,p\n,p": {  # the split has three answers, so it costs 2 bits: odds of 4 to 1
        "Information gain": NO_GAIN,
        "Networks": f"After 4 cases, the winner is {TIE}",
        "The best tree": "**1 leaf** and a posterior of **80.0%**. It needs **0.0000 bits**",
        "Ranking": "Of 2 distinct trees, the one with **1 leaf** is the most probable, at **80.0%**.",
        "The price of a split": ONE_LEAF,
        "MAP against average": "puts p at **100%**. The average over 2 distinct trees",
    },
    "c\np\nq\np": {
        "Information gain": Refusal("There is no other column to tell about “c”"),
        "Networks": Refusal("takes 2 to 100 columns, not 1"),
        "The best tree": "**1 leaf** and a posterior of **100%**. It needs **3.5850 bits**",  # log₂(4! / 2!)
        "Ranking": "Of 1 distinct tree, the one with **1 leaf** is the most probable, at **100%**.",
        "The price of a split": ONE_LEAF,
        "MAP against average": "puts p at **60.0%**. The average over 1 distinct tree",  # (2 + 1) / (3 + 2)
    },
}
ONE_SYMBOL = {
    "Huffman code": "the entropy is **0 bits**, though a codeword takes 1",
    "Bits and entropy": "Each symbol takes 0 bits to name",
    "Messages": "aaaaaaaa becomes **00000000**",
    "Your own code": "It averages 1 bit a symbol and wastes **1**: no code does better.",
}
ON_SOURCES = {
    "one symbol": ({"coding.symbols": [["a", "1"]]}, ONE_SYMBOL),
    "one possible symbol": ({"coding.symbols": [["a", "1"], ["b", "0"]]}, ONE_SYMBOL),
    "a very rare symbol": (
        {"coding.symbols": [["<b>$", "1e-30"], ["![x](y)", "7"]]},
        {
            "Huffman code": "averages **1 bit** a symbol, 1 bit above the entropy",
            "Bits and entropy": "Naming “![x](y)” takes 0 bits, and naming “<b>$” takes 102.47.",  # log₂(7 × 10³⁰)
            "Messages": "becomes **11110001**: 8 bits",
            "Your own code": "It averages 1 bit a symbol and wastes **1**: no code does better.",
        },
    ),
    "a text": (
        {"coding.source": "From a text", "coding.text": "aaaabbcd"},
        {
            "Huffman code": "averages **1.75 bits** a symbol, exactly the entropy",
            "Bits and entropy": "Naming “a” takes 1 bit",
            "Messages": "aaaabbcd becomes **00001010110111**: 14 bits, against 16",
            "Your own code": "It averages 2 bits a symbol and wastes **0.25**",
        },
    ),
}


def visit(name, settings):
    page = open_page(name, **{key: json.dumps(value) for key, value in settings.items()})
    assert not page.exception
    assert not re.search(r"\b(nan|inf)\b", words(page) + " ".join(formula.value for formula in page.latex))
    return page


@pytest.mark.parametrize("part", ONE_SYMBOL)
@pytest.mark.parametrize("source", ON_SOURCES)
def test_each_source_has_its_answer(source, part):
    settings, expected = ON_SOURCES[source]
    assert_says(visit("coding", {"coding.part": part, **settings}), expected[part])


def test_the_text_that_is_offered_has_a_code():
    assert_says(visit("coding", {"coding.source": "From a text"}), "averages **3.6316 bits**")  # 276 for 76 letters


@pytest.mark.parametrize(
    ("codewords", "verdict"),
    [("0 10 110 111", "no code does better"), ("0 01 011 111", "reading ahead"), ("0 1 01 11", "cannot be decoded")],
)
def test_an_own_code_is_judged(codewords, verdict):
    rows = list(zip("abcd", codewords.split(), strict=True))
    assert verdict in words(visit("coding", {"coding.part": "Your own code", "coding.own.typed": rows}))


@pytest.mark.parametrize("part", TABLE_PARTS)
@pytest.mark.parametrize("cells", ON_TABLES)
def test_each_part_answers_an_extreme_table_or_says_why_not(cells, part):
    name, prefix, picker = TABLE_PARTS[part]
    page = visit(name, {f"{prefix}.part": part, f"{picker}.table.source": "Paste", f"{picker}.table.pasted": cells})
    assert_says(page, expected := ON_TABLES[cells][part])
    assert bool(page.latex) == bool(cells and not isinstance(expected, Refusal))


@pytest.mark.parametrize("cells", ["x,y\n1,2", "x,y\n1,2\n1,3\n1,4", "x,y\n1,0\n2,0\n3,0\n4,0\n5,0"])
def test_few_or_flat_points_choose_a_constant(cells):
    table = {"mdl.curves.own": True, "mdl.curves.table.source": "Paste", "mdl.curves.table.pasted": cells}
    assert "**Degree 0**" in words(visit("mdl", {"mdl.part": "Polynomials", **table}))


@pytest.mark.parametrize(
    ("heads", "flips", "expected"),
    [("0", "0", "**Fair**"), ("5", "5", "**Sure**"), ("4", "5", "**Fair**"), ("6", "5", "cannot happen")],
)
def test_extreme_coins(heads, flips, expected):
    models = [["Fair", "1/2", "0.9"], ["Sure", "1", ""], ["Ruled out", "0", "0"]]
    page = visit("mdl", {"mdl.coins.seen.0": heads, "mdl.coins.seen.1": flips, "mdl.coins.models": models})
    assert expected in words(page)


def test_a_search_that_is_not_exhaustive_says_so():
    assert "not exhaustive" in words(visit("decision_tree", {"tree.table.sample": "wine.csv"}))
