"""The free-text properties of BIF and XMLBIF, as far as programs agree on them."""

import re
from collections.abc import Iterable

from engine.core.phrases import quoted
from engine.formats.networks.parsed import ParsedNetwork, ParsedNode, point_in
from engine.model.losses import Lost

_PROPERTY = re.compile(r"\s*+(\w++)\s*+=?(.*)", re.DOTALL)


def describe(subject: ParsedNode | ParsedNetwork, texts: Iterable[str]) -> None:
    """A node's states must be known by now."""
    found = {match[1].lower(): match[2].strip() for match in map(_PROPERTY.match, texts) if match}
    if not found:
        return
    subject.extras = found.get("beliefboard", "")
    subject.title = found.get("label", subject.title)
    description = next((found[key] for key in ("description", "detailed", "comment", "short") if found.get(key)), "")
    subject.description = "" if description == subject.identifier else description
    if isinstance(subject, ParsedNode):
        subject.position = point_in(found.get("position", ""))
        if found.get("observed") in subject.states:
            subject.finding = subject.states.index(found["observed"])
        elif found.get("observed"):
            subject.slips.append((Lost.UNFIT_FINDING, f" {quoted(found['observed'])}"))


def properties_of(subject: ParsedNode | ParsedNetwork, quote: str = "") -> list[str]:
    position = subject.position if isinstance(subject, ParsedNode) else None
    texts = [f"position = ({position[0]:.0f}, {position[1]:.0f})"] if position else []
    return [*texts, f"beliefboard = {quote}{subject.extras}{quote}"] if subject.extras else texts
