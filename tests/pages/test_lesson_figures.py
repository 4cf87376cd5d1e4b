"""On generated inputs, a lesson's sentence, plot and formula agree with each other and with a direct calculation."""

import base64
import json
import math
import random
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import engine
from engine.core.typed_numbers import read_number
from tests.pages.driver import charts, labelled, open_page, words
from ui.state import current_tab

SEEDS = range(6)
MONTHS = ("January", "February", "March", "April", "May", "June", "July", "August")
CLASSES = [f"Customer who cancelled the contract in {month}" for month in MONTHS]
RESULTS = ("positive", "negative")


@pytest.fixture(autouse=True)
def stay_on_the_lesson(monkeypatch):
    monkeypatch.setattr(current_tab, "go_to_editor", lambda: None)


def lesson(name, prefix, part, settings):
    page = open_page(
        name, **{f"{prefix}.{key}": json.dumps(value) for key, value in {"part": part, **settings}.items()}
    )
    assert not page.exception
    assert [error.value for error in page.error] == []
    return page


def values(array):
    """Plotly packs NumPy arrays."""
    return (
        np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"]) if isinstance(array, dict) else np.array(array)
    )


def traces(page):
    return charts(page)[0]["data"]


def assert_headline(page, chance, place=-1):
    """The bold percentage is `chance`, to the digits shown."""
    shown = re.findall(r"\*\*([<>]?)([\d.]+)%\*\*", words(page))[place]
    if shown[0]:
        assert (100 * chance < float(shown[1])) == (shown[0] == "<")
    else:
        assert 100 * chance == pytest.approx(float(shown[1]), abs=0.5001 * 10 ** -len(shown[1].partition(".")[2]))


def log_of(latex):
    """The logarithm of a sum of products, as a formula prints it."""
    latex = latex.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")).replace(" × 10", "e")
    latex = re.sub(r" \\times 10\^\{(-?\d+)\}", r"e\1", latex)
    total = sum(math.prod(map(Fraction, term.split(r"\times"))) for term in latex.split("+"))
    return math.log(total.numerator) - math.log(total.denominator) if total else -math.inf


def assert_working_gives(page, chance):
    [(top, bottom)] = re.findall(r"= \\frac\{([\d.][^{}]*)\}\{([^{}]*)\} ", " ".join(one.value for one in page.latex))
    assert math.exp(log_of(top) - log_of(bottom)) == pytest.approx(chance, rel=0.02, abs=1e-300)


def opened(page):
    labelled(page.button, "Open as a network").click().run()
    assert not page.exception
    return page.session_state["workspace"].work.document


def rate(draw):
    return draw.choice(
        [
            Fraction(1, 10 ** draw.randint(1, 6)),
            1 - Fraction(1, 10 ** draw.randint(1, 6)),
            Fraction(draw.randint(1, 99), 100),
        ]
    )


def typed(chance):
    return f"{chance.numerator:,} in {chance.denominator:,}"


def posterior(prior, *tests):
    """Each test is its two rates and its result."""
    scores = [prior, 1 - prior]
    for *rates, result in tests:
        scores = [score * (one if result == "positive" else 1 - one) for score, one in zip(scores, rates, strict=True)]
    return float(scores[0] / sum(scores))


@pytest.mark.parametrize("prior", ["1/10,000", "1 in 10,000", "1/10 000", "0,01 %"])
def test_a_rare_disease_stays_rare_after_a_good_test(prior):
    page = lesson("bayes_rule", "bayes", "Lab test", {"lab.prior": prior, "lab.if_ill": "99%", "lab.if_well": "1%"})
    assert "the chance of being ill is **0.98%**" in words(page)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("part", ["Lab test", "10,000 people", "Repeated tests", "Two tests"])
