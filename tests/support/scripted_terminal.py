"""Gives the plain front end its lines within the test's own process."""

from clueless_client.plain.terminal import Terminal


class ScriptedTerminal(Terminal):
    """A terminal whose input is these lines, and which ends only if `then_end` is set."""

    def __init__(self, *lines, then_end=True):
        super().__init__()
        self.interactive = True
        for line in lines:
            self._receive(line.encode())
        if then_end:
            self._receive(None)

    def _start_reading(self):
        pass
