"""One double-click: starts the table and shows its page, or shows the one that is running."""

import _thread
import signal
import time
import traceback
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from threading import Thread

from filelock import FileLock, Timeout

from firmware_host.app._page import Failed, Running, StartPage
from firmware_host.errors import UserError

ADDRESS_FILE = "app.url"
SHOW_FAILURE_S = 30.0
"""How long a browser is given to fetch the reason for a failure."""
LINGER_S = 1.0
"""The last page still has its style and fonts to fetch."""

Ready = Callable[[Callable[[], str], str, Callable[[], str]], None]
"""Is given the phones' address, this computer's address for the table, and the PIN."""


def launch(folder: Callable[[], Path], run: Callable[[Ready], None]) -> None:
    """`run` plays until SIGTERM, on this thread. What either raises is shown, then raised again."""
    page, is_shown = StartPage(), False

    def open_page() -> None:
        def browse() -> None:
            if not webbrowser.open(url):
                page.ending_seen.set()  # There is no browser to wait for.

        # Some browsers return only when they are closed.
        Thread(target=browse, name="browser", daemon=True).start()

    def ready(address: Callable[[], str], local_address: str, pin: Callable[[], str]) -> None:
        nonlocal is_shown
        page.show(Running(address, local_address, pin, _quit))
        is_shown = False  # By the time that it fails, the page may have been closed.

    with page.served() as url:
        try:
            with ExitStack() as locks:
                if running := _claim(folder(), url, locks):
                    webbrowser.open(running)
                    return
                open_page()
                is_shown = True
                run(ready)
        except Exception as error:
            page.show(_failure(error))
            if not is_shown:
                open_page()
            if page.ending_seen.wait(SHOW_FAILURE_S):
                time.sleep(LINGER_S)
            raise
        time.sleep(LINGER_S)


def _claim(folder: Path, url: str, locks: ExitStack) -> str | None:
    """Becomes the folder's app, or else gives the address of the page of the one that is."""
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / ADDRESS_FILE
    # Two quick double-clicks take turns, so the second never reads an address from last week.
    with FileLock(folder / "app-start.lock"):
        try:
            locks.enter_context(FileLock(folder / "app.lock", timeout=0))
        except Timeout:
            return file.read_text("ascii")
        file.touch(0o600)
        file.write_text(url, "ascii")
        locks.callback(file.unlink, missing_ok=True)
    return None


def _quit() -> None:
    _thread.interrupt_main(signal.SIGTERM)  # On Windows, a real signal would be a kill.


def _failure(error: Exception) -> Failed:
    if isinstance(error, UserError):
        return Failed(error.message)
    return Failed(str(error) or type(error).__name__, "".join(traceback.format_exception(error)))
