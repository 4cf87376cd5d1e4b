"""Read the numbers that a lesson shows, in its prose, formulas, tables and pictures."""

import base64
import html
import json
import math
import re

import numpy as np

from tests.pages.driver import open_page

NUMBER = r"[−-]?\d[\d,]*(?:\.\d+)?(?: × 10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|e[-+]?\d+)?"
_PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


def visit(name, settings):
    page = open_page(name, **{key: json.dumps(value) for key, value in settings.items()})
    assert not page.exception
    assert not page.error, page.error[0].value
    return page


def pasted(picker, heads, rows):
    """The settings for a picker with that table."""
    lines = ("\t".join(map(str, row)) for row in [heads, *rows])
    return {f"{picker}.source": "Paste", f"{picker}.pasted": "\n".join(lines)}


def number(text):
    return float(text.replace(" × 10", "e").translate(_PLAIN))


def numbers(text):
    return [number(found) for found in re.findall(NUMBER, text)]


def after(words, text):
    """The first number that follows these words."""
    return numbers(text.split(words, 1)[1])[0]


def values(array):
    """A trace's numbers, which Plotly may have packed."""
    if isinstance(array, dict):
        return np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"]).astype(float)
    return np.array(array, dtype=float)


def tables(page):
    """Each table's rows of texts, with the heading first."""
    bodies = [element.proto.body for element in page.get("html") if "<table>" in element.proto.body]
    return [
        [
            [html.unescape(re.sub("<.*?>", "", cell)) for cell in re.findall("<t[hd].*?>(.*?)</t[hd]>", row)]
            for row in re.findall("<tr.*?</tr>", body)
        ]
        for body in bodies
    ]


def tree(page):
    """The items of the page's tree."""
    [part] = (element.proto for element in page.get("bidi_component") if element.proto.component_name == "tree")
    return json.loads(part.json)["items"]


def sides(page, start):
    """What stands between the equals signs of the formula's line that has `start`."""
    lines = (line for formula in page.latex for line in formula.value.split(r"\\[6pt]"))
    line = next(line for line in lines if start in line)
    return [side.strip() for side in re.sub(r"\\(begin|end)\{aligned\}|\\\\|[&$]", "", line).split("=")]


def worked(latex):
    """The value of arithmetic in LaTeX, as a student with a calculator would find it."""
    text = re.sub(NUMBER, lambda found: f"({number(found[0])!r})" if "×" in found[0] else found[0], latex)
    text = text.replace(r"\tfrac12", "(1/2)").replace(r"\sqrt{2\pi}", "*root").replace(r"\,", "*").replace("−", "-")
    text = re.sub(r"([\d.]+)!", r"gamma(\1+1)", text.replace(",", ""))
    text = re.sub(r"\\t?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text).replace(r"\log_2 *root", r"\log_2 root")
    for sign, name in ((r"\\log_2", "log2"), (r"\\ln", "log")):
        text = re.sub(rf"{sign} ?([\d.]+|root)", rf"{name}(\1)", text)
        text = re.sub(rf"{sign} ?", name, text)
    text = re.sub(r"(?<=[\d)]) +(?=log)", "*", text).replace(r"\cdot", "*").replace(r"\times", "*").replace("^", "**")
    names = {"log2": math.log2, "log": math.log, "gamma": math.gamma, "root": math.sqrt(math.tau)}
    return eval(text, names)
