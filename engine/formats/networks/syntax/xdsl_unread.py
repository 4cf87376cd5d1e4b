"""What an author can put in a GeNIe file that has no place here. Defaults and window settings go unmentioned."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from engine.core.phrases import counted, listed
from engine.formats.networks.parsed import ParsedNetwork
from engine.model.losses import Loss, Lost

_DIAGNOSIS = {
    "nodes/*[@diagtype='observation']": "which nodes are observations",
    "nodes/*[@ranked='true']": "which nodes are ranked",
    "nodes/*[@mandatory='true']": "which nodes are mandatory",
    "nodes/*/state[@fault='true']": "which states are faults",
    "nodes/*/state[@default='true']": "which states are defaults",
}
_OF_APPEARANCE = {
    "question": "diagnostic questions",
    "state/fix": "repair notes",
    ".//link": "links to documents",
    "defcomment": "comments on the table",
}
_USUAL = frozenset({"name", "interior", "outline", "font", "position", "comment", "barchart"})


def name_unread(root: Element, network: ParsedNetwork) -> None:
    nodes = {node.identifier: node for node in network.nodes}
    for identifier, things in dict.fromkeys(_of_nodes(root)):
        if identifier in nodes:
            nodes[identifier].unread.append(things)
    network.losses += _of_network(root)


def _of_nodes(root: Element) -> Iterator[tuple[str | None, str]]:
    for node in root.iterfind("extensions/genie//node"):
        if not _USUAL.issuperset([inner.tag for inner in node]):
            found = (things for path, things in _OF_APPEARANCE.items() if node.find(path) is not None)
            yield from ((node.get("id"), things) for things in found)
    yield from ((node.get("id"), "user properties") for node in root.iterfind("nodes/*") if _has_properties(node))
    yield from ((node.get("id"), "observation costs") for node in root.iterfind("observationcost/node"))
    yield from ((arc.get("child"), "comments on the arcs") for arc in root.iterfind("extensions/genie//arccomment"))


def _of_network(root: Element) -> Iterator[Loss]:
    if settings := [words for path, words in _DIAGNOSIS.items() if root.find(path) is not None]:
        yield Loss(Lost.DIAGNOSIS, detail=listed(settings))
    if saved := root.findall("cases/case"):
        yield Loss(Lost.CASE_MANAGER, detail=counted(len(saved), "set"))
    if any(map(_has_properties, root.iterfind("properties"))):
        yield Loss(Lost.NETWORK_NOT_READ, detail="user properties")
    if any(root.find(f"extensions/genie{path}/link") is not None for path in ("", "//submodel")):
        yield Loss(Lost.NETWORK_NOT_READ, detail="links to documents")
    if styles := [f"{tag}s" for tag in ("font", "outline") if _is_styled(root, tag)]:
        yield Loss(Lost.UNDRAWN, detail=f"its author’s {listed(styles)}")


def _has_properties(element: Element) -> bool:
    return any(one.get("id") != "beliefboard" and (one.text or "").strip() for one in element.findall("property"))


def _is_styled(root: Element, tag: str) -> bool:
    """Each version of GeNIe has its own defaults, so only a difference between like things shows an author's hand."""
    for kind in ("node", "submodel", "textbox"):
        styles = [{**one.attrib, "@line": ""} for one in root.iterfind(f"extensions/genie//{kind}/{tag}")]
        if any(style != styles[0] for style in styles):
            return True
    return False
