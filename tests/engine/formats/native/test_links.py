import base64
import zlib
from random import Random

import pytest

import engine
from engine.formats.native import links
from session import samples
from tests.engine.formats.networks.test_fuzzing import ROUNDS
from tests.oracles import binary_network

# This stands for the links that users have sent. It must never be changed.
VERSION_1 = (
    "share=1.eJw1jEEKwyAQRfc5RflrCWlXxV0O0ZW4UDRFmoygQ0sR794xUBhmhs_7r4Eif3J5QTdsuRyOoeHjnuLmsysBCu9YasoE"
    "fVXgxHsU4kHnFy7_usKWKCR61mFaBaGMrmSHKJGZGsgdo7oKW9nxGeMrZ1CwInd-yI1Z5pta5ru1fZLpP_i7NOw"
)


def fragment(content):
    return "share=1." + base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def test_a_version_1_link_opens_whole():
    assert links.unpack(VERSION_1) == engine.Document(binary_network(A=([], 0.2)), findings={"A": "no"})


def test_a_link_holds_the_whole_document():
    document = samples.open_network("monty-hall.beliefboard.json")
    assert len(document.steps) == 4
    assert links.unpack(links.pack(document)) == document
    assert links.unpack(links.pack(document) + ").") == document


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (VERSION_1[:-9], "cut short"),
        ("share=1.", "cut short"),
        (VERSION_1.replace("share=1", "share=2"), "newer"),
        (fragment(b"[" * 100_000), "damaged"),
        (fragment(b'{"network": 3}'), "damaged"),
        (fragment(b" " * 60_000_000), "unpacks to over 50 MB"),
        ("share=1." + "A" * 1_000_000, "longer than"),
    ],
    ids=range(7),
)
def test_a_bad_link_says_why(text, message):
    with pytest.raises(engine.UserError, match=message):
        links.unpack(text)


def test_any_mutated_link_opens_or_gives_a_user_error():
    random, refused = Random(0), 0
    content = zlib.decompress(base64.urlsafe_b64decode(VERSION_1[8:] + "=="))
    for _ in range(4 * ROUNDS):
        at = random.randrange(len(content))
        try:
            links.unpack(fragment(content[:at] + random.randbytes(random.randrange(3)) + content[at + 1 :]))
        except engine.UserError:
            refused += 1
    assert 2 * ROUNDS < refused < 4 * ROUNDS


def test_too_much_for_a_link_is_refused():
    with pytest.raises(engine.TooLarge, match="too large for a link"):
        links.pack({"beta.x": Random(0).randbytes(800_000).hex()})
