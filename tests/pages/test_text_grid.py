import json

from tests.pages.figures import visit


def test_saved_rows_of_any_shape_reach_the_browser_with_one_cell_for_each_column():
    page = visit("beta", {"beta.part": "Several data sets", "beta.sets": [[" a ", "1", "2"], [], ["b"]]})
    [grid] = (part.proto for part in page.get("bidi_component") if part.proto.component_name == "text_grid")
    assert json.loads(grid.json)["rows"] == [["a", "1", "2"], ["b", "", ""]]
