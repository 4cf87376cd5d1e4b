"""What the values that the browser is sent have in common."""

from msgspec import Struct


class Value(Struct, frozen=True, rename="camel"):
    """Its fields are spelt as JavaScript spells them: `node_count` travels as `nodeCount`."""
