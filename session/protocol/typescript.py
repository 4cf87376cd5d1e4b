"""Writes the protocol's types for the browser's code: python -m session.protocol.typescript"""

import json
from pathlib import Path
from typing import get_origin

from msgspec import inspect

from session.protocol.columns import ColumnCommand, ColumnMail, ColumnsView
from session.protocol.commands import Command, EditCommand
from session.protocol.effects import Effect
from session.protocol.mail import Mail, Reply

DECLARATIONS = Path(__file__).parents[2] / "static" / "protocol" / "types.d.ts"

_HEADING = "// Made from session/protocol by `python -m session.protocol.typescript`. Do not edit.\n"
_SCALARS: dict[type[inspect.Type], str] = {
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",  # in Base64
}
_Record = inspect.StructType | inspect.TypedDictType | inspect.DataclassType


def declarations() -> str:
    writer = _Writer()
    writer.name_union("EditCommand", EditCommand)
    writer.name_union("Command", Command)
    writer.spell(inspect.type_info(Mail[Command]))
    writer.name_union("ColumnCommand", ColumnCommand)
    writer.spell(inspect.type_info(ColumnMail))
    writer.is_for_browser = True
    writer.spell(inspect.type_info(ColumnsView))
    writer.name_union("Effect", Effect)
    writer.name_union("Reply", Reply)
    return "\n".join([_HEADING, *writer.blocks])


class _Writer:
    def __init__(self) -> None:
        self.blocks: list[str] = []
        self.is_for_browser = False  # the browser may leave out a field that has a default, but the server seldom does
        self._classes: dict[str, type] = {}
        self._unions: dict[frozenset[str], str] = {}

    def name_union(self, name: str, union: object) -> None:
        kind = inspect.type_info(union)
        assert isinstance(kind, inspect.UnionType)
        members = [self.spell(member) for member in kind.types]
        self._unions[frozenset(members)] = name
        self.blocks.append(f"export type {name} =" + "".join(f"\n  | {member}" for member in members) + ";\n")

    def spell(self, kind: inspect.Type) -> str:
        """The type in TypeScript. Any record in it is declared on the way."""
        match kind:
            case inspect.Metadata():
                return self.spell(kind.type)
            case inspect.LiteralType():
                return " | ".join(json.dumps(value) for value in kind.values)
            case inspect.UnionType():
                members = [self.spell(member) for member in kind.types]
                return self._unions.get(frozenset(members), " | ".join(members))
            case inspect.ListType() | inspect.VarTupleType():
                item = self.spell(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(self.spell, kind.item_types))}]"
            case inspect.DictType():
                return f"Record<{self.spell(kind.key_type)}, {self.spell(kind.value_type)}>"
            case inspect.StructType() | inspect.TypedDictType() | inspect.DataclassType():
                return self._declare(kind)
        if type(kind) not in _SCALARS:
            raise TypeError(f"The protocol cannot hold {kind}. Give the field a precise type.")
        return _SCALARS[type(kind)]

    def _declare(self, record: _Record) -> str:
        cls = get_origin(record.cls) or record.cls
        name: str = cls.__name__
        if name in self._classes:
            if self._classes[name] is not cls:
                raise TypeError(f"Two of the protocol's classes are called {name}. Rename one.")
            return name
        self._classes[name] = cls
        lines = []
        if isinstance(record, inspect.StructType) and record.tag is not None:
            lines.append(f"  {record.tag_field}: {json.dumps(record.tag)};\n")
        for field in record.fields:
            mark = "?" if not field.required and self._may_omit(record) else ""
            lines.append(f"  {field.encode_name}{mark}: {self.spell(field.type)};\n")
        self.blocks.append(f"export interface {name} {{\n{''.join(lines)}}}\n")
        return name

    def _may_omit(self, record: _Record) -> bool:
        if not self.is_for_browser or isinstance(record, inspect.TypedDictType):
            return True
        return isinstance(record, inspect.StructType) and record.cls.__struct_config__.omit_defaults


if __name__ == "__main__":
    DECLARATIONS.write_text(declarations(), encoding="utf-8", newline="\n")
