"""Whether the tab is presenting, and the user's own findings while a presentation's steps stand in for them."""

from collections.abc import Mapping

from msgspec import Struct

from engine.core.findings import Finding
from engine.editing.scenario_edits import SetEvidence
from engine.model.scenarios import Scenario
from session.settings import Settings, decoded, encoded
from session.work import Work

_KEY = "presenting.own"  # a setting, so that it outlasts a reload and a crash. static/present/mode.js looks for it


class _Own(Struct, frozen=True):
    likeness: str = ""  # of the document that they belong to
    evidence: Scenario = Scenario()
    overridden: Mapping[str, Finding] = {}


class Presenting:
    def __init__(self, work: Work, settings: Settings) -> None:
        self.height = 0  # of the screen in pixels, or 0 while the tab is not presenting
        self._work, self._settings = work, settings

    def put_findings_aside(self) -> None:
        """Call this before going to a step."""
        document, likeness = self._work.document, self._work.likeness()
        if self.height and decoded(self._settings.values.get(_KEY), _Own, _Own()).likeness != likeness:
            standing = Scenario(dict(document.findings), dict(document.interventions))
            self._settings.values[_KEY] = encoded(_Own(likeness, standing, dict(document.overridden)))

    def resize(self, height: int) -> None:
        """A height of 0 ends the presentation."""
        self.height = height
        if not height:
            own = decoded(self._settings.values.pop(_KEY, None), _Own, _Own())
            if own.likeness == self._work.likeness():
                self._work.dispatch(SetEvidence(own.evidence, own.overridden))
