"""What the values that the browser is sent have in common, and likewise its requests."""

from msgspec import Struct


class Value(Struct, frozen=True, rename="camel"):
    """Its fields are spelt as JavaScript spells them: `node_count` travels as `nodeCount`."""


class BaseRequest(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    pass
