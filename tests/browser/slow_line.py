"""A connection on which the server's replies come late, in order."""

_SCRIPT = """
window.slowLine = { waiting: [], isHeld: false, delays: [0], count: 0 };
slowLine.deliver = () => {
    const { waiting } = slowLine;
    while (!slowLine.isHeld && waiting[0]?.isDue) waiting.shift().deliver();
};
window.WebSocket = class extends WebSocket {
    constructor(...parts) {
        super(...parts);
        this.addEventListener("message", (event) => {
            if (!event.isTrusted) return;
            event.stopImmediatePropagation();
            const message = { deliver: () => this.dispatchEvent(new MessageEvent("message", { data: event.data })) };
            slowLine.waiting.push(message);
            const arrive = () => {
                message.isDue = true;
                slowLine.deliver();
            };
            setTimeout(arrive, slowLine.delays[slowLine.count++ % slowLine.delays.length]);
        });
    }
};
"""


class SlowLine:
    """Make this before the page is visited."""

    def __init__(self, page):
        self.page = page
        page.add_init_script(_SCRIPT)

    def delay(self, *milliseconds):
        """Each message takes the next of these, round and round."""
        self.page.evaluate("delays => { slowLine.delays = delays }", milliseconds)

    def hold(self):
        self.page.evaluate("slowLine.isHeld = true")

    def release(self):
        self.page.evaluate("slowLine.isHeld = false; slowLine.deliver()")
