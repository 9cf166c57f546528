"""The game's name, in large letters."""

from clueless_client.tui.widgets.text import TextLabel

_LETTERS = """\
┏━╸╻  ╻ ╻┏━╸    ╻  ┏━╸┏━┓┏━┓
┃  ┃  ┃ ┃┣╸  ╺━╸┃  ┣╸ ┗━┓┗━┓
┗━╸┗━╸┗━┛┗━╸    ┗━╸┗━╸┗━┛┗━┛"""


class Logo(TextLabel):
    DEFAULT_CSS = "Logo { color: $primary; text-align: center; }"

    def __init__(self) -> None:
        super().__init__(_LETTERS)
