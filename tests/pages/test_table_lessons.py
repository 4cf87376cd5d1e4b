"""Naive Bayes, the spam filter and clusters, on awkward tables."""

import json
import re

import pytest

from tests.pages.answers import Refusal, assert_says
from tests.pages.driver import charts, open_page, words

TABLES = {
    "no data": "",
    "one row": "size,note,class\n1.5,hello there,a",
    "one class": "size,note,class\n1.5,hello there,a\n2.5,hello you,a\n4.5,,a",
    "one column": "class\na\nb\na",
    "two points": "x,y,class\n1.5,1.5,a\n2.5,2.5,b",
    "blanks": "size,note,class\n1.5,,a\n,red,b\n2.5,blue,\n1e90,red,a",
    "a class of no cases": "size,note,class,NumCases\n1.5,red one,a,2.5\n2.5,blue,b,0\n3.5,green,c,1",
    "markup": "$x$ <b>,![a](b) %{y},**c**\n1.5,<i>a</i> \\x{,$_\n2.5,`b` :red[c],<u>\n9.5,<i>a</i> \\x{,<u>",
}
ONE_CLUSTER = "BIC chooses **1 cluster**"
THIRDS = "**3 kinds** of case: 33.3%, 33.3% and 33.3%"
EXPECTED = {  # per lesson and table, what each part says
    ("naive_bayes", "no data"): {"One case": "Choose a table on the left"},
    ("naive_bayes", "one row"): {
        "One case": "is **a**, at **100%**. The table has no other class.",
        "What it learnt": "its own bell curve for “size”",
        "Accuracy": Refusal("needs at least 2 cases"),
        "Overconfidence": Refusal("needs at least 2 cases"),
        "Classify a table": "**a** for 1 case. That agrees with the table in 1 of 1.",
    },
    ("naive_bayes", "one column"): {
        "One case": "is **a**, at **66.7%**",
        "What it learnt": "only the classes are counted",
        "Accuracy": "It gets **66.7%** of unseen cases right. Always answering “a” gets 66.7%.",
        "Overconfidence": "There is no feature to copy",
        "Classify a table": Refusal("uses no features, so every row would get the same answer. Add some"),
    },
    ("naive_bayes", "blanks"): {
        "One case": "is **a**, at **66.7%**",
        "What it learnt": "its own bell curve for “size”",
        "Accuracy": "It gets **66.7%** of unseen cases right. Always answering “a” gets 66.7%.",
        "Overconfidence": "leave belief in **a** at **66.7%**",
        "Classify a table": "**a** for 4 cases. That agrees with the table in 2 of 3.",
    },
    ("naive_bayes", "a class of no cases"): {
        "One case": "is **a**, at **99.9",
        "What it learnt": "its own bell curve for “size”",
        "Accuracy": "It gets **0%** of unseen cases right. Always answering “a” gets 71.4%.",  # 2.5 stays whole
        "Overconfidence": "to **>99.99%**",
        "Classify a table": "**a** for 2.5 cases and **c** for 1 case. That agrees with the table in 3.5 of 3.5.",
    },
    ("naive_bayes", "markup"): {
        "One case": "The answer for “**c**” is **$_**",
        "What it learnt": "its own bell curve for “$x$ <b>”",
        "Accuracy": "It gets **33.3%** of unseen cases right. Always answering “<u>” gets 66.7%.",
        "Overconfidence": "Counting “$x$ <b>” 3 times moves belief in **$_**",
        "Classify a table": "**$_** for 2 cases and **<u>** for 1 case. That agrees with the table in 2 of 3.",
    },
    ("text", "no data"): {"One message": "Choose a table on the left, with one column of texts"},
    ("text", "one class"): {
        "One message": "This message is **a**, at **100%**.",
        "Telling words": "No word tells these labels apart",
        "Accuracy": "It gets **100%** of unseen texts right. Always answering “a” gets 100%.",
    },
    ("text", "blanks"): {
        "One message": "With no known word to go on, the answer is **a**, at **66.7%**.",
        "Telling words": "No word tells these labels apart",
        "Accuracy": "It gets **66.7%** of unseen texts right. Always answering “a” gets 66.7%.",
    },
    ("text", "a class of no cases"): {
        "One message": "With no known word to go on, the answer is **a**, at **71.4%**.",
        "Telling words": "**red** is **1.8 times** as likely in “a” texts",  # 3.5 / 8 against 1 / 4
        "Accuracy": "It gets **0%** of unseen texts right. Always answering “a” gets 71.4%.",
    },
    ("text", "markup"): {
        "One message": "With no known word to go on, the answer is **<u>**, at **66.7%**.",
        "Telling words": "**b** is **1.5 times** as likely in “<u>” texts",  # 2 / 13 against 1 / 10
        "Accuracy": "It gets **0%** of unseen texts right. Always answering “<u>” gets 66.7%.",
    },
    ("clusters", "no data"): {"Step by step": "Choose a table on the left"},
    ("clusters", "one row"): {
        "Step by step": Refusal("“size” is the same in every row"),
        "Restarts": Refusal("“size” is the same in every row"),
        "How many clusters?": Refusal("“size” is the same in every row"),
        "Categories": Refusal("only 1 different row, too few for 3 clusters. Ask for 1."),
        "How many kinds?": f"{ONE_CLUSTER}, the most that were tried",
    },
    ("clusters", "two points"): {
        "Step by step": Refusal("only 2 different points, too few for 3 clusters. Ask for 2 or fewer."),
        "Restarts": Refusal("only 2 different points, too few for 3 clusters. Ask for 2 or fewer."),
        "How many clusters?": ONE_CLUSTER,
        "Categories": Refusal("only 2 different rows, too few for 3 clusters. Ask for 2 or fewer."),
        "How many kinds?": ONE_CLUSTER,
    },
    ("clusters", "blanks"): {  # both clusters become the one Gaussian that fits all three points
        "Step by step": "means 3.3333 × 10⁸⁹ and 3.3333 × 10⁸⁹, with log-likelihood **−623.6987**",
        "Restarts": "the best fit found, at log-likelihood **−623.6987**",
        "How many clusters?": ONE_CLUSTER,
        "Categories": THIRDS,
        "How many kinds?": ONE_CLUSTER,
    },
    ("clusters", "markup"): {
        "Step by step": "settles at means 2 and 9.5",
        "Restarts": "All 12 starts reach the same log-likelihood",
        "How many clusters?": ONE_CLUSTER,
        "Categories": THIRDS,
        "How many kinds?": ONE_CLUSTER,
    },
}


