import pytest

from tests.pages.driver import PAGES, labelled, open_page, words


def stored(page, key):
    return page.session_state["workspace"].settings.values[key]


def text_lesson(**kept):
    page = open_page("text", **kept)
    return page, lambda: labelled(page.text_input, "Imagined uses")


@pytest.mark.parametrize(("typed", "number"), [("0,5", "0.5"), ("1/4", "0.25"), ("1e2", "100.0")])
def test_a_typed_number_is_saved_as_a_number(typed, number):
    page, field = text_lesson()
    field().set_value(typed).run()
    assert (field().value, stored(page, "text.imagined"), len(page.error)) == (typed, number, 0)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("2 words", "is not a number"), ("5000", "from 0.001 to 1000"), ("1,000", "1000 or 1"), ("", "no number here")],
)
def test_a_refused_text_stays_and_changes_nothing(typed, reason):
    page, field = text_lesson(**{"text.imagined": "2.5"})
    assert field().value == "2.5"
    field().set_value(typed).run().run()
    assert (field().value, stored(page, "text.imagined")) == (typed, "2.5")
    assert reason in words(page)
    assert "it stays 2.5" in words(page)


def test_the_buttons_step_within_the_bounds():
    page, field = text_lesson(**{"text.imagined": "0.1"})
    labelled(page.button, "+").click().run()
    assert field().value == "0.6"
    for _ in range(2):
        labelled(page.button, "−").click().run()
    assert (field().value, stored(page, "text.imagined")) == ("0.001", "0.001")
    assert labelled(page.button, "−").disabled


def test_no_page_uses_the_number_field_that_drops_commas():
    sources = [*PAGES.glob("*.py"), *(PAGES.parent / "ui").rglob("*.py")]
    assert len(sources) > 50
    assert [path.name for path in sources if "number_input" in path.read_text(encoding="utf-8")] == []
