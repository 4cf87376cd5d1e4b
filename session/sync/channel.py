"""The server's end of the link. docs/architecture.md describes the protocol."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

import engine
from engine.editing.edit import Ambiguous
from engine.editing.finding_edits import RefusedFinding
from engine.formats.native import saved_file
from session import launch
from session.sync.commands import carry_out
from session.sync.mirror import Mirror
from session.workspace import UNEXPECTED, Workspace


class _Numbered(msgspec.Struct):
    number: int
    body: msgspec.Raw


class _Stored(msgspec.Struct, rename="camel"):
    """What the browser has, which it sends to each new session."""

    work: str | None = None
    text: str | None = None
    kept: dict[str, str] = {}
    launches: list[str | None] = []  # those whose file it has opened, or that this tab has worked through
    is_open: bool = False  # whether the tab was at work while the server started


class _Mail(msgspec.Struct):
    session: str
    seen: int
    commands: list[_Numbered]  # all that are not yet acknowledged
    stored: _Stored | None = None


class Channel:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.mirror = workspace, Mirror()
        self._session = secrets.token_hex(8)
        self._acknowledged = 0

    def receive(self, text: str) -> None:
        """Carry out, in order, each command that is new. Mail may be lost or repeated."""
        mail = msgspec.json.decode(text, type=_Mail)
        if mail.session != self._session:
            return
        self.mirror.seen = max(self.mirror.seen, mail.seen)
        commands = mail.commands
        if not self.workspace.is_restored:
            if mail.stored is None:
                return
            self._restore(mail.stored, commands)
        self._carry_out(commands)

    def reply(self) -> bytes:
        workspace, mirror = self.workspace, self.mirror
        if not workspace.is_restored:
            return msgspec.json.encode({"session": self._session, "isRestored": False})
        document = workspace.document
        mirror.publish("files", document.nodes, lambda node: saved_file.Piece("", node).text())
        mirror.publish("kept", workspace.kept)
        head = (
            "".join(piece.text() for key, piece in saved_file.pieces(document).items() if key in ("head", "diagram"))
            + "}"
        )
        mirror.publish("work", {"summary": workspace.summary(), "head": head, "order": document.network.names})
        while workspace.effects:
            mirror.announce(workspace.effects.pop(0))
        return msgspec.json.encode(
            {
                "session": self._session,
                "isRestored": True,
                "launch": launch.ID,
                "acknowledged": self._acknowledged,
                "revision": mirror.revision,
                "patch": mirror.patch(),
            }
        )

    def _carry_out(self, commands: list[_Numbered]) -> None:
        for command in commands:
            if command.number > self._acknowledged:
                self._acknowledged = command.number  # a refused command is acknowledged too
                with self._errors_as_messages():
                    carry_out(self.workspace, command.body)

    def _restore(self, stored: _Stored, unsaved: list[_Numbered]) -> None:
        workspace, is_intact = self.workspace, stored.text is None
        workspace.kept = stored.kept
        if stored.text is not None:
            with self._errors_as_messages("The network that this browser kept could not be opened, and is untouched. "):
                workspace.open(saved_file.read(stored.text), stored.work)
                is_intact = True
        if is_intact:
            self._carry_out(unsaved)
        self._acknowledged = max((command.number for command in unsaved), default=0)
        workspace.is_restored = stored.text is not None and is_intact  # so that only real work is shelved below
        if launch.FILE and launch.ID not in stored.launches and not stored.is_open:
            with self._errors_as_messages():
                workspace.open(engine.read_network(launch.FILE))
        workspace.is_restored = workspace.needs_rerun = True

    @contextmanager
    def _errors_as_messages(self, preface: str = "") -> Iterator[None]:
        try:
            yield
        except Ambiguous as question:
            self.workspace.tell(str(question), choices=question.choices)
        except RefusedFinding as refusal:
            self.workspace.tell(str(refusal), is_error=True, zeros=refusal.zeros[:3], zeroCount=len(refusal.zeros))
        except engine.UserError as error:
            self.workspace.tell(f"{preface}{error}", is_error=True)
        except Exception:
            logging.getLogger(__name__).exception("Unexpected error")
            self.workspace.tell(UNEXPECTED, is_error=True)
