"""The server's end of the channel. session/protocol defines what passes through it."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import msgspec

import engine
from engine.editing.edit import Ambiguous
from engine.editing.finding_edits import RefusedFinding
from session import launch
from session.protocol.commands import Command, EditCommand, MakeLink, OpenLink, Present
from session.protocol.effects import Message
from session.protocol.mail import Greeting, Mail, Numbered, Stored, Undoing, Update
from session.sync.commands import carry_out
from session.sync.mirror import Mirror
from session.workspace import UNEXPECTED, Workspace

_MAIL = msgspec.json.Decoder(Mail[msgspec.Raw])
_COMMAND: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)
_MOST_ZEROS = 3


class Channel:
    def __init__(self, workspace: Workspace) -> None:
        self.mirror = Mirror()
        self.is_restored = False  # whether the browser has said what it has stored
        self.has_changed_page = False  # whether mail has changed what the page around the component should show
        self._workspace = workspace
        self._session = secrets.token_hex(8)
        self._acknowledged = 0

    def receive(self, text: str) -> None:
        """Carry out, in order, each command that is new. Mail may be lost or repeated."""
        mail = _MAIL.decode(text)
        if mail.session != self._session:
            return
        self.mirror.seen = max(self.mirror.seen, mail.seen)
        if self.is_restored:
            self._carry_out(mail.commands)
        elif mail.stored is not None:
            self.restore(mail.stored, mail.commands)

    def reply(self) -> bytes:
        if not self.is_restored:
            return msgspec.json.encode(Greeting(self._session))
        work, mirror = self._workspace.work, self.mirror
        mirror.pieces.publish(work.journal.texts, str)
        mirror.history.publish(work.journal.steps, str)
        mirror.settings.publish(self._workspace.settings.values, str)
        mirror.publish(
            {
                "summary": work.summary(),
                "likeness": work.likeness(),
                "sketch": work.sketcher.sketch(work.document),
                "pieceOrder": tuple(work.journal.texts),
                "undoing": Undoing(work.next_step("undo"), work.next_step("redo")),
            }
        )
        for effect in self._workspace.outbox.take():
            mirror.announce(effect)
        update = Update(
            session=self._session,
            launch=launch.ID,
            acknowledged=self._acknowledged,
            revision=mirror.revision,
            sections=mirror.unseen_sections(),
            values=mirror.unseen_values(),
            effects=mirror.unseen_effects(),
        )
        return msgspec.json.encode(update)

    def restore(self, stored: Stored, unsaved: list[Numbered[msgspec.Raw]]) -> None:
        """Start from what the browser has stored, and repeat the commands whose results it had not."""
        work, is_intact = self._workspace.work, stored.text is None
        self._workspace.settings.values = stored.kept
        if stored.text is not None:
            with self._errors_as_messages("The network that this browser kept could not be opened, and is untouched. "):
                work.open_stored(stored.text, stored.work, stored.history)
                is_intact = True
        if is_intact:
            self._workspace.presenting.resume()
            self._carry_out(unsaved)
        self._acknowledged = max((command.number for command in unsaved), default=0)
        if launch.FILE and launch.ID not in stored.launches and not stored.is_open:
            with self._errors_as_messages():
                work.open(engine.read_network(launch.FILE))
        work.is_users_own = self.is_restored = self.has_changed_page = True

    def _carry_out(self, commands: list[Numbered[msgspec.Raw]]) -> None:
        for numbered in commands:
            if numbered.number > self._acknowledged:
                self._acknowledged = numbered.number  # a refused command is acknowledged too
                with self._errors_as_messages(number=numbered.number):
                    command = _COMMAND.decode(numbered.body)
                    carry_out(command, self._workspace)
                    self.has_changed_page |= isinstance(command, MakeLink | OpenLink | Present)

    @contextmanager
    def _errors_as_messages(self, preface: str = "", number: int | None = None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._workspace.outbox.send(msgspec.structs.replace(_message(error, preface), refused=number))


def _message(error: Exception, preface: str) -> Message:
    match error:
        case Ambiguous():  # its choices are forms of the edit that the browser sent
            choices = tuple((label, cast(EditCommand, edit)) for label, edit in error.choices.items())
            return Message(str(error), choices=choices)
        case RefusedFinding():
            zeros = tuple(error.zeros)
            return Message(str(error), is_error=True, zeros=zeros[:_MOST_ZEROS], zero_count=len(zeros))
        case engine.UserError():
            return Message(f"{preface}{error}", is_error=True)
    logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    return Message(UNEXPECTED, is_error=True)
