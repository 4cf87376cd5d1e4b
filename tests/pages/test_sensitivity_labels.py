"""The bars of “Which numbers matter most?” say which entry each one is, however many parents it has."""

import re

import numpy as np
import pytest

from engine import Document
from tests import oracles
from tests.pages.driver import charts, labelled, words
from tests.pages.test_analyse import ask

CAUSES = ["Late frost", "Wet harvest", "Old barrels", "Warm cellar", "Low sulphite", "Wild yeast"]


def six_causes(names):
    chances = np.random.default_rng(0).uniform(0.1, 0.9, 2 ** len(names)).tolist()
    return Document(oracles.binary_network(**dict.fromkeys(names, ([], 0.5)), Spoilt=(names, *chances)))


@pytest.mark.parametrize("names", [CAUSES, [f"Did the grower report {name.lower()} last year" for name in CAUSES]])
def test_each_bar_names_every_parent_and_the_whole_entry_can_be_read(names):
    document = six_causes(names)
    page = ask("matter", document, target="Spoilt")
    page.toggle[0].set_value(True).run()
    chart, choice = charts(page)[-1], labelled(page.selectbox, "The curve of")
    labels = chart["layout"]["yaxis"]["ticktext"]
    rows = [place for place, label in enumerate(labels) if "Spoilt" in label]
    assert len(rows) > 20
    for place in rows:
        lines = re.sub("</?b>", "", labels[place]).split("<br>")
        assert max(map(len, lines)) <= 50
        assert len(lines) * 15 <= (chart["layout"]["height"] - 60) / len(labels)
        whole = chart["data"][0]["hovertext"][place].replace("<br>", " ")
        assert re.findall(r"= (yes|no)", " ".join(lines)) == re.findall(r"= (yes|no)", whole)
        assert all(name in whole for name in names)
        assert all(cause[:4].lower() in labels[place].lower() for cause in CAUSES)
    assert [("<b>" in labels[place]) for place in rows] == [place != rows[0] for place in rows]
    assert len({option[:12] for option in choice.options}) == len(labels)  # a narrow list shows only their starts
    entry = chart["data"][0]["hovertext"][rows[-1]].rpartition("<br>")[0].replace("<br>", " ")
    assert entry in words(ask("matter", document, target="Spoilt", **{"matter.entry": entry}))


def test_the_curve_is_that_of_the_top_entry_until_another_is_chosen():
    page = ask("matter", six_causes(CAUSES), target="Wild yeast")
    labelled(page.selectbox, "For the belief in").set_value("Spoilt").run()
    assert labelled(page.selectbox, "The curve of").index == 0
    chosen = "P(Old barrels = yes)"
    labelled(page.selectbox, "The curve of").set_value(chosen).run()
    labelled(page.selectbox, "vary each number").set_value("From 0 to 1").run()
    assert labelled(page.selectbox, "The curve of").value == chosen
