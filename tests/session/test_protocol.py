"""The protocol's types, and the spelling that stored commands rely on."""

from typing import Any, get_args

import msgspec
import pytest

from session.protocol import typescript
from session.protocol.base import Value
from session.protocol.commands import Command

RELEASED = {  # each command of version 1, with its fields; those with a * were always sent
    "AddArc": "parent* child*",
    "AddHiddenNode": "children* state_count name replaces_arcs",
    "AddNode": "name* position states avoid_others",
    "AddState": "node* state",
    "Arrange": "work* positions*",
    "ChooseState": "node* state* given",
    "Copy": "nodes*",
    "Delete": "nodes arcs",
    "DescribeNetwork": "title description",
    "DescribeNode": "node* description*",
    "DescribeStep": "number* caption guess_first",
    "Download": "suffix",
    "GoToStep": "number*",
    "Inspect": "node* unit* page* state cell",
    "LockTables": "nodes* is_locked",
    "MakeLink": "is_lesson*",
    "MakeNoisy": "node* absent",
    "MakePlain": "node*",
    "MoveNodes": "positions*",
    "MoveState": "node* state* steps*",
    "MoveStep": "number* to*",
    "New": "",
    "ObserveNumber": "node* text*",
    "OpenFile": "name* content*",
    "OpenLink": "fragment*",
    "OpenStored": "work* text*",
    "Paste": "",
    "PasteBlock": "node* given* state* text* unit chosen",
    "Present": "height*",
    "QuickFill": "node* how*",
    "RecordStep": "node view number",
    "Redo": "",
    "RemoveState": "node* state*",
    "RenameNode": "node* name*",
    "RenameState": "node* state* name*",
    "Retract": "nodes",
    "ReverseArc": "parent* child*",
    "SetCell": "node* given* state* text* unit",
    "SetLikelihood": "node* texts*",
    "SetNoisyCell": "node* cause* state* text* unit",
    "SettleDrafts": "node* how* given",
    "ShowRow": "node* given*",
    "ShowWorking": "node state",
    "ToggleIntervention": "node* state*",
    "ToggleRuledOut": "node* state*",
    "ToggleState": "node* state*",
    "Undo": "",
}
COMMANDS = {command.__struct_config__.tag: command for command in get_args(Command)}


@pytest.mark.parametrize(("tag", "released"), RELEASED.items())
def test_a_command_that_a_browser_stored_is_still_understood(tag, released):
    command = COMMANDS[tag]
    fields = msgspec.structs.fields(command)
    assert command.__struct_config__.tag_field == "type"
    assert {field.encode_name for field in fields} >= set(released.replace("*", "").split())
    assert {f"{field.encode_name}*" for field in fields if field.required} <= set(released.split())


def test_the_browsers_types_are_up_to_date():
    committed = typescript.DECLARATIONS.read_text(encoding="utf-8")
    assert committed == typescript.declarations(), "Run: python -m session.protocol.typescript"


def test_a_field_of_no_particular_type_is_refused(monkeypatch):
    class Loose(Value, frozen=True, tag="loose", tag_field="kind"):
        extras: dict[str, Any]

    monkeypatch.setattr(typescript, "Effect", typescript.Effect | Loose)
    with pytest.raises(TypeError, match="precise type"):
        typescript.declarations()
