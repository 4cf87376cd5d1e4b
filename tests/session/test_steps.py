import engine
from engine.model.scenarios import Step
from session.editor.inspector import listed_step
from tests.oracles import binary_network


def test_a_view_that_only_clips_the_edge_stands_for_the_whole_network():
    document = engine.Document(binary_network(**dict.fromkeys("ABCDEFGHI", ([], 0.5))))
    assert listed_step(document, Step(shown=tuple("ABCDEFGH"))).shown == ()
    assert listed_step(document, Step(shown=tuple("ABC"))).shown == tuple("ABC")
