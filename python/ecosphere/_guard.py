"""Runs a user's code: counts its lines, passes on what it prints, and says where it went wrong.

This catches mistakes. It is no sandbox.
"""

import _thread
import faulthandler
import io
import json
import linecache
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any, NoReturn

# Characters, in one call of the user's function.
MOST_PRINTED = 100_000
# Bytes.
MOST_MEMORY = 4 << 30

Tracer = Callable[[FrameType, str, Any], Any]


class Guard:
    """Takes over the process's input and output, so that only the game's messages go through them."""

    def __init__(self, file: str, source: str) -> None:
        self.file = file
        self.printed = 0
        self.last_line: int | None = None
        """The line of the user's file at which a function last returned."""
        self._from_game = os.fdopen(os.dup(0), "rb")
        self._to_game = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr = Printer(self)
        # So that a traceback can quote a file that is on no disk.
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        _watch_the_process()

    def send(self, message: dict[str, Any]) -> None:
        try:
            self._to_game.write(json.dumps(message, allow_nan=False, default=float).encode() + b"\n")
            self._to_game.flush()
        except BrokenPipeError:
            _end()

    def receive(self) -> Any:
        """The process ends when the game has no more to say."""
        return json.loads(self._from_game.readline() or _end())

    def call(self, function: Callable[[], Any], most_lines: int) -> tuple[Any, int]:
        """Returns the function's result, and the lines of Python that it ran."""
        lines = 0
        self.printed = 0

        def count(frame: FrameType, event: str, _: Any) -> Tracer:
            nonlocal lines
            if event == "line":
                lines += 1
                if lines > most_lines:
                    self.forfeit(f"it ran {most_lines:,} lines without an answer", self.line_in(frame))
            elif event == "return":
                self.last_line = self.line_in(frame)
            return count

        def enter(frame: FrameType, *_: Any) -> Tracer | None:
            is_the_games = frame.f_code.co_filename.startswith("<ecosphere.")
            return None if is_the_games else count

        sys.settrace(enter)
        try:
            result = function()
        except BaseException as error:  # noqa: BLE001
            sys.settrace(None)
            self.crash(error)
        was_counted = sys.gettrace() is enter
        sys.settrace(None)
        if not was_counted:
            self.forfeit("it switched off the count of its lines", None)
        return result, lines

    def crash(self, error: BaseException) -> NoReturn:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith("<ecosphere.")]
        _write("".join(report.format())[-MOST_PRINTED:])
        if isinstance(error, SyntaxError) and error.filename == self.file:
            self.forfeit(f"{type(error).__name__}: {error.msg}", error.lineno)
        own_lines = [frame.lineno for frame in report.stack if frame.filename == self.file]
        cause = f"{type(error).__name__}: {error}".rstrip(": ") + _advice_on(error)
        self.forfeit(cause, own_lines[-1] if own_lines else None)

    def forfeit(self, cause: str, line: int | None) -> NoReturn:
        """Ends the process, since the user's code could catch an exception."""
        sys.settrace(None)
        self.send({"error": cause[:1000].encode(errors="replace").decode(), "line": line})
        _end()

    def line_in(self, frame: FrameType | None) -> int | None:
        """The line of the user's file that is running, or that called what is."""
        while frame and frame.f_code.co_filename != self.file:
            frame = frame.f_back
        return frame.f_lineno if frame else None


class Printer(io.TextIOBase):
    """Where `print` goes."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard

    def write(self, text: str) -> int:
        self._guard.printed += len(text)
        if self._guard.printed > MOST_PRINTED:
            cause = f"it printed more than {MOST_PRINTED:,} characters for one answer"
            self._guard.forfeit(cause, self._guard.line_in(sys._getframe()))
        _write(text)
        return len(text)


def hint(name: str, known: Iterable[str]) -> str:
    """Such as "; did you mean `neighbours`?"."""
    from difflib import get_close_matches

    nearest = get_close_matches(name, [each for each in known if not each.startswith("_")], 1, 0.7)
    return f"; did you mean `{nearest[0]}`?" if nearest else ""


def _advice_on(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        return "; only installed libraries can be imported, so put all your own code in this one file"
    if isinstance(error, AttributeError) and error.name:
        return hint(error.name, dir(error.obj))
    if isinstance(error, AttributeError) and str(error).startswith("'Me' object has no attribute"):
        return "; keep your own things in me.notes"
    return ""


def _write(text: str) -> None:
    try:
        os.write(2, text.encode(errors="replace"))
    except BrokenPipeError:
        _end()


def _end() -> NoReturn:
    """Takes with it any process that the user's code began."""
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def _watch_the_process() -> None:
    # On a crash within C, or when the game asks where a hung program is, Python prints the line.
    faulthandler.enable(2)
    if sys.platform == "win32":
        return
    faulthandler.register(signal.SIGUSR1, 2)
    _thread.start_new_thread(_end_with, (os.getppid(),))
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


def _end_with(parent: int) -> None:
    """For a game that was killed while this process was asleep."""
    while os.getppid() == parent:
        time.sleep(0.5)
    _end()
