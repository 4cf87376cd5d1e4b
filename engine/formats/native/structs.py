"""The one saved form of a document. The file, autosave, links, the clipboard and exports' extras all hold these.

docs/reference/saved-file.md describes them. A change that an older file would not fit needs a migration.
"""

from collections.abc import Iterable
from typing import cast

from msgspec import Struct

from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.findings import Finding
from engine.core.network import check_size
from engine.core.phrases import quoted
from engine.model.compiling import Nodes, family_of
from engine.model.definitions import AnySavedDefinition
from engine.model.definitions.changes import Family
from engine.model.definitions.definition import Definition
from engine.model.diagram import Diagram
from engine.model.document import Document
from engine.model.domains import Domain
from engine.model.node import Node
from engine.model.provenance import Provenance
from engine.model.scenarios import Scenario, Step

FORMAT = "beliefboard"
VERSION = 2


class _Saved(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class SavedNode(_Saved, frozen=True, kw_only=True):
    name: str
    identifier: str = ""
    description: str = ""
    source_note: str = ""
    domain: Domain
    parents: tuple[str, ...] = ()
    definition: AnySavedDefinition
    locked: bool = False

    @classmethod
    def of(cls, node: Node) -> "SavedNode":
        return cls(
            name=node.name,
            identifier=node.identifier,
            description=node.description,
            source_note=node.source_note,
            domain=node.domain,
            parents=node.parents,
            definition=cast("AnySavedDefinition", node.definition.saved()),
            locked=node.is_locked,
        )

    def restored(self, family: Family, stated: Floats | None = None) -> Node:
        try:
            definition = self.definition.restored(family, stated)
        except ValueError:
            raise UserError(
                f"The numbers of {quoted(self.name)} do not fit its states and parents. "
                "Open an earlier copy, or repair it in a text editor."
            ) from None
        return self.around(definition)

    def around(self, definition: Definition) -> Node:
        """The node with this definition in place of its own."""
        return Node(
            self.name,
            self.domain,
            self.parents,
            definition,
            identifier=self.identifier,
            description=self.description,
            source_note=self.source_note,
            is_locked=self.locked,
        )


class SavedDocument(_Saved, frozen=True, kw_only=True):
    format: str
    version: int
    title: str = ""
    description: str = ""
    findings: dict[str, Finding] = {}
    interventions: dict[str, str] = {}
    overridden: dict[str, Finding] = {}
    scenarios: dict[str, Scenario] = {}
    steps: list[Step] = []
    targets: tuple[str, ...] = ()
    provenance: Provenance | None = None
    diagram: Diagram | None = None
    nodes: list[SavedNode] = []

    @classmethod
    def head_of(cls, document: Document) -> "SavedDocument":
        """Without the diagram and the nodes, which are large, and are written one by one."""
        return cls(
            format=FORMAT,
            version=VERSION,
            title=document.title,
            description=document.description,
            findings=dict(document.findings),
            interventions=dict(document.interventions),
            overridden=dict(document.overridden),
            scenarios=dict(document.scenarios),
            steps=list(document.steps),
            targets=document.targets,
            provenance=None if document.provenance == Provenance() else document.provenance,
        )

    def restored(self) -> Document:
        check_size(len(self.nodes))
        variables = {node.name: node.domain.variable(node.name, node.identifier) for node in self.nodes}
        return self.around([node.restored(family_of(node.name, node.parents, variables)) for node in self.nodes])

    def around(self, nodes: Nodes | Iterable[Node]) -> Document:
        """The document with these nodes in place of its own."""
        return Document(
            nodes,
            title=self.title,
            description=self.description,
            diagram=self.diagram or Diagram(),
            findings=self.findings,
            interventions=self.interventions,
            overridden=self.overridden,
            scenarios=self.scenarios,
            steps=self.steps,
            targets=self.targets,
            provenance=self.provenance or Provenance(),
        )
