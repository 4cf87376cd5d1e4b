import re
from pathlib import Path

import pytest

from tests.pages.driver import open_page
from ui.help.controls import CONTROLS

STATIC = Path(__file__).parents[2] / "static"


def keys_in(*groups):
    return {key for group in groups for control in CONTROLS[group] for key in control.keys}


def quoted_in(script, pattern):
    places = re.findall(pattern, "".join(path.read_text(encoding="utf-8") for path in STATIC.glob(script)))
    return {key for place in places for key in re.findall(r'"([^"]+)"', place)}


@pytest.mark.parametrize(
    ("script", "pattern", "groups"),
    [
        ("editor/*.js", r"keys: \[(.*?)\]", CONTROLS),
        ("*/keys.js", r'pressed === (".*?")', CONTROLS),
        ("present/presenter.js", r'(?:new Set\(\[.*?\]|pressed === ".*?")', ["Presenting"]),
    ],
)
def test_every_key_that_the_canvas_takes_is_listed(script, pattern, groups):
    taken = quoted_in(script, pattern)
    assert len(taken) > 3
    assert taken <= keys_in(*groups)


def test_every_letter_that_is_listed_does_something():
    taken = quoted_in("*/*.js", r"keys: \[(.*?)\]") | quoted_in("present/presenter.js", r'=== ".*?"')
    assert {key for key in keys_in(*CONTROLS) if re.fullmatch(r"(.*\+)?.", key)} <= taken


def test_the_page_shows_keys_and_words():
    page = open_page("help")
    shown = "".join(element.proto.body for element in page.get("html"))
    assert not page.exception
    assert "<kbd>Ctrl+Z</kbd>" in shown
    assert "<dt>Markov blanket</dt>" in shown
