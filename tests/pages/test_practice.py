import engine
from engine.analysis.practice import posterior_question
from session import samples
from tests import oracles
from tests.pages.driver import open_page, words


def press(page, label):
    next(button for button in page.button if button.label == label).click().run()
    assert not page.exception
    return words(page)


def answer(page, typed):
    page.text_input[0].set_value(typed)
    return press(page, "Check")


def test_only_a_first_readable_try_counts_and_it_outlasts_a_reload():
    right = posterior_question(samples.open_network(samples.FIRST_NETWORK).network, 0).answer
    page = open_page("practice")
    assert "is not a number" in answer(page, "dunno")
    assert "1 of 1 right" in answer(page, f"{right:.3f}")
    press(page, "Next question")
    assert page.text_input[0].value == ""
    press(page, "Show the solution")
    assert "Bayes' rule" in words(page) or "the tables" in words(page)
    assert "1 of 2 right" in answer(page, "1")
    again = open_page("practice", **page.session_state["workspace"].settings.values)
    assert "Not quite" in words(again)
    assert "1 of 2 right" in words(again)


def test_the_score_stays_when_the_network_changes():
    page = open_page("practice")
    work, first = page.session_state["workspace"].work, page.session_state["workspace"].work.document
    assert "0 of 1 right" in answer(page, "1")
    work.open(engine.Document(oracles.collider()))
    assert "0 of 1 right" in words(page.run())
    assert "Not quite" not in words(page)
    work.open(first)
    assert "Not quite" in words(page.run())
    work.open(engine.Document(oracles.collider()))
    assert "1 of 2 right" in answer(page.run(), posterior_question(oracles.collider(), 0).printed_answers[-1])
    assert "right at" not in press(page, "Reset the score")


def test_names_stay_text():
    network = oracles.binary_network(**{"![x](y)": ([], 0.3), "<b>": (["![x](y)"], 0.9, 0.2)})
    page = open_page("practice", engine.Document(network))
    assert "![x](y)" in words(page)
    assert not any("![x]" in element.value for element in page.markdown)
    assert not any("<b>" in element.proto.body for element in page.get("html"))


def test_an_empty_or_tiny_network_says_what_to_do():
    assert "open a sample" in words(open_page("practice", engine.Document()))
    alone = engine.Document(oracles.binary_network(A=([], 0.3)))
    assert "Add another" in words(open_page("practice", alone, **{"practice.kind": '"independence"'}))


def test_the_solution_stays_open_when_the_page_runs_again():
    page = open_page("practice")
    press(page, "Show the solution")
    assert "It is **" in words(page.run())
    assert "It is **" not in press(page, "Next question")
