"""Colours for a few classes picked from many."""

from collections.abc import Iterable

from ui.widgets.charts import SERIES, colour


def distinct_colours(places: Iterable[int]) -> dict[int, str]:
    """For up to six classes. Each keeps its usual colour, unless an earlier one has that."""
    colours: dict[int, str] = {}
    for place in places:
        colours[place] = next(tone for tone in (colour(place), *SERIES) if tone not in colours.values())
    return colours
