"""Ctrl-C for code that never looks for it, such as the compiler or a user's compiled loop."""

import contextlib
import os
import signal
import socket
import threading
from collections.abc import Iterator

INTERRUPTED = 130
_GRACE_SECONDS = 1.5


@contextlib.contextmanager
def ending_soon_after_ctrl_c() -> Iterator[None]:
    """If the block has not ended in time, the process does. Files are only ever replaced whole."""
    reader, writer = socket.socketpair()
    has_ended = threading.Event()

    def watch() -> None:
        with reader:
            while signals := reader.recv(64):
                if signal.SIGINT in signals and not has_ended.wait(_GRACE_SECONDS):
                    os._exit(INTERRUPTED)

    with writer:
        writer.setblocking(False)
        before = signal.set_wakeup_fd(writer.fileno())
        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            has_ended.set()
            signal.set_wakeup_fd(before)
