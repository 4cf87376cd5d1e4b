"""Things for the browser to do, which wait here for the next reply."""

from session.protocol.effects import Effect, Message, Select


class Outbox:
    def __init__(self) -> None:
        self._effects: list[Effect] = []

    def send(self, effect: Effect) -> None:
        self._effects.append(effect)

    def tell(self, text: str) -> None:
        """Nothing is shown for an empty text."""
        if text:
            self.send(Message(text))

    def select(self, *names: str) -> None:
        """Have the editor select these nodes, and bring them into view."""
        self.send(Select(names))

    def take(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects
