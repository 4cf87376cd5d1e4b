"""On generated inputs, the parts that estimate, simulate and classify agree with a direct calculation."""

import itertools
import math
import random
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from tests.pages.driver import charts, words
from tests.pages.figures import number, pasted, sides, tables, values, visit, worked
from tests.pages.test_lesson_figures import CLASSES

PRIORS = [(1, 1), (0.5, 0.5), (2, 5), (0.3, 4), (1, 0.2), (300, 100)]
on_priors = pytest.mark.parametrize(("seed", "prior"), list(enumerate(PRIORS)))


def beta_lesson(part, prior, mass, **settings):
    settings |= {"part": part, "prior.0": str(prior[0]), "prior.1": str(prior[1]), "mass": mass}
    return visit("beta", {f"beta.{key}": value for key, value in settings.items()})


def said(page, pattern):
    return re.search(pattern, words(page).replace("**", "")).groups()


def named(page):
    return {trace["name"]: trace for trace in charts(page)[0]["data"]}


def after(prior, hits, trials):
    return stats.beta(prior[0] + hits, prior[1] + trials - hits)


def peak(curve):
    """Found by search. None if the curve is flat or rises at both ends."""
    points = np.linspace(1e-9, 1 - 1e-9, 20_001)
    heights = curve.logpdf(points)
    return None if min(heights[0], heights[-1]) >= heights[10_000] - 1e-9 else points[heights.argmax()]


def assert_shows(texts, expected):
    for text, value in zip(texts, expected, strict=True):
        if value is None:
            assert text == "not unique"
        elif text.startswith(">"):
            assert value > number(text[1:])
        else:
            assert number(text) == pytest.approx(value, abs=6e-4)


def assert_draws(trace, curve):
    assert values(trace["y"]) == pytest.approx(curve.pdf(values(trace["x"])), rel=1e-6, abs=1e-9)


def assert_working_gives(page, curve):
    for start, value in ((r"\text{MAP}", peak(curve)), (r"\text{Expected}", curve.mean())):
        if len(steps := sides(page, start)) == 4:
            assert [worked(steps[2]), number(steps[3])] == pytest.approx([value] * 2, abs=6e-4)
        else:
            assert value is None or number(steps[1].split()[0]) == round(value, 6)


@on_priors
def test_flip_by_flip(seed, prior):
    draw = random.Random(seed)
    flips, mass = draw.choices("HT", [draw.random(), 0.3], k=[7, 1, 40, 3, 2, 900][seed]), draw.randint(50, 99)
    page = beta_lesson("Flip by flip", prior, mass, flips="".join(flips))
    *earlier, now = (after(prior, flips[:seen].count("H"), seen) for seen in range(len(flips) + 1))
    assert f"After {flips.count('H')} of {len(flips)} heads" in words(page)
    shown = said(
        page, rf"\(MAP\) is (.+) and the expected value is (.+)\. *\n.* {mass}%, p lies between (.+) and (.+)\."
    )
    assert_shows(shown, [peak(now), now.mean(), *now.interval(mass / 100)])
    for trace, curve in zip(charts(page)[0]["data"], [*earlier[::-1][:8], now], strict=False):
        assert_draws(trace, curve)
    assert values(named(page)[f"{mass}% interval"]["x"])[[0, -1]] == pytest.approx(now.interval(mass / 100), abs=1e-3)
    assert_working_gives(page, now)


@on_priors
def test_map_and_expected(seed, prior):
    truth, flips = [(0.7, 300), (1, 3), (0.02, 100_000), (0, 30), (0.5, 10), (0.9, 1_000)][seed]
    page = beta_lesson("MAP and expected", prior, 80, truth=str(truth), length=flips, seed=seed)
    lines = named(page)
    trials, means = values(lines["Expected value"]["x"]), values(lines["Expected value"]["y"])
    hits = means * (trials + sum(prior)) - prior[0]
    assert hits == pytest.approx(hits.round(), abs=1e-6)
    hits = hits.round()
    assert ((np.diff(hits) >= 0) & (np.diff(hits) <= np.diff(trials))).all()
    assert (trials[0], trials[-1]) == (1, flips)
    assert abs(hits[-1] - truth * flips) <= 4 * math.sqrt(flips * truth * (1 - truth))
    assert f"After {hits[-1]:,.0f} of {flips:,} heads" in words(page)
    first, last = (after(prior, hits[at], trials[at]) for at in (0, -1))
    shown = said(page, r"MAP is (.+) and the expected value is (.+)\. *\n.* they are (.+) and (.+)\.")
    assert_shows(shown, [peak(first), first.mean(), peak(last), last.mean()])
    assert values(lines["MAP"]["y"])[[0, -1]] == pytest.approx([peak(first), peak(last)], abs=1e-4)
    lows, highs = after(prior, hits, trials).interval(0.8)
    assert values(lines["80% interval"]["y"]) == pytest.approx([*lows, *highs[::-1]])
    assert lines["The truth"]["y"] == [truth, truth]
    assert_working_gives(page, last)


