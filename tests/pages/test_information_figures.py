"""On generated inputs, the sentence, the formula, the table and the plot of a lesson agree."""

import math
import re
from collections import Counter

import numpy as np
import pytest
from scipy.stats import binom, entropy, norm
from sklearn.metrics import mutual_info_score

from tests.pages.driver import charts, words
from tests.pages.figures import NUMBER, after, number, numbers, pasted, sides, tables, tree, values, visit, worked

SEEDS = range(6)
QUESTIONS = [f"How satisfied were you with the {what}" for what in ("price", "printed manual", "parcel")]
ANSWERS = [f"Satisfied with it, all things considered, {how}" for how in ("fully", "fairly", "faintly")]
CLASSES = [f"Would recommend us to {whom}" for whom in ("a friend", "a foe", "anyone")]


def assert_line_holds(page, start, **tolerance):
    """Its arithmetic gives its result, which is returned."""
    *_, arithmetic, result = sides(page, start)
    assert worked(arithmetic) == pytest.approx(number(result), **tolerance or {"abs": 2e-4})
    return number(result)


def source(seed):
    dice = np.random.default_rng(seed)
    counts = np.round(10 ** dice.uniform(0, 1 + seed, dice.integers(2, 7))).astype(int)
    rows = [[f"The forecast for tomorrow morning and afternoon is {at}", str(count)] for at, count in enumerate(counts)]
    return counts / counts.sum(), {"coding.symbols": rows}


@pytest.mark.parametrize("seed", SEEDS)
def test_huffmans_tree_table_and_formula(seed):
    chances, settings = source(seed)
    page = visit("coding", settings)
    items, rows = tree(page), tables(page)[0][1:]

    def path(item):
        return "" if item["parent"] is None else path(items[item["parent"]]) + item["edge"]

    code = {row[0]: row[1] for row in rows}
    assert len(code) == len(chances)
    assert {item["lines"][0]: path(item) for item in items if len(item["lines"]) == 2} == code
    average = chances @ list(map(len, code.values()))
    assert after("averages", words(page)) == pytest.approx(average, rel=1e-4)
    assert assert_line_holds(page, "average length") == pytest.approx(average, rel=1e-4)
    assert assert_line_holds(page, "{entropy}") == pytest.approx(entropy(chances, base=2), rel=1e-4)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_bars_cover_the_entropy_and_a_message_is_its_codewords(seed):
    chances, settings = source(seed)
    [chart] = charts(visit("coding", {**settings, "coding.part": "Bits and entropy"}))
    bars, line = chart["data"]
    assert values(bars["width"]) @ values(bars["y"]) == pytest.approx(entropy(chances, base=2))
    assert line["y"][0] == pytest.approx(entropy(chances, base=2))
    assert len(set(bars["customdata"])) == len(chances)
    page = visit("coding", {**settings, "coding.part": "Messages"})
    blocks = [block.split("<br>") for block in charts(page)[0]["data"][0]["text"]]
    assert "".join(bits for _, bits in blocks) == page.code[0].value
    assert len({name for name, _ in blocks}) == len({bits for _, bits in blocks})
    assert assert_line_holds(page, "{bits}") == len(page.code[0].value)


