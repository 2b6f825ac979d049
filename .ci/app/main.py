"""The frozen app's entry: `cardmat`, with `cardmat app` for a double-click."""

import os
import subprocess
import sys

from firmware_host.cli import main

# With no console, Windows gives no streams.
for stream in ("stdout", "stderr"):
    if getattr(sys, stream) is None:
        setattr(sys, stream, open(os.devnull, "w"))  # noqa: PTH123, SIM115

# PyInstaller points this at the app's own libraries, which would break the browser that it opens.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original

if sys.platform == "darwin" and not sys.argv[1:]:
    # macOS does not start an app that is running, so a second double-click would do nothing.
    subprocess.Popen([sys.executable, "app"], start_new_session=True)
else:
    main(sys.argv[1:] or ["app"])