@on_priors
def test_several_data_sets(seed, prior):
    draw = random.Random(seed)
    sets = [(draw.randint(0, trials), trials) for trials in [0, *draw.sample(range(1, 10 ** (1 + seed % 3)), 7)]]
    rows = [[name, str(hits), f"{trials:,}"] for name, (hits, trials) in zip(CLASSES, sets, strict=True)]
    page, curves = beta_lesson("Several data sets", prior, 90, sets=rows), [after(prior, *one) for one in sets]
    [(_, *table)] = tables(page)
    for row, trace, curve in zip(table, charts(page)[0]["data"], curves, strict=True):
        assert_shows(row[1:], [*curve.args, peak(curve), curve.mean(), *curve.interval(0.9)])
        assert_draws(trace, curve)
    narrowest = np.argmin([np.ptp(curve.interval(0.9)) for curve in curves])
    name, *ends = said(page, r"The narrowest is (.+), with a 90% interval from (.+) to (.+)\.")
    assert [name, *ends] == [table[narrowest][0], *table[narrowest][-2:]]
    assert len({row[0].split(":")[0] for row in table}) == len(rows)


def expected_errors(says_yes, prior, noise, seen):
    """Of MAP, the optimum and Gibbs, over every sequence of examples."""
    errors, cases = np.zeros(3), says_yes.shape[1]
    for examples in itertools.product(itertools.product(range(cases), (False, True)), repeat=seen):
        joint = prior * math.prod(np.where(says_yes[:, at] == yes, 1 - noise, noise) / cases for at, yes in examples)
        if joint.any():
            yes, by_map = joint @ says_yes / joint.sum(), says_yes[np.isclose(joint, joint.max())].mean(axis=0)
            wrong = [by_map * (1 - yes) + (1 - by_map) * yes, np.minimum(yes, 1 - yes), 2 * yes * (1 - yes)]
            errors += joint.sum() * np.mean(wrong, axis=1)
    return errors


@pytest.mark.parametrize("seed", range(6))
def test_simulated_errors(seed):
    draw, noise = np.random.default_rng(seed), [0, 0.1, 0.5][seed % 3]
    says_yes, weights = draw.random((6, 4)) < 0.5, draw.integers(1, 9, 6)
    says_yes[0] = True
    rows = [
        [name, f"{weight}/{weights.sum()}", ", ".join(np.array(list("abcd"))[says])]
        for name, weight, says in zip(CLASSES, weights, says_yes, strict=False)
    ]
    settings = {"part": "Simulated errors", "space": "My own list", "own": rows, "own_examples": []}
    settings |= {"simulation.noise": str(noise), "simulation.seed": seed}
    page = visit("hypotheses", {f"hypotheses.{key}": value for key, value in settings.items()})
    *curves, bound = (values(trace["y"]) for trace in charts(page)[0]["data"])
    for seen in range(4):
        exact = expected_errors(says_yes, weights / weights.sum(), noise, seen)
        assert [curve[seen] for curve in curves] == pytest.approx(exact, abs=0.03)
    assert bound == pytest.approx(2 * curves[1])
    by_map, optimal, gibbs = np.mean(curves, axis=1)
    shown = said(page, r"wrong (\S+)% of the time, MAP (\S+)% and Gibbs (\S+)%\. *\n.*here, (\S+) times")
    assert list(map(float, shown[:3])) == pytest.approx([100 * optimal, 100 * by_map, 100 * gibbs], abs=0.0501)
    assert float(shown[3]) == pytest.approx(gibbs / optimal, abs=0.00501)
    worked_out = re.search(r"Simulated: \} (\S+) .* 2 \\times ([\d.]+)", page.latex[0].value).groups()
    assert_shows(worked_out, [gibbs, optimal])


@pytest.mark.parametrize("seed", range(6))
def test_classify_a_table(seed):
    draw, classes = random.Random(seed), CLASSES[: [2, 3, 8][seed % 3]]
    learnt = [[*"xyz"[at % 3] * 2, classes[at % len(classes)]] for at in range(len(classes) * 3)]
    learnt += [[*draw.choices("xyz", k=2), draw.choice(classes)] for _ in range(draw.choice([4, 60]))]
    new = [[*draw.choices(["x", "y", "z", "", "new"], k=2), draw.choice(classes)] for _ in range(40)]
    heads = ["first", "second", "class"]
    settings = pasted("naive-bayes", heads, learnt) | pasted("naive-bayes.new", heads, new)
    page = visit("naive_bayes", {"naive-bayes.part": "Classify a table", **settings})
    headings, *table = tables(page)[-1]
    given, right = Counter(), 0
    for row, shown in zip(new, table, strict=True):
        scores = {}
        for name in classes:
            own = [one for one in learnt if one[2] == name]
            counts = (sum(one[at] == row[at] for one in own) for at in (0, 1) if row[at] in ("x", "y", "z"))
            scores[name] = len(own) * math.prod(Fraction(count + 1, len(own) + 3) for count in counts)
        winners = [name for name in classes if scores[name] == max(scores.values())]
        month = winners[0].split()[-1] if len(winners) == 1 else ""
        assert shown[0].endswith(month) if month else not shown[0]
        for name, score in scores.items():
            [column] = (at for at, heading in enumerate(headings) if name.split()[-1] in heading)
            assert number(shown[column]) == pytest.approx(float(score / sum(scores.values())), abs=6e-4)
        given[month] += 1
        right += winners == [row[2]]
    sentence = said(page, r"The answer is (.*)\. That agrees")[0]
    assert f"agrees with the table in {right} of {len(new) - given['']}" in words(page)
    counts = {name: int(count) for name, count in re.findall(r"(\w+) for (\d+) case", sentence)}
    assert counts.pop("none", 0) == given.pop("", 0)
    others = counts.pop("classes", 0)
    assert counts == {name: given[name] for name in counts}
    assert sum(counts.values()) + others == given.total()
