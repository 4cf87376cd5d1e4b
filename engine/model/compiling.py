"""From a document's nodes to the `Network` that questions are put to."""

from collections.abc import Iterable, Iterator, KeysView, Mapping, ValuesView
from functools import cached_property

from engine.core.arrays import digest_of
from engine.core.errors import UserError
from engine.core.factor import Factor
from engine.core.network import Network
from engine.core.phrases import quoted
from engine.core.variable import Variable
from engine.model.node import Node


class Nodes(Mapping[str, Node]):
    """Nodes by name, with their network. Documents that differ only in their findings or drawing share one."""

    def __init__(self, nodes: Iterable[Node], earlier: Network | None = None) -> None:
        """`earlier` is kept if no table has changed, with all that it has worked out about itself."""
        listed = list(nodes)
        variables = {node.name: node.variable for node in listed}
        if len(variables) < len(listed):
            names = [node.name for node in listed]
            repeated = next(name for place, name in enumerate(names) if name in names[:place])
            raise UserError(f"There is already a node called {quoted(repeated)}. Choose another name.")
        tables = tuple([_table(node, variables) for node in listed])
        self._by_name = dict(zip(variables, listed, strict=True))
        self.network = earlier if earlier is not None and earlier.factors == tables else Network(tables)

    @cached_property
    def digest(self) -> bytes:
        return digest_of(self.values())

    def __getitem__(self, name: str) -> Node:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def keys(self) -> KeysView[str]:
        return self._by_name.keys()

    def values(self) -> ValuesView[Node]:
        return self._by_name.values()


def family_of(name: str, parents: Iterable[str], variables: Mapping[str, Variable]) -> tuple[Variable, ...]:
    """The parents' variables, and then the node's own."""
    try:
        return (*map(variables.__getitem__, parents), variables[name])
    except KeyError as unknown:
        raise UserError(
            f"{quoted(name)} has the parent {quoted(unknown.args[0])}, which is not a node. Add it."
        ) from None


def _table(node: Node, variables: Mapping[str, Variable]) -> Factor:
    return node.definition.table(family_of(node.name, node.parents, variables))
