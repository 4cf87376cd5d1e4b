"""Each figure in Clusters agrees with the picture and the formula beside it."""

import re

import numpy as np
import pytest
from scipy.stats import norm

from tests.pages.driver import charts, labelled, words
from tests.pages.figures import after, number, pasted, sides, tables, values, visit, worked
from ui.state.saved_settings import key_for
from ui.widgets import jobs


def stepped(rows, k, step, means="", **more):
    names = ("u", "v")[: len(rows[0])]
    settings = {f"{key_for('clusters', names)}.k": k, key_for("clusters.means", names): means, "clusters.step": step}
    return visit("clusters", {**pasted("clusters", names, rows), **settings, **more})


def heading(page, start):
    [chart] = charts(page)
    return next(note["text"] for note in chart["layout"]["annotations"] if note["text"].startswith(start))


def error_in_picture(page, width):
    """From the dots, their clusters and the means, as k-means' half draws them."""
    traces = [trace for trace in charts(page)[0]["data"] if trace["xaxis"] == "x2"]
    [means] = (trace for trace in traces if trace.get("mode") == "markers+text")
    clusters = [trace for trace in traces if trace.get("mode") == "markers"]
    return sum(
        ((values(dots[axis]) - values(means[axis])[at]) ** 2).sum()
        for at, dots in enumerate(clusters)
        for axis in "xy"[:width]
    )


def test_after_an_m_step_the_points_are_still_in_their_old_clusters():
    # The mean of 2, 4, 7 and 9 leaves 29. Only the next E step gives 2 to the first mean, which leaves 17.75.
    errors = [heading(stepped([[1], [2], [4], [7], [9]], 2, step, "1; 2"), "Sum") for step in range(4)]
    assert [re.findall("<b>(.*)</b>", error) for error in errors] == [[], ["78"], ["29"], ["17.75"]]


@pytest.mark.parametrize("seed", range(6))
def test_the_error_of_k_means_is_that_of_the_picture(seed):
    dice, width = np.random.default_rng(seed), 1 + seed % 2
    rows = (dice.normal(size=(25, width)) * 10.0 ** dice.integers(-7, 6)).tolist()
    for step in (1, 2, 3, 4, 10**6):
        page = stepped(rows, 2 + seed % 3, step)
        shown = after(":", heading(page, "Sum"))
        assert shown == pytest.approx(error_in_picture(page, width), rel=1e-5, abs=0)
        assert values(charts(page)[0]["data"][-1]["y"])[-1] == pytest.approx(shown, rel=1e-5, abs=0)


def clusters_in(page):
    return np.array([list(map(number, row[1:4])) for row in tables(page)[-2][1:]]).T


@pytest.mark.parametrize("seed", range(4))
def test_a_narrow_cluster_has_the_width_that_the_formula_gives(seed):
    dice = np.random.default_rng(seed)
    narrow, wide = dice.normal(0, 10.0 ** -(seed + 2), 6), dice.normal(50, 5, 200)
    page = stepped(np.concatenate([narrow, wide])[:, None].tolist(), 2, 10**6, "0; 50")
    shares, means, spreads = clusters_in(page)
    assert spreads == pytest.approx([narrow.std(), wide.std()], rel=1e-4)
    densities = shares @ norm.pdf(np.concatenate([narrow, wide]), means[:, None], spreads[:, None])
    assert after(":", heading(page, "Log")) == pytest.approx(np.log(densities).sum(), abs=0.01)
    assert "least width" not in words(page)


def test_a_cluster_on_one_value_shows_its_floor_at_every_step_that_uses_it():
    for step in (0, 2, 4, 6, 8, 10**6):
        page = stepped([[1], [2], [3], [4], [20]], 2, step or 1, "2; 20")
        is_held = clusters_in(page)[2][1] == pytest.approx(12**-0.5, rel=1e-4)
        assert ("Cluster 2 is held at the least width" in words(page)) == is_held
        assert (r"\max(\sqrt{\Sigma_i},\ 0.28868)" in page.latex[0].value) == is_held
    assert is_held


def test_a_known_spread_is_used_as_typed_however_small():
    page = stepped([[1], [2], [9], [10]], 2, 10**6, "1; 9", **{f"{key_for('clusters', ('u',))}.spread": 1e-6})
    assert clusters_in(page)[2].tolist() == [1e-6, 1e-6]
    assert r"\Sigma_i = " not in page.latex[0].value


@pytest.mark.parametrize("seed", range(4))
def test_bic_is_the_same_in_the_sentence_the_plot_the_table_and_the_formula(seed):
    dice = np.random.default_rng(seed)
    rows = np.concatenate([dice.normal(8 * at, 1, (20, 1 + seed % 2)) for at in range(1 + seed)]).round(2)
    page = visit("clusters", {"clusters.part": "How many clusters?", **pasted("clusters", "uv"[: 1 + seed % 2], rows)})
    curve, k = charts(page)[0]["data"][-1], int(after("BIC chooses", words(page)))
    scores, is_crossed = values(curve["y"]), np.array(curve["marker"]["symbol"]) == "x"
    assert k == 1 + np.where(is_crossed, -np.inf, scores).argmax()
    assert ("do not count" in words(page)) == (scores.max() > scores[k - 1])
    assert [number(row[3]) for row in tables(page)[-2][1:]] == pytest.approx(scores, abs=1e-4)
    assert worked(sides(page, "BIC")[-2]) == pytest.approx(scores[k - 1], abs=1e-4)


def test_how_many_kinds_runs_when_every_k_is_slow_enough_to_show_progress(monkeypatch):
    monkeypatch.setattr(jobs, "_SECONDS_BETWEEN_UPDATES", 0)
    settings = {"clusters.part": "How many kinds?", "clusters.categories.most": 2}
    page = visit("clusters", {**settings, "clusters.categories.sample": "tennis.csv"})
    assert "BIC chooses **1 cluster**" in words(page)
    labelled(page.text_input, "Try k up to").set_value("3").run()
    assert [row[0] for row in tables(page)[-1][1:]] == ["1", "2", "3"]