def test_lab_tests(part, seed):
    draw = random.Random(seed)
    prior, (first, second) = rate(draw), [(rate(draw), rate(draw), draw.choice(RESULTS)) for _ in range(2)]
    run = draw.choices(RESULTS, k=draw.choice([3, 150]))
    settings = {"lab.prior": typed(prior), "lab.results": ", ".join(run)}
    for key, (if_ill, if_well, result) in (("lab", first), ("lab.second", second)):
        settings |= {f"{key}.if_ill": typed(if_ill), f"{key}.if_well": typed(if_well), f"{key}.result": result}
    tests = {"Two tests": [first, second], "Repeated tests": [(*first[:2], one) for one in run]}.get(part, [first])
    page, chance = lesson("bayes_rule", "bayes", part, settings), posterior(prior, *tests)
    assert_headline(page, chance)
    assert_working_gives(page, chance)
    if part == "Lab test":
        ill, well = (np.ptp(box["x"]) * np.ptp(box["y"]) for box in traces(page) if box["showlegend"])
        assert ill / (ill + well) == pytest.approx(chance)
    elif part == "10,000 people":
        assert "**0**" not in words(page)
        expected = 10_000 * prior * (first[0] if first[2] == "positive" else 1 - first[0])
        assert (values(traces(page)[0]["z"]) == 0).sum() == pytest.approx(float(expected), abs=1)
    else:
        steps = [posterior(prior, *tests[:taken]) for taken in range(len(tests) + 1)]
        assert values(traces(page)[0]["y"]) == pytest.approx(steps)
    assert engine.ask(opened(page))["Condition"][0] == pytest.approx(chance)


def test_a_slider_shows_the_number_typed_beside_it():
    assert lesson("bayes_rule", "bayes", "Lab test", {"lab.if_ill": "99.99%"}).slider[1].value == 0.9999
    assert lesson("bayes_rule", "bayes", "Hair length", {"hair.length": "120"}).slider[1].value == 120


@pytest.mark.parametrize("seed", SEEDS)
def test_hair_length(seed):
    draw = random.Random(seed)
    prior, length, (men, women) = (
        draw.randint(1, 99) / 100,
        draw.randint(0, 400),
        [(draw.randint(5, 60), draw.randint(1, 9)) for _ in range(2)],
    )
    settings = {
        "prior": prior,
        "length": length,
        "men.0": men[0],
        "men.1": men[1],
        "women.0": women[0],
        "women.1": women[1],
    }
    page = lesson("bayes_rule", "bayes", "Hair length", {f"hair.{key}": str(value) for key, value in settings.items()})
    logs = stats.norm.logpdf(length, *men) + math.log(prior), stats.norm.logpdf(length, *women) + math.log(1 - prior)
    chance = math.exp(logs[1] - np.logaddexp(*logs))
    assert_headline(page, chance)
    assert_working_gives(page, chance)
    assert values(traces(page)[-1]["y"]) == pytest.approx([chance])


@pytest.mark.parametrize("seed", SEEDS)
def test_any_hypotheses(seed):
    draw = random.Random(seed)
    heads, tails = np.array([draw.randint(1, 9), draw.randint(1, 9)]) * (300 if seed % 2 else 1)
    chances = np.array(draw.sample(range(400, 600), len(CLASSES))) / 1000
    rows = [[name, "", str(chance), ""] for name, chance in zip(CLASSES, chances, strict=True)]
    page = lesson("bayes_rule", "bayes", "Any hypotheses", {"own.grid": rows, "own.seen": "H" * heads + "T" * tails})
    logs = heads * np.log(chances) + tails * np.log(1 - chances)
    scaled = np.exp(logs - logs.max())
    assert_headline(page, 1 / scaled.sum())
    assert_working_gives(page, 1 / scaled.sum())
    for bars in traces(page)[1:]:
        assert values(bars["x"]) == pytest.approx(scaled)
    assert len(set(charts(page)[0]["layout"]["yaxis"]["ticktext"])) == len(CLASSES)


@pytest.mark.parametrize(("hits", "trials"), [(3, 7), (40, 900), (3, 10**6), (10**9 - 2, 10**9), (4 * 10**11, 10**12)])
@pytest.mark.parametrize(("a", "b"), [(1, 1), (0.5, 12)])
def test_a_beta_posterior_can_be_read_however_narrow(hits, trials, a, b):
    settings = {"data.0": f"{hits:,}", "data.1": f"{trials:,}", "prior.0": str(a), "prior.1": str(b)}
    page, truth = lesson("beta", "beta", "n of m", settings), stats.beta(a + hits, b + trials - hits)
    said = re.search(r"is \*\*(.+?)\*\* and .* is \*\*(.+?)\*\*.*\n.* between (.+) and (.+)\.", words(page)).groups()
    expected = [(a + hits - 1) / (a + b + trials - 2), truth.mean(), *truth.interval(0.95)]
    assert list(map(read_number, said)) == pytest.approx(expected, abs=truth.std() / 10, rel=0)
    assert f"= {said[0]} " in page.latex[0].value
    assert f"= {said[1]}\\" in page.latex[0].value
    shaded = values(next(trace for trace in traces(page) if trace["name"] == "95% interval")["x"])
    assert [shaded[0], shaded[-1]] == pytest.approx(expected[2:], abs=truth.std() / 100, rel=0)
    left, right = charts(page)[0]["layout"]["xaxis"]["range"]
    assert left < shaded[0] < shaded[-1] < right
    assert shaded[-1] - shaded[0] > (right - left) / 50


