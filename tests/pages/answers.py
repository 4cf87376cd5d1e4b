"""What a page answers, and what it refuses."""

from dataclasses import dataclass

_HEADLINES = ("lesson-result", "analyse-answer")  # the containers' keys


@dataclass(frozen=True)
class Refusal:
    """Words that are expected in an error box, and not in an answer."""

    words: str


def assert_says(page, expected):
    """The page has one answer and no error; or, for a `Refusal`, one error and no answer."""
    assert not page.exception
    blocks = [block for block in page.main if getattr(block, "key", None) in _HEADLINES]
    answers, errors = _texts(part for block in blocks for part in block.markdown), _texts(page.error)
    if isinstance(expected, Refusal):
        assert (len(errors), answers) == (1, [])
        assert expected.words in errors[0]
    else:
        assert (len(answers), errors) == (1, [])
        assert expected in answers[0]


def _texts(elements):
    return [element.value.replace("\\", "").replace("\u2060", "") for element in elements]
