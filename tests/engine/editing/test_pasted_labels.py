"""Labels match however they are spaced, and a refusal names only those that do not."""

import pytest

import engine
from tests.engine.editing.helpers import first_column
from tests.engine.editing.test_filling import paste

GROWTH = engine.Network.from_tables(
    {
        "Growth": (["< -1%", "-1% to 3%", "> 3%"], [], [0.2, 0.3, 0.5]),
        "Default": (["yes", "no"], ["Growth"], [[0.5, 0.5]] * 3),
    }
)


def test_spaces_in_labels_do_not_matter():
    pasted = paste(GROWTH, "Default", ">3%\t.1\t.9\n<-1%\t.3\t.7\n-1 % to 3 %\t.2\t.8", "decimal")
    assert first_column(pasted, "Default") == pytest.approx([0.3, 0.2, 0.1])


def test_a_refusal_names_the_label_that_is_wrong_and_what_it_could_be():
    with pytest.raises(engine.UserError, match="“boom” is not a state of “Growth”, which has “< -1%”") as refusal:
        paste(GROWTH, "Default", "boom\t.1\t.9\n< -1%\t.3\t.7\n-1% to 3%\t.2\t.8", "decimal")
    assert "alone" not in str(refusal.value)  # bare numbers would land in another order


def test_a_refusal_names_the_header_that_is_wrong():
    with pytest.raises(engine.UserError, match="“boom” is not a state of “Growth”, which has “< -1%”"):
        paste(GROWTH, "Growth", "< -1%\t-1% to 3%\tboom\n.2\t.3\t.5", "decimal")