@pytest.mark.parametrize("seed", SEEDS)
def test_concept_learning(seed):
    draw = random.Random(seed)
    examples = [(draw.randint(1, 8), draw.random() < 0.5) for _ in range(draw.choice([4, 2_000]))]
    rows = [[str(number), "yes" if answer else "no"] for number, answer in examples]
    page = lesson("hypotheses", "hypotheses", "Concept learning", {"range_examples": rows, "learning.noise": "1/5"})
    spans = [(low, high) for low in range(1, 9) for high in range(low, 9)]
    wrong = np.array([sum((low <= number <= high) != answer for number, answer in examples) for low, high in spans])
    scaled = 0.25 ** (wrong - wrong.min())
    assert_headline(page, 1 / scaled.sum())
    assert_working_gives(page, 1 / scaled.sum())
    for bars in traces(page)[1:3]:
        assert values(bars["y"]) == pytest.approx(scaled[values(bars["x"])] / scaled.sum())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_vote(seed):
    draw = random.Random(seed)
    weights, says = draw.sample(range(1, 200), len(CLASSES)), draw.choices(CLASSES[:3], k=len(CLASSES))
    rows = [[name, f"{weight}/{sum(weights)}", said] for name, weight, said in zip(CLASSES, weights, says, strict=True)]
    page = lesson("hypotheses", "hypotheses", "MAP, Bayes-optimal and Gibbs", {"vote.grid": rows})
    shares = Counter()
    for weight, said in zip(weights, says, strict=True):
        shares[said] += weight / sum(weights)
    errors = [
        1 - shares[says[np.argmax(weights)]],
        1 - max(shares.values()),
        1 - sum(one**2 for one in shares.values()),
    ]
    assert f"with {max(shares.values()):.1%} of the vote" in words(page)
    assert values(traces(page)[1]["y"]) == pytest.approx(errors)
    assert values(traces(page)[2]["y"]) == pytest.approx(errors, abs=0.025)
    assert float(re.search(r"= ([\d.]+) \\le", page.latex[0].value)[1]) == pytest.approx(errors[2], abs=1e-5)
    assert len({tick.split("<")[0] for tick in charts(page)[0]["layout"]["xaxis"]["ticktext"]}) == len(shares)


def own_table(draw):
    """Words, measurements and blanks. With few rows to a class, some bell curves are very narrow."""
    classes = CLASSES[: draw.choice([2, 3, 8])]
    lines = ["How satisfied were you with the price,How satisfied were you with the staff,bill,age,class"]
    for row in range(len(classes) * draw.choice([2, 9])):
        at = row % len(classes)
        cells = [*draw.choices(["None", "some", "very"], k=2), f"{draw.gauss(at, 2):.2f}", f"{draw.gauss(40, 9):.1f}"]
        lines.append(",".join([*(cell if row < 4 or draw.random() > 0.1 else "" for cell in cells), classes[at]]))
    return "\n".join(lines), classes


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("smoothing", ["none", "add-one", "m-estimate"])
def test_naive_bayes_opens_in_the_editor_with_its_case_and_its_numbers(smoothing, seed):
    draw = random.Random(seed)
    table, classes = own_table(draw)
    page = lesson("naive_bayes", "naive-bayes", "One case", {"source": "Paste", "pasted": table, "m": 0.3})
    labelled(page.button_group, "Smoothing").set_value(smoothing).run()
    labelled(page.selectbox, "staff").select("")
    labelled(page.text_input, "bill").set_value(draw.choice(["1,5", "0", "-300"]))
    labelled(page.text_input, "age").set_value(draw.choice(["41.25", "", "5000"])).run()
    bars = traces(page)
    beliefs = sorted((values(trace["y"])[-1] for trace in bars[:4]), reverse=True)
    assert_headline(page, beliefs[0])
    assert sum(values(trace["y"]) for trace in bars) == pytest.approx(1)
    assert len({trace["name"] for trace in bars}) == len({trace["marker"]["color"] for trace in bars}) == len(bars)
    given = {"How satisfied were you with the price", "bill"} | (
        {"age"} if labelled(page.text_input, "age").value else set()
    )
    labelled(page.button_group, "Part").set_value(draw.choice(["One case", "What it learnt"])).run()
    document = opened(page)
    assert set(document.findings) - {"class"} == given
    assert sorted(engine.ask(document)["class"], reverse=True)[:4] == pytest.approx(beliefs, abs=1e-9)
    assert set(document.network.states("class")) == set(classes)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_fractions_of_naive_bayes_multiply_to_its_scores(seed):
    table = "\n".join(
        ",".join(np.delete(line.split(","), [2, 3])) for line in own_table(random.Random(seed))[0].split("\n")
    )
    page = lesson("naive_bayes", "naive-bayes", "One case", {"source": "Paste", "pasted": table})
    lines = re.findall(r"\\text\{score\}\(\\text\{.*?\}\) &= (.*?) = ([\d.]+) \\\\", page.latex[0].value)
    assert len(lines) > 1
    for product, score in lines:
        factors = re.findall(r"\\frac\{(.*?)\}\{(.*?)\}", product.split("=")[0])
        assert sum(log_of(top) - log_of(bottom) for top, bottom in factors) == pytest.approx(log_of(score), abs=1e-3)


