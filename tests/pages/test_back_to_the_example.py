"""Every part of every lesson leads back to its example, and from there back to the user's own settings."""

import json

import pytest

from tests.pages.driver import open_page, words
from tests.pages.test_lesson_surprises import BACK, offers, press, settings_of

LESSONS = [
    "bayes_rule",
    "beta",
    "clusters",
    "coding",
    "decision_tree",
    "hypotheses",
    "least_squares",
    "mdl",
    "naive_bayes",
    "text",
]
EXAMPLE = "Back to the example"


def change_everything(page):
    """Each saved control but the choice of part."""
    saved = settings_of(page).values
    for field in [*page.text_input, *page.text_area]:
        field.set_value("2")
    for toggle in [*page.toggle, *page.checkbox]:
        toggle.set_value(not toggle.value)
    for slider in page.slider:
        if slider.key in saved:
            slider.set_value(type(slider.value)(slider.min if slider.value > slider.min else slider.max))
    for choice in page.segmented_control[:]:
        if choice.label != "Part" and choice.value in choice.options:
            choice.set_value(choice.options[choice.options.index(choice.value) - 1])
    for grid in (json.loads(part.proto.json) for part in page.get("bidi_component")):
        if "rows" in grid:
            saved[grid["key"]] = json.dumps(grid["rows"][1:])
    page.run()


def seen(page):
    fields = [*page.text_input, *page.text_area, *page.toggle, *page.slider, *page.segmented_control]
    return words(page), {field.label: field.value for field in fields}


@pytest.mark.parametrize("name", LESSONS)
def test_every_part_goes_back_to_its_example_and_returns(name):
    [parts] = (choice for choice in open_page(name).segmented_control if choice.label == "Part")
    for part in parts.options:
        page = open_page(name, **{parts.key: json.dumps(part)})
        example = seen(page)
        assert [button.label for button in page.button].count(EXAMPLE) == 1, part
        change_everything(page)
        mine = seen(page)
        assert mine != example, part
        for _ in range(2):
            press(page, EXAMPLE)
            assert seen(page) == example, part
        press(page, BACK)
        assert seen(page) == mine, part
        assert not offers(page, BACK), part


def test_another_part_keeps_its_own_numbers():
    page = open_page("bayes_rule", **{"bayes.tooth.cavity": '"1/20"', "bayes.lab.prior": '"0.3"'})
    press(page, EXAMPLE)
    assert settings_of(page).values["bayes.tooth.cavity"] == '"1/20"'


def test_a_pasted_table_stays_in_its_box_and_is_not_stored_twice():
    table = json.dumps("Sky,Play\nsunny,yes\nhail,no")
    page = open_page("naive_bayes", **{"naive-bayes.source": '"Paste"', "naive-bayes.pasted": table})
    press(page, EXAMPLE)
    assert "hail" not in words(page)
    assert [key for key, value in settings_of(page).values.items() if "hail,no" in value] == ["naive-bayes.pasted"]
