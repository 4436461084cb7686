"""A process for heavy work, so that the bot neither loads its libraries nor waits on it."""

import contextlib
import multiprocessing
import os
import pkgutil
import signal
import threading
import traceback
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from engine.errors import BadInput, NotNow, Refusal

_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_NICENESS = 10


class WorkerFailed(RuntimeError):
    """A fault in a worker. It says where, but not the error's text, which may quote a file."""


class Worker:
    """One process. `call` blocks and takes one caller at a time; any thread may `close` it."""

    def __init__(self, patience: float, too_slow: str = "That takes too long to work out.") -> None:
        self._patience, self._too_slow = patience, too_slow
        self._lock = threading.Lock()
        self._running: tuple[BaseProcess, Connection] | None = None
        self._closed = False

    @property
    def pid(self) -> int | None:
        return self._running[0].pid if self._running else None

    def call(self, function: str, arguments: tuple[object, ...]) -> Any:
        """Runs `module:function`, which is named so that only the worker imports it."""
        for _attempt in range(2):
            try:
                pipe = self._start()
                pipe.send((function, arguments))
                if not pipe.poll(self._patience):
                    self._stop()
                    raise BadInput(self._too_slow)
                answer = pipe.recv()
            except (EOFError, OSError):
                self._stop()
                continue
            if isinstance(answer, Exception):
                raise answer
            return answer
        raise NotNow("That could not be worked out just now. Try again in a moment.")

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _start(self) -> Connection:
        with self._lock:
            if self._closed:
                raise NotNow("Feint is stopping. Ask again in a moment.")
            if self._running is None:
                # A fork would copy the bot's threads and sockets.
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,), name="worker", daemon=True)
                with theirs:
                    process.start()
                self._running = process, ours
            return self._running[1]

    def _stop(self) -> None:
        # The pipe closes once its last user lets go of it.
        with self._lock:
            if self._running:
                process, _ = self._running
                self._running = None
                process.kill()
                process.join()


def use_one_thread() -> None:
    """Limits NumPy, before it loads, to one thread. On small matrices more only fight for cores."""
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))


def _serve(pipe: Connection) -> None:
    """Answers until the pipe closes, as it does even when the bot is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    use_one_thread()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(_run_function(*pipe.recv()))


def _run_function(function: str, arguments: tuple[object, ...]) -> object:
    try:
        return pkgutil.resolve_name(function)(*arguments)
    except Refusal as refusal:
        # A narrower class would make the bot import the module that defines it.
        return BadInput(str(refusal))
    except Exception as error:
        frames = "".join(traceback.format_tb(error.__traceback__))
        return WorkerFailed(f"{type(error).__name__}, at\n{frames}".rstrip())