def test_a_chosen_smoothing_holds_for_the_next_table():
    page = lesson("naive_bayes", "naive-bayes", "One case", {"source": "Paste", "pasted": "a,class\nx,p\ny,q"})
    labelled(page.button_group, "Smoothing").set_value("none").run()
    page.text_area[0].set_value("b,class\nx,p\ny,q").run()
    assert labelled(page.button_group, "Smoothing").value == "none"


@pytest.mark.parametrize("seed", SEEDS)
def test_the_pulls_of_the_words_end_at_the_odds(seed):
    draw = random.Random(seed)
    vocabulary = [f"internationalisation{letter}{other}" for letter in "abcde" for other in "abcde"]
    texts = [(draw.choices(vocabulary, k=9), CLASSES[row % len(CLASSES)]) for row in range(30)]
    table = "\n".join(["text,label", *(f"{' '.join(text)},{name}" for text, name in texts)])
    page = lesson("text", "text", "One message", {"source": "Paste", "pasted": table, "imagined": 0.5})
    message = draw.choices(vocabulary, k=draw.choice([3, 60]))
    labelled(page.text_input, "Type a message").set_value(" ".join(message)).run()
    scores = []
    for label in CLASSES:
        uses = Counter(word for text, name in texts if name == label for word in text)
        chances = [(uses[word] + 0.5) / (uses.total() + 0.5 * len(vocabulary)) for word in message]
        scores.append(math.prod(chances) * sum(name == label for _, name in texts))
    second, first = sorted(scores)[-2:]
    up, down, line = traces(page)
    assert_headline(page, first / sum(scores))
    assert abs(line["y"][-1]) == pytest.approx(math.log(first / second))
    assert up["marker"]["color"] != down["marker"]["color"]
    assert up["name"][1:] != down["name"][1:]
    ticks = charts(page)[0]["layout"]["xaxis"]["ticktext"]
    assert len(set(ticks)) == len(ticks)


@pytest.mark.parametrize("seed", SEEDS)
def test_toothache(seed):
    draw = random.Random(seed)
    cavity, if_cavity, otherwise = (Fraction(draw.randint(1, 99), 100) for _ in range(3))
    ache = cavity * if_cavity + (1 - cavity) * otherwise
    numbers = {"tooth.cavity": cavity, "tooth.if_cavity": if_cavity, "tooth.ache": ache}
    page = lesson("bayes_rule", "bayes", "Toothache", {key: typed(value) for key, value in numbers.items()})
    chance = float(cavity * if_cavity / ache)
    assert read_number(re.search(r"a cavity is \*\*(.+?)\*\*", words(page))[1]) == pytest.approx(chance, rel=0.01)
    assert_working_gives(page, chance)
    so, not_so = (np.ptp(box["x"]) * np.ptp(box["y"]) for box in traces(page) if box["showlegend"])
    assert (so, so + not_so) == pytest.approx((chance * ache, float(ache)))


def counted_table(draw):
    """Rows of a word and a class, and the same as pasted text."""
    rows = [(word, name) for word in "xyz" for name in CLASSES[:5] for _ in range(draw.randint(1, 9))]
    return rows, "\n".join(["word,class", *map(",".join, rows)])


