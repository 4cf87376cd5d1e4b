"""A table's numbers go to the states that are named like ranges holding them."""

import numpy as np
import pytest

import engine
from engine import Dataset, UserError
from engine.analysis.scoring import score_cases
from engine.core.variable import Variable
from engine.data.dataset import Column
from engine.data.matching import match_values
from engine.model.domains import States

RAIN, CLOSURE = ("<500", "500-1,000", "1,000–1,500", "1,500+"), ("0", "1-2", "3-7", "8 or more")
SLOPE = ("under 15°", "15° to 30°", "over 30°")


def placed(states, cells):
    column = Column.of("x", cells)
    codes = column.recoded(match_values(Variable("x", states), column).codes)
    return [int(code) if code >= 0 else None for code in codes]


@pytest.mark.parametrize(
    ("states", "cells", "places"),
    [
        (RAIN, ["750", "1,200", "1600", "400", "500", ""], [1, 2, 3, 0, 1, None]),
        (SLOPE, ["30", "12", "45", "15"], [1, 0, 2, 1]),
        (SLOPE, ["30°", "12°", "steep"], [1, 0, None]),
        (CLOSURE, ["3", "0", "2", "1-2", "2.5", "-1"], [2, 0, 1, 1, None, None]),
        (("under £10k", "£10k to £1m", "over £1m"), ["5000", "£20,000", "£2m"], [0, 1, 2]),
        (("under 5%", "5% to 40%", "over 40%"), ["0.5", "7", "60"], [0, 1, 2]),
        (("under 5%", "5% to 40%", "over 40%"), ["0.5%", "7%", "60%"], [0, 1, 2]),
        (("under 5%", "5% to 40%", "over 40%"), ["0.01", "0.07", "0.6"], [0, 1, 2]),
        (("<0.1%", "0.1%-1%", ">1%"), ["0.5", "0.05"], [None, None]),  # shares or percentages: the user is asked
        (("0-10", "5-20"), ["2", "7", "15"], [0, None, 1]),
        (("under 18", "18+", "not asked"), ["7", "40", "not asked"], [0, 1, 2]),
        (("300-579", "580-850", "no file"), ["700", "560", "900"], [1, 0, None]),
        (("child", "18 to 65", "over 65"), ["1", "2", "3", "4", "5", "6", "40"], [None] * 7),
        (("under 18", "adult", "over 65"), ["7", "40", "70"], [None, None, None]),  # so the user is asked for cuts
    ],
)
def test_numbers_are_placed(states, cells, places):
    assert placed(states, cells) == places


@pytest.mark.parametrize("states", [RAIN, CLOSURE, SLOPE])
def test_a_table_agrees_with_a_typed_finding(states):
    def typed(number):
        try:
            return states.index(States(states).state_at("x", number))
        except UserError:
            return None

    numbers = [*np.arange(-2, 40, 0.5).tolist(), *range(50, 2000, 50)]
    assert placed(states, [f"{number:g}" for number in numbers]) == list(map(typed, numbers))


def test_scores_say_how_numbers_were_read_and_which_gave_no_finding():
    network = engine.Network.from_tables(
        {
            "Slope": (SLOPE, [], [0.5, 0.3, 0.2]),
            "Soil": (["dry", "wet"], [], [0.5, 0.5]),
            "Slide": (["yes", "no"], ["Slope"], [[0.1, 0.9], [0.2, 0.8], [0.7, 0.3]]),
        }
    )
    data = Dataset.from_cells({"Slope": ["45", "12", ""], "Soil": ["mud", "", ""]})
    results = score_cases(network, data, ["Slide"]).results()
    assert results["P(Slide = yes)"] == pytest.approx([0.7, 0.1, 0.25])
    assert list(results["Slope read as"]) == ["over 30°", "under 15°", ""]
    assert list(results["Columns used as findings"]) == ["Slope", "Slope", "none"]
