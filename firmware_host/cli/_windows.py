"""A fresh Windows lacks the Visual C++ runtime, and onnxruntime says only "DLL load failed"."""

from firmware_host.errors import UserError
from firmware_host.wording import app as words

RUNTIME = "https://aka.ms/vs/17/release/vc_redist.x64.exe"


def check_runtime() -> None:
    """Fails now, rather than at the first deal."""
    try:
        import numpy as np

        from vision import Recogniser

        # A blank picture would be read with no network.
        Recogniser().read(np.random.default_rng(0).integers(0, 256, (96, 128, 3), np.uint8))
    except ImportError as error:
        if "DLL load failed" not in str(error):
            raise
        raise UserError(words.no_windows_runtime(url=RUNTIME, reason=str(error))) from error