def survey(seed, picker):
    dice = np.random.default_rng(seed)
    answers = dice.integers(2 + seed % 2, size=(40 * (1 + seed), 3))
    outcome = np.where(dice.random(len(answers)) < 0.85, answers[:, : 1 + seed % 3].sum(axis=1), answers[:, 2])
    rows = [
        [*(ANSWERS[at] for at in row), CLASSES[at % (2 + seed // 3)]] for row, at in zip(answers, outcome, strict=True)
    ]
    return rows, pasted(picker, [*QUESTIONS, "Verdict"], rows)


@pytest.mark.parametrize("seed", SEEDS)
def test_information_gain(seed):
    rows, table = survey(seed, "coding.table")
    page, (*columns, classes) = visit("coding", {**table, "coding.part": "Information gain"}), zip(*rows, strict=True)
    gains = sorted((mutual_info_score(column, classes) / math.log(2) for column in columns), reverse=True)
    [chart] = charts(page)
    assert values(chart["data"][0]["x"]) == pytest.approx(gains, abs=1e-9)
    assert len(set(chart["layout"]["yaxis"]["ticktext"])) == 3
    assert assert_line_holds(page, "after asking") == pytest.approx(values(chart["data"][1]["x"])[0], abs=1e-5)
    assert assert_line_holds(page, "{gain}") == after("gains the most:", words(page)) == round(gains[0], 5)


def leaves_of(items, rows):
    """Each leaf that is drawn, with the classes of the rows that its answers lead to."""

    def meant(cut, names):
        [name] = (name for name in names if re.fullmatch(re.escape(cut.rstrip("?")).replace("…", ".*"), name))
        return name

    def reaching(item):
        if item["parent"] is None:
            return rows
        parent = items[item["parent"]]
        column = QUESTIONS.index(meant(parent["lines"][0], QUESTIONS))
        return [row for row in reaching(parent) if row[column] == meant(item["edge"], ANSWERS)]

    for place, item in enumerate(items):
        if all(other["parent"] != place for other in items):
            counts = Counter(row[-1] for row in reaching(item))
            if item["lines"][0] not in ("a tie", "no cases"):
                assert meant(item["lines"][0], CLASSES) == counts.most_common(1)[0][0]
            yield item["lines"], list(counts.values())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_tree_that_is_drawn_has_the_counts_and_bits_that_are_stated(seed):
    rows, table = survey(seed, "tree.table")
    page, kinds, bits = visit("decision_tree", table), len({row[-1] for row in rows}), 0
    leaves = list(leaves_of(tree(page), rows))
    for lines, counts in leaves:
        if counts:
            assert numbers(lines[2]) == [max(counts), sum(counts)]
            assert numbers(lines[1])[0] == pytest.approx(100 * (max(counts) + 1) / (sum(counts) + kinds), abs=0.051)
        bits += math.log2(
            math.factorial(sum(counts) + kinds - 1) // math.prod(map(math.factorial, [*counts, kinds - 1]))
        )
    assert after("tree has", words(page)) == len(leaves)
    assert after("It needs", words(page)) == number(sides(page, "data bits")[-1]) == round(bits, 4)
    if len(leaves) <= 4:
        assert_line_holds(page, "data bits")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ranking_and_the_price_of_a_split(seed):
    _, table = survey(seed, "tree.table")
    page = visit("decision_tree", {**table, "tree.part": "Ranking"})
    totals = np.array([number(row[5]) for row in tables(page)[-1][1:]])
    bars = values(charts(page)[0]["data"][0]["y"])
    assert bars / bars[0] == pytest.approx(2 ** (totals[0] - totals), rel=1e-3)
    page = visit("decision_tree", {**table, "tree.part": "The price of a split"})
    *others, leaf = charts(page)[0]["data"]
    prices, turn = values(leaf["x"]), after("From", words(page))
    leads = values(leaf["y"]) > np.max([values(other["y"]) for other in others], axis=0)
    is_clear = np.abs(prices / turn - 1) > 1e-3
    assert (leads == (prices > turn))[is_clear].all()
    assert len({trace["name"] for trace in others}) == len(others)


def assert_contest_agrees(page):
    [chart], rows = charts(page), tables(page)[-1][1:]
    totals = np.array([number(row[3]) for row in rows])
    best, (model, data, shares) = totals.argmin(), (values(trace["x"]) for trace in chart["data"][:3])
    shared = sum(numbers(chart["data"][1]["name"]))
    assert model + data + shared == pytest.approx(totals, abs=1e-4)
    assert shares == pytest.approx(2 ** (totals[best] - totals) / (2 ** (totals[best] - totals)).sum(), abs=1e-4)
    assert after("shortest description", words(page)) == pytest.approx(totals[best], abs=0.051)
    assert assert_line_holds(page, "{model bits}") == number(rows[best][1])
    now = chart["layout"]["shapes"][0]["x0"]
    curves = chart["data"][3 : 3 + len(rows)]
    assert [values(curve["y"])[values(curve["x"]) == now][0] for curve in curves] == pytest.approx(shares)
    assert len({re.sub("<.*?>", "", name) for name in chart["layout"]["yaxis"]["ticktext"]}) == len(rows)
    return shares


@pytest.mark.parametrize("seed", SEEDS)
def test_coins(seed):
    dice = np.random.default_rng(seed)
    chances = [1 / 3, *dice.random(2).round(7), 1 - 10.0 ** -(seed + 1)]
    flips = 10 ** (seed + 1)
    heads = int(dice.binomial(flips, chances[seed % 4]))
    coins = [
        [f"The coin from my grandmother's box {at}", f"{p:.7f}" if at else "1/3", ""] for at, p in enumerate(chances)
    ]
    page = visit("mdl", {"mdl.coins.models": coins, "mdl.coins.seen.0": str(heads), "mdl.coins.seen.1": str(flips)})
    likelihoods = binom.pmf(heads, flips, chances)
    assert assert_contest_agrees(page) == pytest.approx(likelihoods / likelihoods.sum(), abs=1e-6)
    assert_line_holds(page, "{data bits}")


def scatter(seed):
    """Around a line, with x and y near 0, or as far from it as years and clock times are."""
    dice = np.random.default_rng(seed)
    x = dice.uniform(0, 20, 30).round(2)
    y = (3 * x + dice.normal(0, 2, 30)).round(2)
    return np.column_stack([x + (0, 2000, -50)[seed % 3], y + (0, 1e9)[seed % 2]]).round(2)


@pytest.mark.parametrize("seed", SEEDS)
def test_polynomials_find_a_line_wherever_it_lies(seed):
    table = pasted("mdl.curves.table", "xy", scatter(seed))
    page = visit("mdl", {**table, "mdl.part": "Polynomials", "mdl.curves.own": True, "mdl.curves.degree": 3})
    assert assert_contest_agrees(page)[0] < 1e-9
    assert_line_holds(page, "{data bits}")


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_networks(seed):
    rows, table = survey(seed, "mdl.networks.table")
    page = visit("mdl", {**table, "mdl.part": "Networks"})
    assert_contest_agrees(page)
    apart = len(rows) * sum(entropy(list(Counter(column).values()), base=2) for column in zip(*rows, strict=True))
    assert number(tables(page)[-1][1][2]) == pytest.approx(apart, abs=1e-4)


def squares(seed, **settings):
    rows = [list(map(str, row)) for row in scatter(seed).tolist()]
    page = visit("least_squares", {"squares.points": rows, **{f"squares.{key}": to for key, to in settings.items()}})
    [chart] = charts(page)
    traces = {trace.get("name"): trace for trace in chart["data"]}
    ends = values(traces["Residuals"]["y"]).reshape(-1, 3)[:, :2]
    low, high = chart["layout"]["yaxis"]["range"]
    assert low <= ends.min() <= ends.max() <= high
    return page, traces, np.diff(ends).ravel()


@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_equation_draws_the_curve_and_the_residuals_give_the_error(seed, degree):
    page, traces, residuals = squares(seed, degree=degree, noise="2.5")
    equation = re.search(r"y = (.*?)\*\*", words(page))[1].replace("− ", "−")
    weights = [number(found) for found in re.findall(NUMBER, equation)]
    x, y = (values(traces["Least-squares fit"][axis]) for axis in "xy")
    assert np.polyval(weights[::-1], x) == pytest.approx(y, abs=0.2)
    assert after("error is", words(page)) == pytest.approx(residuals @ residuals, rel=1e-3)
    likelihood = assert_line_holds(page, r"\ln(2.5", rel=1e-3)
    assert likelihood == pytest.approx(norm.logpdf(residuals, 0, 2.5).sum(), rel=1e-3)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_moved_weight_and_a_prior(seed):
    page, _, residuals = squares(seed, part="Error and likelihood", noise="0.1", steps=1.5)
    yours, least = after("the error is", words(page)), after("against", words(page))
    assert after("At your", words(page)) > after("same slope:", words(page))
    assert yours > least
    assert yours == pytest.approx(residuals @ residuals, rel=1e-3)
    assert after("likelihood is", words(page).split("against")[1]) == round(100 * math.exp(-(1.5**2) / 2), 1)
    page, _, residuals = squares(seed, part="A prior on the weights", prior_degree=1, spread="0.01")
    assert after("squared error of", words(page)) == pytest.approx(residuals @ residuals, rel=1e-3)
    assert_line_holds(page, r"\lambda &", rel=1e-3)
