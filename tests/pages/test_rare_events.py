"""Analyse's figures still differ where the beliefs are tiny."""

import pytest

from engine import Document
from tests import oracles
from tests.pages.driver import charts, words
from tests.pages.test_analyse import ask
from tests.pages.test_analyse_sentences import information, posterior

OUTAGE = oracles.binary_network(
    Outage=([], 1e-5), Alert=(["Outage"], 0.99, 0.002), Noise=(["Outage"], 0.9, 0.02), Smell=(["Outage"], 0.8, 0.1)
)


def test_bars_of_little_information_are_labelled_with_their_own_lengths():
    page = ask("next", Document(OUTAGE), target="Outage")
    labels = charts(page)[0]["data"][0]["text"]
    bits = [information(posterior(OUTAGE, {}, name, "Outage")) for name in ("Alert", "Noise", "Smell")]
    assert list(map(float, labels)) == pytest.approx(bits, rel=0.01)
    assert f"**{labels[0]} bits**" in words(page)


def test_a_rare_beliefs_interval_has_two_different_ends():
    page = ask("sure", Document(OUTAGE), target="Outage", sure_typed=10**6)
    assert "lies between **0.000" in words(page)
    assert "%<br>0.000" in charts(page)[0]["layout"]["yaxis"]["ticktext"][0]


def test_the_bars_of_a_rare_belief_say_where_they_end():
    lowered, raised = charts(ask("matter", Document(OUTAGE), target="Outage"))[0]["data"]
    assert lowered["hovertext"][0].endswith("gives 0.0005%")
    assert raised["hovertext"][0].endswith("gives 0.002%")


def test_seeing_and_doing_do_not_all_but_agree_on_risks_that_differ_many_times_over():
    network = oracles.binary_network(
        Fake=([], 2e-8), Fails=(["Fake"], 0.9, 0.005), Lost=(["Fake", "Fails"], 1, 0, 0, 0)
    )
    said = words(ask("doing", Document(network), doing_cause="Fails", doing_effect="Lost"))
    assert "Lost = yes at **0.00036%**. Making it happen puts that at **0.000002%**" in said
