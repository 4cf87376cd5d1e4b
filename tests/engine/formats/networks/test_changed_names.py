import pytest

import engine
from engine.formats.networks.identifiers import identifiers_for
from engine.model.node import Node


@pytest.mark.parametrize(
    ("states", "is_told"),
    [
        (["1-2", "3-7"], True),
        (["<500", "500+"], True),
        (["£10k", "£20k"], True),
        (["very low", "so-so"], False),
        (["A-", "O−"], True),
        (["A*", "B"], True),
        (["B/C", "N/A"], True),
        (["R&D", "sales"], True),
    ],
)
def test_an_export_says_when_states_lose_signs_that_carry_meaning(tmp_path, states, is_told):
    document = engine.Document([Node.unfilled([engine.Variable("Cost", states)])])
    told = [loss.detail for loss in engine.write_network(document, tmp_path / "cost.bif")]
    assert ("full state names" in told) == is_told


def test_identifiers_spell_out_the_signs_that_tell_states_apart():
    names = ["A+", "A-", "O−", "A*", "A", "R&D", "so-so"]
    assert identifiers_for(names, "s", 30) == ["A_plus", "A_minus", "O_minus", "A_star", "A", "R_and_D", "so_so"]
