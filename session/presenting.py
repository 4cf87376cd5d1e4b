"""Whether the tab is presenting, and the findings that a presentation's steps show in place of the user's own."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct

from engine import UserError
from engine.core.findings import Finding
from engine.editing.edit import Edit
from engine.editing.finding_edits import EvidenceEdit
from engine.editing.group_edits import CollapseGroups, SetCollapsed
from engine.editing.history import History
from engine.editing.scenario_edits import SetEvidence
from engine.editing.step_edits import GoToStep
from engine.model.collapsing import collapsed_states
from engine.model.scenarios import Scenario
from session.history.journal import Way
from session.outbox import Outbox
from session.settings import Settings, decoded, encoded
from session.work import Work

_KEY = "presenting.shown"  # a setting, so that it outlasts a reload and a crash. static/sync/autosave.js knows it too


class _Shown(Struct, frozen=True):
    likeness: str = ""  # of the document that they belong to
    evidence: Scenario = Scenario()
    overridden: Mapping[str, Finding] = {}
    collapsed: Mapping[str, bool] = {}


class Presenting:
    def __init__(self, work: Work, settings: Settings, outbox: Outbox) -> None:
        self.height = 0  # of the screen in pixels, or 0 while the tab is not presenting
        self._clicks = History(work.document)  # since the step was reached
        self._work, self._settings, self._outbox = work, settings, outbox

    @property
    def is_on(self) -> bool:
        return self.height > 0 or self._work.is_showing

    def takes(self, edit: Edit) -> bool:
        """From the first step on, findings, and which groups are open, belong to the presentation."""
        if self._work.is_showing:
            return isinstance(edit, EvidenceEdit | CollapseGroups)
        return self.height > 0 and isinstance(edit, GoToStep)

    def show(self, edit: Edit) -> None:
        self._work.show(edit)
        document = self._work.document
        self._clicks = History(document) if isinstance(edit, GoToStep) else self._clicks.after(document)
        self._keep()

    def go(self, way: Way) -> None:
        """Undo or redo a finding. No other change is touched, since it would pass unseen."""
        if self._work.is_showing:
            self._clicks = self._clicks.undone() if way == "undo" else self._clicks.redone()
            self._work.show(SetEvidence(self._clicks.present.standing, self._clicks.present.overridden))
            self._keep()
        elif self._work.only_changes_findings(way):
            self._work.go(way)
        elif step := self._work.next_step(way):
            raise UserError(f"Leave Present to {way} this: {step}.")

    def _keep(self) -> None:
        document = self._work.document
        standing = Scenario(dict(document.findings), dict(document.interventions))
        shown = _Shown(self._work.likeness(), standing, dict(document.overridden), collapsed_states(document))
        self._settings.values[_KEY] = encoded(shown)

    def resume(self) -> None:
        """Show again what an earlier session showed."""
        shown = decoded(self._settings.values.get(_KEY), _Shown, _Shown())
        if shown.likeness == self._work.likeness():
            with suppress(UserError):
                self._work.show(SetEvidence(shown.evidence, shown.overridden))
                self._work.show(SetCollapsed(shown.collapsed))
            self._clicks = History(self._work.document)

    def resize(self, height: int) -> None:
        """A height of 0 ends the presentation."""
        self.height = height
        if height:
            return
        self._settings.values.pop(_KEY, None)
        shown = self._work.document
        self._work.stop_showing()
        if self._work.document.standing != shown.standing and self._work.document.standing.nodes:
            self._outbox.tell("Your own findings are back.")
