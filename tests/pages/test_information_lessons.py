import json
import re

import pytest

from tests.pages.driver import open_page, words

CODE_PARTS = ["Huffman code", "Bits and entropy", "Messages", "Your own code"]
TABLE_PARTS = [
    ("coding", "coding", "coding", "Information gain"),
    ("mdl", "mdl", "mdl.networks", "Networks"),
    *[
        ("decision_tree", "tree", "tree", part)
        for part in ("The best tree", "Ranking", "The price of a split", "MAP against average")
    ],
]


def visit(name, settings):
    page = open_page(name, **{key: json.dumps(value) for key, value in settings.items()})
    assert not page.exception
    assert not re.search(r"\b(nan|inf)\b", words(page) + " ".join(formula.value for formula in page.latex))
    return page


@pytest.mark.parametrize("part", CODE_PARTS)
@pytest.mark.parametrize("rows", [[["a", "1"]], [["a", "1"], ["b", "0"]], [["<b>$", "1e-30"], ["![x](y)", "7"]]])
def test_extreme_sources_have_an_answer(part, rows):
    assert not visit("coding", {"coding.part": part, "coding.symbols": rows}).error


@pytest.mark.parametrize("part", CODE_PARTS)
def test_a_text_is_a_source(part):
    assert not visit("coding", {"coding.part": part, "coding.source": "From a text"}).error


@pytest.mark.parametrize(
    ("codewords", "verdict"),
    [("0 10 110 111", "no code does better"), ("0 01 011 111", "reading ahead"), ("0 1 01 11", "cannot be decoded")],
)
def test_an_own_code_is_judged(codewords, verdict):
    rows = list(zip("abcd", codewords.split(), strict=True))
    assert verdict in words(visit("coding", {"coding.part": "Your own code", "coding.own.typed": rows}))


@pytest.mark.parametrize(("name", "prefix", "picker", "part"), TABLE_PARTS)
@pytest.mark.parametrize("cells", ["", "a,c\nx,p", "a,c\nx,p\ny,p\nx,p\n,p", "c\np\nq\np", "a,c\nx,\ny,\nx,"])
def test_extreme_tables_get_an_answer_or_a_message(name, prefix, picker, part, cells):
    page = visit(name, {f"{prefix}.part": part, f"{picker}.table.source": "Paste", f"{picker}.table.pasted": cells})
    assert page.error or page.latex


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
