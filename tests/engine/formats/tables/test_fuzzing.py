"""Whatever a file holds, it opens as a sound table, or it gives a `UserError`."""

import random

import pytest

from engine import UserError
from engine.formats.tables import bulk
from engine.formats.tables.files import load_table
from tests.engine.formats.networks.test_fuzzing import ROUNDS, mutated
from tests.engine.formats.packing import members_of, zipped
from tests.engine.formats.tables.cells import cells_of
from tests.engine.formats.tables.test_reading import SAME_TABLE
from tests.engine.formats.tables.test_workbooks import ROWS, ods, xls, xlsx

TEXTS = [text for text in SAME_TABLE.values() if isinstance(text, str)]


def check(content):
    try:
        data = load_table(content, "a")
    except UserError:
        return 0
    assert {len(cells) for cells in cells_of(data).values()} == {data.row_count} != {0}
    assert len(set(data.names)) == len(data.names)
    return 1


def with_other_bytes(content, chance):
    changed = bytearray(content)
    for _ in range(chance.choice([1, 2, 8])):
        changed[chance.randrange(len(changed))] = chance.randrange(256)
    return bytes(changed)


@pytest.mark.parametrize("fewest_bytes", [0, 10**9], ids=["compiled", "line by line"])
def test_text(fewest_bytes, monkeypatch):
    monkeypatch.setattr(bulk, "_FEWEST_BYTES", fewest_bytes)
    chance = random.Random(fewest_bytes)
    assert 0 < sum(check(mutated(chance.choice(TEXTS), chance).encode()) for _ in range(ROUNDS)) < ROUNDS


def test_encoded_text():
    chance, files = random.Random(0), [file for file in SAME_TABLE.values() if isinstance(file, bytes)]
    assert sum(check(with_other_bytes(chance.choice(files), chance)) for _ in range(ROUNDS // 3))


@pytest.mark.parametrize(("write", "member"), [(xlsx, "xl/worksheets/sheet1.xml"), (ods, "content.xml")])
def test_sheets(write, member):
    chance, members = random.Random(member), members_of(write({"Cases": ROWS}))
    files = (zipped(members | {member: mutated(members[member].decode(), chance)}) for _ in range(ROUNDS))
    assert 0 < sum(map(check, files)) < ROUNDS


def test_a_sheet_in_an_unknown_encoding():
    members = members_of(ods({"Cases": ROWS})) | {"content.xml": '<?xml version="1.0" encoding="cell"?><a/>'}
    with pytest.raises(UserError, match="damaged"):
        load_table(zipped(members), "a.ods")


def test_a_binary_workbook():
    chance, content = random.Random(0), xls({"Cases": ROWS})
    assert 0 < sum(check(with_other_bytes(content, chance)) for _ in range(ROUNDS)) < ROUNDS
