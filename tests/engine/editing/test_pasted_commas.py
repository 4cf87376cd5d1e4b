"""A comma between digits may part two numbers, or stand within one."""

import pytest

import engine
from tests.engine.editing.helpers import first_column
from tests.engine.editing.test_filling import THREE, paste

DOSE = engine.Network.from_tables(
    {"Dose": (["a", "b", "c"], [], [0.2, 0.3, 0.5]), "Ill": (["yes", "no"], ["Dose"], [[0.5, 0.5]] * 3)}
)


@pytest.mark.parametrize(
    ("text", "unit", "column"),
    [
        ("50,50\n25,75\n10,90", "decimal", [0.5, 0.25, 0.1]),
        ("50,50\r\n100,0\r\n0,100\r\n", "percent", [0.5, 1, 0]),
        ("50,25,10\n50,75,90", "percent", [0.5, 0.25, 0.1]),
        ("50,50\n12,25\n3,5", "percent", [0.505, 0.1225, 0.035]),
        ("0,1\n0,1\n0,1", "decimal", [0.1, 0.1, 0.1]),
        ("0,1\n0,25\n1,0", "decimal", [0.1, 0.25, 1]),
        ("99,01\n98,02\n95,05", "percent", [0.9901, 0.9802, 0.9505]),
    ],
)
def test_sums_tell_pairs_from_decimal_commas(text, unit, column):
    assert first_column(paste(DOSE, "Ill", text, unit), "Ill") == pytest.approx(column)


def test_several_commas_part_whole_numbers():
    assert paste(THREE, "A", "10,30,60\n").document.network.table("A").tolist() == [0.1, 0.3, 0.6]


@pytest.mark.parametrize("text", ["1,0\n0,1\n1,0", "50,50\n25,70\n10,90"])
def test_commas_that_could_be_either_are_refused(text):
    with pytest.raises(engine.UserError, match="could be one number or two"):
        paste(DOSE, "Ill", text)
