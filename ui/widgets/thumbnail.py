"""A small picture of a network's shape. It holds no text, so nothing of the user's can turn into markup."""

from urllib.parse import quote

from engine import Document
from engine.model.geometry import node_size


def thumbnail(document: Document, height: int = 84) -> str:
    """An HTML image of the nodes that have a position."""
    centres = document.diagram.positions
    if not centres:
        return ""
    xs, ys = zip(*centres.values(), strict=True)
    lines = "".join(
        "M{} {}L{} {}".format(*centres[parent], *centres[child])
        for parent, child in document.network.arcs
        if parent in centres and child in centres
    )
    boxes = []
    for name, (x, y) in centres.items():
        width, depth = node_size(document.network.variable(name))
        boxes.append(f'<rect x="{x - width / 2}" y="{y - depth / 2}" width="{width}" height="{depth}" rx="24"/>')
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{min(xs) - 140} {min(ys) - 70} '
        f'{max(xs) - min(xs) + 280} {max(ys) - min(ys) + 140}">'
        f'<path d="{lines}" stroke="#8a94a3" vector-effect="non-scaling-stroke"/>'
        f'<g fill="#8db0f5">{"".join(boxes)}</g></svg>'
    )
    return f'<img alt="" style="width:100%;height:{height}px" src="data:image/svg+xml,{quote(picture)}">'
