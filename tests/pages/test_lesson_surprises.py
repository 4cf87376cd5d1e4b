"""A lesson loses nothing that was typed, and says what it chose for the user."""

import json

import pytest

from tests.pages.driver import charts, labelled, open_page, words

BACK = "Back to what I had"
REVISION = "Came,Hours,Result\n" + "\n".join(
    f"{came},{hours},{'pass' if hours > 5 else 'fail'}"
    for came, hours in zip("aaabbbcc", (10, 8, 2, 9, 1, 3, 4, 12), strict=True)
)
SALES = "Year,Sales\n2019,1200\n2020,1350\n2021,1610\n2022,1700\n2023,2050"


def opened(name, settings):
    return open_page(name, **{key: json.dumps(value) for key, value in settings.items()})


def pasted(picker, cells):
    return {f"{picker}.source": "Paste", f"{picker}.pasted": cells}


def settings_of(page):
    return page.session_state["workspace"].settings


def press(page, label):
    labelled(page.button, label).click().run()
    assert not page.exception


def offers(page, label):
    return any(label in button.label for button in page.button)


@pytest.mark.parametrize(
    ("name", "own", "button"),
    [
        ("coding", {"coding.symbols": [["x", "1"], ["y", "2"]]}, "Back to the example"),
        ("least_squares", {"squares.points": [["1", "2"], ["2", "5"], ["4", "4"]]}, "Back to the example"),
        ("bayes_rule", {"bayes.part": "Toothache", "bayes.tooth.cavity": "1/20"}, "Back to the example"),
        (
            "bayes_rule",
            {
                "bayes.part": "Any hypotheses",
                "bayes.own.outcomes": "red, blue",
                "bayes.own.columns": ["red", "blue"],
                "bayes.own.seen": "blue",
                "bayes.own.grid": [["urn", "", "0.1", "0.9"], ["bag", "", "0.6", "0.4"]],
            },
            "Back to the example",
        ),
        (
            "coding",
            {
                "coding.part": "Your own code",
                "coding.own.typed": [["a", "1"], ["b", "01"], ["c", "001"], ["d", "0001"]],
            },
            "Equal lengths",
        ),
        ("beta", {"beta.data.0": "7", "beta.data.1": "19"}, "Flat: no peak"),
    ],
)
def test_what_an_example_replaces_comes_back_after_a_second_click_and_a_reload(name, own, button):
    page = opened(name, own)
    mine = words(page)
    press(page, button)
    press(page, button)
    assert words(page) != mine
    page = open_page(name, **settings_of(page).values)
    press(page, BACK)
    assert words(page) == mine
    assert not offers(page, BACK)


def test_playing_with_the_example_loses_neither_set_of_numbers():
    page = opened("bayes_rule", {"bayes.part": "Toothache", "bayes.tooth.cavity": "1/20"})
    press(page, "Back to the example")
    page.text_input("bayes.tooth.cavity").set_value("1/25")  # and the click comes before the page has answered
    press(page, "Back to the example")
    for earlier in ("1/25", "1/20", "1/25"):
        press(page, BACK)
        assert page.text_input("bayes.tooth.cavity").value == earlier


def test_a_cleared_list_comes_back():
    page = opened("beta", {"beta.part": "Flip by flip", "beta.flips": "tails, heads"})
    press(page, "Clear")
    assert page.text_area("beta.flips").value == ""
    press(page, "Back to my earlier list")
    assert page.text_area("beta.flips").value == "tails, heads"


def test_an_untouched_example_leaves_nothing_to_go_back_to():
    page = open_page("bayes_rule")
    press(page, "Back to the example")
    assert not offers(page, BACK)


def test_what_was_put_aside_does_not_travel_in_a_link():
    page = opened("coding", {"coding.symbols": [["secret", "1"], ["y", "2"]]})
    press(page, "Back to the example")
    assert "secret" in str(settings_of(page).values)
    assert "secret" not in str(settings_of(page).in_view())


def test_a_few_numbers_that_count_as_categories_are_cut_with_one_click():
    page = opened("decision_tree", pasted("tree.table", REVISION))
    assert "“Hours” counts as a category of its own" in words(page)
    press(page, "Cut into ranges")
    assert "**2 leaves**" in words(page)
    assert "4.6439 bits" in words(page)  # two pure leaves of four cases: 2 log2 5
    assert not offers(page, "Cut into ranges")


def test_numbers_can_stay_categories():
    page = opened("decision_tree", pasted("tree.table", REVISION))
    press(page, "Keep")
    assert "**1 leaf**" in words(page)
    assert not offers(page, "Cut into ranges")


def test_ranked_trees_are_told_apart():
    cells = REVISION.replace("Came,Hours", "Did the student attend the lectures,Hours of revision")
    page = opened("decision_tree", {"tree.part": "Ranking", "tree.price": "0.5", **pasted("tree.table", cells)})
    [table] = [element.proto.body for element in page.get("html") if "Questions asked" in element.proto.body]
    titles = [row.split("</td>")[0].split("</span>")[-1] for row in table.split("<tr")[2:]]
    assert len(set(titles)) == len(titles) == 10


def test_a_smoothing_that_the_user_did_not_choose_is_announced():
    assert "starts with add-one" not in words(open_page("naive_bayes"))
    page = opened("naive_bayes", pasted("naive-bayes", "Colour,Stolen\nred,yes\nblue,no\nred,no"))
    assert "starts with add-one" in words(page)
    labelled(page.button_group, "Smoothing").set_value("none").run()
    assert "starts with add-one" not in words(page)


def test_years_are_marked_as_years():
    page = opened("least_squares", {"squares.source": "Use a table", **pasted("squares.table", SALES)})
    axis = charts(page)[0]["layout"]["xaxis"]
    assert axis["dtick"] == 1
    assert "," not in axis["tickformat"]


@pytest.mark.parametrize("part", ["The fit", "Error and likelihood", "A prior on the weights"])
def test_an_estimated_noise_says_where_it_comes_from(part):
    settings = {"squares.part": part, "squares.source": "Use a table", **pasted("squares.table", SALES)}
    assert "σ = 51.4 is the scatter around the best straight line, whatever the degree" in words(
        opened("least_squares", settings)
    )
    assert "straight line" not in words(opened("least_squares", {**settings, "squares.noise": "20"}))


def test_an_example_beyond_the_range_points_to_the_slider():
    page = opened("hypotheses", {"hypotheses.range_examples": [["12", "yes"]]})
    assert "raise “Numbers from 1 to”" in words(page)


def test_a_probability_that_does_not_move_is_said_to_stay():
    grid = [[name, "", "0.5", "0.5"] for name in "abcde"]
    assert "stays at **20.0%**" in words(opened("bayes_rule", {"bayes.part": "Any hypotheses", "bayes.own.grid": grid}))
    even = pasted("bayes.counted.table", "x,y\na,p\na,q\nb,p\nb,q")
    assert "stays at **50.0%**" in words(opened("bayes_rule", {"bayes.part": "From a table", **even}))
