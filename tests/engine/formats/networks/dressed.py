"""Small dressed networks as Netica and GeNIe write them, and random dress."""

import re
from dataclasses import replace

from msgspec import structs

from engine.core.variable import Variable
from engine.formats.networks.files import dump_network
from engine.model.collapsing import with_group_open
from engine.model.diagram import Diagram
from engine.model.diagram_parts import Bend, ColourSet, Group, Note
from engine.model.document import Document
from engine.model.node import Node
from tests.engine.formats.full_documents import WORDS
from tests.engine.formats.networks import pond

NETICA = r"""// ~->[DNET-1]->~
bnet Orchard {
visual V1 {
    defdispform = BELIEFBARS;
    nodefont = font {shape= "Arial"; size= 10;};
    NodeSet Nature {BuiltIn = 1; Color = 0x00F8EED2;};
    NodeSet Weather {Color = 0x006AB0E3;};
    NodeSet Hard_to_see {Color = 0xff80ff;};
    NodeSet Asked {Disabled = 1; Color = 0x00C8C8C8;};
    };
node Frost { states = (yes, no); probs = (0.2, 0.8); StateComments = ("[* Below zero *]", "Mild");
    visual V1 { center = (100, 100); }; };
node Rain { states = (yes, no); probs = (0.5, 0.5); visual V1 { center = (260, 100); dispform = LABELBOX; }; };
node Crop { states = (good, poor); parents = (Frost, Rain); probs = (0.1, 0.9, 0.2, 0.8, 0.7, 0.3, 0.6, 0.4);
    visual V1 { center = (260, 200);
        link 1 { path = ((100, 120), (100, 200), (200, 200)); };
        link 2 { path = ((250, 120), (250, 180)); }; }; };
node NOTE1 { kind = CONSTANT; title = "Start here  \nand <b>work</b> down"; comment = "From the 2019 survey";
    visual V1 { center = (180, 60); }; };
NodeSet Weather {Nodes = (Frost, Rain, NOTE1);};
NodeSet Asked {Nodes = (Frost, Crop);};
NodeSet Hard_to_see {Nodes = (Rain);};
};
"""

GENIE = r"""<?xml version="1.0" encoding="UTF-8"?>
<smile version="1.0" id="Orchard"><nodes>
<cpt id="Frost"><state id="yes"/><state id="no"/><probabilities>0.2 0.8</probabilities></cpt>
<cpt id="Rain"><state id="yes"/><state id="no"/><probabilities>0.5 0.5</probabilities></cpt>
<cpt id="Wind" diagtype="target"><state id="yes"/><state id="no"/><probabilities>0.5 0.5</probabilities></cpt>
<cpt id="Crop" target="true"><state id="good"/><state id="poor"/><parents>Frost</parents>
<probabilities>0.1 0.9 0.7 0.3</probabilities></cpt>
</nodes><extensions><genie version="1.0" name="Orchard">
<node id="Crop"><name>Crop</name><interior color="ff0000"/><position>40 140 120 180</position></node>
<submodel id="S1"><name>Weather</name><interior color="ffff99"/><position>40 40 120 80</position>
<comment>Spring\nonly</comment>
<node id="Frost"><name>Frost</name><interior color="e5f6f7"/><position>40 40 120 80</position></node>
<submodel id="S2"><name>Storms</name><interior color="e5f6f7"/><position>160 40 240 80</position>
<node id="Rain"><name>Rain</name><interior color="0000FF"/><position>40 40 120 80</position></node>
<node id="Wind"><name>Wind</name><interior color="0000ff"/><position>140 40 220 80</position></node>
<textbox><caption>Daily</caption><position>40 90 220 110</position></textbox>
</submodel></submodel>
<textbox><caption>Start here\nand &lt;b&gt;work&lt;/b&gt; down</caption><position>140 140 340 180</position></textbox>
</genie></extensions></smile>
"""
TEXTS = {".dne": NETICA, ".xdsl": GENIE}


def changed(text, *changes):
    """`changes` are pairs of a pattern and what replaces its first match."""
    for pattern, new in changes:
        text, count = re.subn(pattern, new, text, count=1, flags=re.DOTALL)
        assert count, pattern
    return text


def opened(suffix, *changes):
    return pond.load(changed(TEXTS[suffix], *changes), suffix)


def reopened(document, suffix, *changes):
    return pond.load(changed(dump_network(document, f"n{suffix}").content.decode(), *changes), suffix)


def without_extras(document, suffix):
    """As another program would save it."""
    return pond.load(re.sub(r"\beyJ[\w-]{20,}", "", dump_network(document, f"n{suffix}").content.decode()), suffix)


def random_dress(random):
    """Nothing overlaps: each group has a band of its own."""
    variables = [Variable(f"V{place}", ("a", "b")) for place in range(random.randint(5, 9))]
    nodes = [
        Node.unfilled([*random.sample(variables[:place], min(place, 2)), one]) for place, one in enumerate(variables)
    ]
    names, titles = [node.name for node in nodes], random.sample([*WORDS, "Title", "V1", "NOTE1"], random.randint(0, 3))
    homes = {name: random.choice([None, *titles]) for name in names} | dict(zip(names, titles, strict=False))
    homes[names[-1]] = homes[names[-2]]  # or it might be so sparse that reading shrinks it
    bands = {home: 900 * band for band, home in enumerate([None, *titles])}

    def some():
        return tuple(random.sample(names, random.randint(0, 3)))

    def colour():
        return random.choice(["", "#e5f6f7", "#2f9e6e", f"#{random.getrandbits(24):06x}"])

    def text():
        return random.choice(" \n").join(random.sample(WORDS, 6))

    groups = [
        Group(title, tuple(name for name in names if homes[name] == title), within, colour(), text())
        for place, title in enumerate(titles)
        for within in [random.choice([None, *titles[place - 1 : place]])]
    ]
    notes = [
        Note(f"k{place}", text(), (-500 * place, bands[home]), random.randint(80, 400), home)
        for place, home in enumerate(random.choices(list(bands), k=random.randint(0, 3)), 1)
    ]
    arcs = [(parent, node.name) for node in nodes for parent in node.parents]
    diagram = Diagram(
        {name: (320 * place, bands[homes[name]] + random.randint(-99, 99)) for place, name in enumerate(names)},
        tuple(ColourSet(name, colour(), some()) for name in random.sample([*WORDS, "Title"], random.randint(0, 4))),
        tuple(groups),
        tuple(notes),
        tuple(Bend(*arc, ((0.5, random.uniform(-1, 1)),)) for arc in random.sample(arcs, 2)),
        some(),
    )
    document = Document(nodes, diagram=diagram, targets=some())
    for title in reversed(titles):
        document = with_group_open(document, title, random.random() < 0.5)
    return document


def with_dress(document, **parts):
    return replace(document, diagram=structs.replace(document.diagram, **parts))