@pytest.mark.parametrize("seed", SEEDS)
def test_bayes_rule_from_a_table(seed):
    rows, table = counted_table(random.Random(seed))
    page = lesson(
        "bayes_rule", "bayes", "From a table", {"counted.table.source": "Paste", "counted.table.pasted": table}
    )
    counts = Counter(name for word, name in rows if word == "x")
    most = max(counts.values())
    assert_headline(page, most / counts.total())
    assert_working_gives(page, most / counts.total())
    assert sorted(values(traces(page)[2]["x"])) == pytest.approx(sorted(count / most for count in counts.values()))


@pytest.mark.parametrize("seed", SEEDS)
def test_what_naive_bayes_learnt_and_what_copies_do(seed):
    rows, table = counted_table(random.Random(seed))
    settings, counts, sizes = {"source": "Paste", "pasted": table}, Counter(rows), Counter(name for _, name in rows)
    chances = {name: [(counts[word, name] + 1) / (size + 3) for word in "xyz"] for name, size in sizes.items()}
    page = lesson("naive_bayes", "naive-bayes", "What it learnt", settings)
    order = np.argsort(charts(page)[0]["layout"]["xaxis"]["ticktext"])
    drawn = [values(bars["y"])[order].tolist() for bars in traces(page)]
    assert np.array(sorted(drawn)) == pytest.approx(np.array(sorted(chances.values())))
    page = lesson("naive_bayes", "naive-bayes", "Overconfidence", settings)
    scores = [size * chances[name][0] ** 3 for name, size in sizes.items()]
    assert_headline(page, max(scores) / sum(scores))
    assert values(traces(page)[0]["y"])[2] == pytest.approx(max(scores) / sum(scores))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_accuracy_is_that_of_the_matrix_drawn(seed):
    rows, table = counted_table(random.Random(seed))
    page = lesson("naive_bayes", "naive-bayes", "Accuracy", {"source": "Paste", "pasted": table, "seed": seed})
    matrix = values(traces(page)[0]["customdata"]).reshape(5, 5)
    assert sorted(matrix.sum(axis=1)) == sorted(Counter(name for _, name in rows).values())
    assert_headline(page, matrix.trace() / len(rows))
    assert traces(page)[-1]["y"] == pytest.approx([matrix.sum(axis=1).max() / len(rows), matrix.trace() / len(rows)])
    assert len(set(charts(page)[0]["layout"]["xaxis"]["ticktext"])) == 5


@pytest.mark.parametrize("seed", SEEDS)
def test_pooled_experts(seed):
    draw = random.Random(seed)
    opinions = [(draw.randint(1, 9), draw.randint(10, 2_000)) for _ in CLASSES]
    rows = [[name, str(hits), f"{trials:,}"] for name, (hits, trials) in zip(CLASSES, opinions, strict=True)]
    page = lesson("beta", "beta", "Experts", {"experts.grid": rows})
    hits, trials = np.sum([*opinions, (5, 7)], axis=0)
    assert f"MAP is **{hits}/{trials}** and the expected value is **{hits + 1}/{trials + 2}**" in words(page)
    pooled = next(trace for trace in traces(page) if trace["name"].startswith("All pooled"))
    assert values(pooled["y"]) == pytest.approx(stats.beta.pdf(values(pooled["x"]), hits + 1, trials - hits + 1))
    assert len({trace["name"].split(":")[0] for trace in traces(page)[: len(rows)]}) == len(rows)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_most_telling_word(seed):
    draw = random.Random(seed)
    texts = {name: draw.choices(["win", "cash", "now", "call"], k=draw.choice([20, 2_000])) for name in ("ham", "spam")}
    table = "\n".join(["text,label", *(f"{' '.join(text)},{name}" for name, text in texts.items())])
    page = lesson("text", "text", "Telling words", {"source": "Paste", "pasted": table})
    word, said, name = re.search(r"\*\*(\w+)\*\* is \*\*([\d.]+) times\*\* as likely in “(\w+)”", words(page)).groups()
    chances = {label: (text.count(word) + 1) / (len(text) + 4) for label, text in texts.items()}
    ratio = chances.pop(name) / sum(chances.values())
    assert 1 < float(said) == pytest.approx(ratio, abs=0.05)
    assert traces(page)[0]["x"][0] == pytest.approx(ratio)
    assert float(re.search(r"= ([\d.]+)\\end", page.latex[0].value)[1]) == pytest.approx(ratio, rel=1e-3)
