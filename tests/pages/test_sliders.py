"""A slider follows the number typed beside it, and only one that is accepted."""

import json

import pytest

from tests.pages.driver import open_page
from tests.pages.test_lesson_surprises import settings_of


@pytest.mark.parametrize(
    ("name", "part", "key", "good", "refused"),
    [
        ("bayes_rule", {}, "bayes.lab.prior", 0.25, ["20", "-1", "few", ""]),
        ("bayes_rule", {"bayes.part": "Hair length"}, "bayes.hair.length", 90, ["-5", "1e12"]),
        ("beta", {"beta.part": "MAP and expected"}, "beta.truth", 0.25, ["70"]),
        ("hypotheses", {}, "hypotheses.learning.noise", 0.25, ["5", "-0.1"]),
        ("least_squares", {"squares.part": "A prior on the weights"}, "squares.spread", 10, ["0", "-3"]),
        ("decision_tree", {}, "tree.price", 2, ["-1", "1e9"]),
    ],
)
def test_a_refused_text_leaves_the_slider_where_it_was(name, part, key, good, refused):
    def slider():
        [found] = (one for one in [*page.slider, *page.select_slider] if one.key == f"{key}.slider")
        return found.value, found.proto.max

    page = open_page(name, **{key: json.dumps(value) for key, value in part.items()})
    page.text_input(key).set_value(str(good)).run()
    before = slider()
    assert before[0] == good
    for typed in refused:
        page.text_input(key).set_value(typed).run()
        assert page.error
        assert (page.text_input(key).value, slider()) == (typed, before)
    page = open_page(name, **settings_of(page).values)
    assert slider() == before
