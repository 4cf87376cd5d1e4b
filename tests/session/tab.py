"""A stand-in for the browser. It speaks plain JSON, and checks every reply against the protocol."""

import json
from collections import defaultdict

import msgspec

from session.editor.view import publish_editor
from session.protocol.mail import Reply
from session.sync.channel import Channel
from session.workspace import Workspace


class Tab:
    def __init__(self):
        self.workspace = Workspace()
        self.channel = Channel(self.workspace)
        self.sections, self.values = defaultdict(dict), {}
        self.effects = []  # of the last reply
        self._seen = self._last_number = 0
        self._session = self._reply()["session"]

    @property
    def document(self):
        return self.workspace.work.document

    def mail(self, *commands, stored=None):
        """`commands` are (number, body). Gives the reply."""
        numbered = [{"number": number, "body": body} for number, body in commands]
        mail = {"session": self._session, "seen": self._seen, "commands": numbered, "stored": stored}
        self.channel.receive(json.dumps(mail))
        return self._reply()

    def send(self, tag, **fields):
        """One command, which must not be refused. Gives its effects, by kind."""
        self._last_number += 1
        self.mail((self._last_number, {"type": tag, **fields}))
        assert not [effect for effect in self.effects if effect.get("isError")], self.effects
        return {effect["kind"]: effect for effect in self.effects}

    def autosaved(self):
        return "".join(self.sections["pieces"][key] for key in self.values["pieceOrder"])

    def stored(self):
        """What the browser would hand to a new session."""
        history = {key: text for key, text in self.sections["history"].items() if text is not None}
        return {"work": self.values["summary"]["id"], "text": self.autosaved(), "history": history}

    def _reply(self):
        if self.channel.is_restored:
            publish_editor(self.channel.mirror, self.workspace.work.document, self.workspace.focus)
        text = self.channel.reply()
        msgspec.json.decode(text, type=Reply)
        reply = json.loads(text)
        if reply["kind"] == "update":
            for name, changes in reply["sections"].items():
                self.sections[name].update(changes)
            self.values.update(reply["values"])
            self.effects, self._seen = [effect for _, effect in reply["effects"]], reply["revision"]
        return reply
