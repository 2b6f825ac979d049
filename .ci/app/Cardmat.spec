# PyInstaller's recipe for the app, which `make app` builds in dist/.
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

CHECKOUT = Path(SPECPATH).parents[1]
sys.path.insert(0, str(CHECKOUT))

from firmware_host.wording import languages  # noqa: E402

IS_MAC, IS_WINDOWS = sys.platform == "darwin", sys.platform == "win32"
LEFT_OUT = ["firmware_host.install", "vision.training"]
LEFT_OUT += ["PIL._avif", "PIL._imagingcms", "curses", "readline", "setuptools", "sympy", "tkinter", "yaml._yaml"]
LOCALES = {"root", "en_001", "en_GB", *languages()}


def is_wanted(module):
    return not any(f"{module}.".startswith(f"{name}.") for name in LEFT_OUT)


def is_needed(file):
    """Not Babel's thousand other locales, OpenCV's face finders, or onnxruntime's C library."""
    path = Path(file)
    if path.parent.name == "locale-data":
        return path.stem in LOCALES
    return path.parent.name != "sboms" and not path.name.startswith(("haarcascade", "libonnxruntime.so"))


def stripped(name, file, kind):
    """Without its debugging symbols. The libraries that a wheel brings along break if stripped."""
    if sys.platform != "linux" or kind == "SYMLINK" or ".libs" in name or not shutil.which("strip"):
        return name, file, kind
    copy = Path(workpath, "stripped", name)
    copy.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["strip", "-o", copy, file], check=True)
    return name, str(copy), kind


packages = ["firmware_host", "vision"]
analysis = Analysis(
    [str(Path(SPECPATH, "main.py"))],
    pathex=[str(CHECKOUT)],
    # Commands and stored messages are imported by name.
    hiddenimports=[name for package in packages for name in collect_submodules(package, is_wanted)],
    datas=[
        *(file for package in packages for file in collect_data_files(package, excludes=["training"])),
        *copy_metadata("cardmat", recursive=True),  # For `report`, and each library's licence.
    ],
    excludes=LEFT_OUT,
)
if IS_WINDOWS and not any(Path(name).name.lower() == "msvcp140.dll" for name, *_ in analysis.binaries):
    sys.exit("The app must carry the Visual C++ runtime. Install that on this machine first.")

program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="Cardmat", console=not (IS_MAC or IS_WINDOWS))
binaries = [stripped(*entry) for entry in analysis.binaries if is_needed(entry[0])]
folder = COLLECT(program, binaries, [entry for entry in analysis.datas if is_needed(entry[0])], name="Cardmat")
if IS_MAC:
    BUNDLE(
        folder,
        name="Cardmat.app",
        version=metadata.version("cardmat"),
        info_plist={
            "LSUIElement": True,  # Its only window is the browser's.
            "NSCameraUsageDescription": "Cardmat reads the cards on your table.",
            "NSLocalNetworkUsageDescription": "Phones at the table connect to Cardmat.",
        },
    )