def with_table(name, part, table):
    prefix = name.replace("_", "-")
    kept = {f"{prefix}.part": part}
    for picker in (prefix, "clusters.categories", "naive-bayes.new"):
        kept |= {f"{picker}.source": "Paste", f"{picker}.pasted": table}
    return open_page(name, **{key: json.dumps(value) for key, value in kept.items()})


def everything_shown(page):
    tables = [element.proto.body for element in page.get("html")]
    return "\n".join([words(page), *tables, *(formula.value for formula in page.latex)])


@pytest.mark.parametrize(
    ("name", "table", "part"), [(*case, part) for case, parts in EXPECTED.items() for part in parts]
)
def test_each_part_answers_or_says_why_not(name, table, part):
    page = with_table(name, part, TABLES[table])
    assert_says(page, EXPECTED[name, table][part])
    assert not re.search(r"\b(nan|inf)\b", everything_shown(page))


def test_markup_stays_text():
    page = with_table("naive_bayes", "One case", TABLES["markup"])
    tables = "".join(element.proto.body for element in page.get("html"))
    assert "&lt;u&gt;" in tables
    assert "<u>" not in tables
    assert "&lt;u&gt;" in str(charts(page))
    assert "<u>" not in str(charts(page))


def test_all_scores_zero_says_why():
    page = with_table("naive_bayes", "One case", "colour,shape,fruit\nred,round,apple\nyellow,long,banana")
    next(box for box in page.selectbox if box.label == "shape").select("long").run()
    assert "a tie between **apple** and **banana**, at **50.0%** each" in words(page)
    next(group for group in page.get("button_group") if group.label == "Smoothing").set_value("none").run()
    assert "**No answer**: every class scores 0, because shape = long never goes with “apple”" in words(page)
