"""The editor. Its toolbar, canvas and inspector share one component, so that all their gestures keep their order."""

from ui.editor import bridge

bridge.editor()
