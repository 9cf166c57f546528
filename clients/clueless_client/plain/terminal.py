"""Reads and prints lines. Nothing here moves the cursor, and only a QR code uses colour."""

import asyncio
import contextlib
import shutil
import sys
import textwrap
import threading
from collections import deque

from clueless_client.presenter.text import clean, clean_lines

_MAX_LINE_BYTES = 16_384
_TYPED_AHEAD = 256


class Terminal:
    def __init__(self) -> None:
        self.interactive = bool(sys.stdin) and sys.stdin.isatty()
        self._on_screen = sys.stdout.isatty()
        self._lines: deque[str] = deque()
        self._ended = False
        self._arrived = asyncio.Event()
        self._room = threading.Semaphore(_TYPED_AHEAD)
        self._reader: threading.Thread | None = None
        self._prompt = ""

    @property
    def width(self) -> int:
        return max(20, shutil.get_terminal_size().columns - 1)

    def say(self, text: str = "") -> None:
        """Prints prose, wrapped between words if it is going to a screen."""
        lines = clean_lines(text).split("\n")
        if self._on_screen:
            lines = [self._wrap(line) for line in lines]
        self._print("\n".join(lines))

    def draw(self, picture: str) -> None:
        self._print(clean_lines(picture))

    def draw_qr_code(self, link: str, *, lines_after: int) -> None:
        """Draws the code if this screen can show all of it, with the lines that will follow."""
        from rich.console import Console

        from clueless_client.presenter.qr_code import qr_code

        console = Console()
        has_blocks = "▄".encode(console.encoding, errors="ignore")
        if self._on_screen and console.color_system and not console.no_color and has_blocks:
            size = shutil.get_terminal_size()
            if code := qr_code(link, size.columns - 1, size.lines - lines_after):
                if self._prompt:
                    self._print("")
                console.print(code)

    def ring(self) -> None:
        if self.interactive and self._on_screen:
            print("\a", end="", flush=True)

    def prompt(self, text: str = "> ") -> None:
        """Shows that an answer is wanted, until something else is printed."""
        if self._prompt != text and self.interactive:
            print(text, end="", flush=True)
            self._prompt = text

    @property
    def exhausted(self) -> bool:
        return self._ended and not self._lines

    def peek(self) -> str | None:
        self._start_reading()
        return self._lines[0] if self._lines else None

    def take(self) -> str:
        line = self._lines.popleft()
        self._room.release()
        self._prompt = ""
        if not self.interactive:
            # No terminal has echoed piped input, and a transcript should show it.
            print(f"> {clean(line)}", flush=True)
        return line

    async def more(self) -> None:
        """Waits until another line, or the end of the input, comes."""
        self._start_reading()
        self._arrived.clear()
        await self._arrived.wait()

    async def ask(self, prompt: str = "> ") -> str | None:
        """Returns the next line, or None at the end of the input."""
        self.prompt(prompt)
        while self.peek() is None:
            if self.exhausted:
                return None
            await self.more()
        return self.take()

    def _wrap(self, line: str) -> str:
        indent = " " * (len(line) - len(line.lstrip()))
        return textwrap.fill(
            line,
            self.width,
            subsequent_indent=indent + "   " * bool(indent),
            break_on_hyphens=False,
        )

    def _print(self, text: str) -> None:
        print(f"\n{text}" if self._prompt else text, flush=True)
        self._prompt = ""

    def _start_reading(self) -> None:
        if self._reader is None:
            loop = asyncio.get_running_loop()
            self._reader = threading.Thread(target=self._read, args=(loop,), daemon=True)
            self._reader.start()

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        # This avoids sys.stdin, because a blocked thread would still hold its lock at exit.
        def deliver(raw: bytes | None) -> None:
            self._room.acquire()
            loop.call_soon_threadsafe(self._receive, raw)

        with contextlib.suppress(RuntimeError):  # the event loop has ended
            rest = b""
            # Unlike os.read, `open` reads a Windows console's characters, and not its code page.
            with contextlib.suppress(OSError), open(0, "rb", buffering=0, closefd=False) as typed:
                while sys.stdin and (chunk := typed.read(4096)):
                    *whole, rest = (rest[:_MAX_LINE_BYTES] + chunk).split(b"\n")
                    for raw in whole:
                        deliver(raw)
            if rest:
                deliver(rest)
            deliver(None)

    def _receive(self, raw: bytes | None) -> None:
        if raw is None:
            self._ended = True
        else:
            encoding = sys.stdin.encoding if self.interactive else "utf-8-sig"
            self._lines.append(raw.decode(encoding, errors="replace").strip())
        self._arrived.set()
