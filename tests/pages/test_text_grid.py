import pytest

from tests.pages.figures import visit
from tests.pages.test_lesson_figures import CLASSES
from ui.widgets.text_grid import fit

HEADS = ["Name", "Successes", "Trials"]
LONG_ROWS = [[name, "12", "1,000"] for name in CLASSES]


@pytest.mark.parametrize("rows", [LONG_ROWS, [[name, "0.125", name] for name in CLASSES]])
def test_long_names_wrap_and_leave_the_other_columns_in_sight(rows):
    found = fit(HEADS, rows)
    assert sum(found.widths) <= 282  # what a lesson's controls have at 1280×720
    assert found.row_height >= 5 * 17  # Chromium breaks these names into five lines or six


def test_rows_stay_low_where_names_can_be_told_apart():
    rows = [[f"{place} {name}", "1", "2"] for place, name in enumerate(CLASSES)]
    assert fit(HEADS, rows).row_height == fit(HEADS, []).row_height < 30


def test_a_grid_that_starts_with_long_names_has_room_for_them():
    page = visit("beta", {"beta.part": "Several data sets", "beta.sets": LONG_ROWS})
    assert page.dataframe[0].proto.row_height > 64
    assert not any("Make room" in button.label for button in page.button)
