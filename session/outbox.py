"""Things for the browser to do, which wait here for the next reply."""

from collections.abc import Sequence

from engine.model.losses import Loss, worded
from session.protocol.commands import Undo
from session.protocol.effects import Effect, Message, Select


class Outbox:
    def __init__(self) -> None:
        self._effects: list[Effect] = []

    def send(self, effect: Effect) -> None:
        self._effects.append(effect)

    def tell(self, text: str = "", losses: Sequence[Loss] = (), undo: Undo | None = None) -> None:
        """Every loss reaches the user through here. Nothing is shown if there is nothing to say."""
        if losses:
            self.send(Message(text, losses=worded(losses), undo=undo))
        elif text:
            self.send(Message(text, undo=undo))

    def select(self, *names: str, cell: tuple[int, str] | None = None) -> None:
        """Have the editor select these nodes, and bring them into view."""
        self.send(Select(names, cell))

    def take(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects
