# PyInstaller's recipe for the app, which `make app` builds in dist/.
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

CHECKOUT = Path(SPECPATH).parents[1]
sys.path.insert(0, str(CHECKOUT))

from firmware_host.wording import languages  # noqa: E402

IS_MAC, IS_WINDOWS = sys.platform == "darwin", sys.platform == "win32"
# What the app never imports.
LEFT_OUT = """
    firmware_host.install vision.training
    _bz2 _lzma _pydecimal curses doctest pdb pydoc_data readline tkinter unittest xmlrpc
    charset_normalizer setuptools sympy yaml._yaml PIL._avif PIL._imagingcms PIL._imagingtk
    numpy.f2py numpy.fft numpy.testing pydantic.mypy pydantic.v1 reportlab.graphics reportlab.platypus
""".split()
# OpenCV's face finders, onnxruntime's C library, what every Linux has, and pip's notes.
UNUSED_FILES = "haarcascade", "libonnxruntime.so", "libgcc_s.so", "libstdc++.so", "INSTALLER", "RECORD", "REQUESTED", "WHEEL"
LOCALES = {"root", "en_001", "en_GB", *languages()}


def is_wanted(module):
    return not any(f"{module}.".startswith(f"{name}.") for name in LEFT_OUT)


def is_needed(file):
    path = Path(file)
    if path.parent.name == "locale-data":  # Babel has a thousand.
        return path.stem in LOCALES
    return path.parent.name != "sboms" and not path.name.startswith(UNUSED_FILES)


def stripped(name, file, kind):
    """Without its debugging symbols. The libraries that numpy brings along break if stripped."""
    if sys.platform != "linux" or kind == "SYMLINK" or "numpy.libs" in name or not shutil.which("strip"):
        return name, file, kind
    copy = Path(workpath, "stripped", name)
    copy.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["strip", "-o", copy, file], check=True)
    return name, str(copy), kind


def licences():
    """Those that are in no .dist-info folder."""
    for folder in {sys.base_prefix, sysconfig.get_path("stdlib")}:
        yield from ((str(file), "licences/python") for file in Path(folder).glob("LICENSE*.txt"))
    yield from collect_data_files("onnxruntime", includes=["LICENSE", "ThirdPartyNotices.txt"])


packages = ["firmware_host", "vision"]
analysis = Analysis(
    [str(Path(SPECPATH, "main.py"))],
    pathex=[str(CHECKOUT)],
    # Commands and stored messages are imported by name.
    hiddenimports=[name for package in packages for name in collect_submodules(package, is_wanted)],
    datas=[
        *(file for package in packages for file in collect_data_files(package, excludes=["training"])),
        *copy_metadata("cardmat", recursive=True),  # For `report`, and each library's licence.
        *licences(),
    ],
    excludes=LEFT_OUT,
)
if IS_WINDOWS and not any(Path(name).name.lower() == "msvcp140.dll" for name, *_ in analysis.binaries):
    sys.exit("The app must carry the Visual C++ runtime. Install that on this machine first.")
if any("libavutil" in name and b"license: GPL" in Path(file).read_bytes() for name, file, kind in analysis.binaries if kind != "SYMLINK"):
    sys.exit("This OpenCV's FFmpeg is under the GPL, which NOTICE.txt does not allow for.")

# Docstrings are left out, but for the help of our commands and those that numpy reads as it loads.
modules = [(name, file, kind if name.split(".")[0] in {*packages, "numpy"} else "PYMODULE-2") for name, file, kind in analysis.pure]
program = EXE(PYZ(modules), analysis.scripts, exclude_binaries=True, name="Cardmat", console=not (IS_MAC or IS_WINDOWS))
binaries = [stripped(*entry) for entry in analysis.binaries if is_needed(entry[0])]
folder = COLLECT(program, binaries, [entry for entry in analysis.datas if is_needed(entry[0])], name="Cardmat")
NOTICES = {"LICENSE.txt": CHECKOUT / "LICENSE", "NOTICE.txt": Path(SPECPATH, "NOTICE.txt")}
for name, file in NOTICES.items():
    shutil.copy(file, Path(folder.name, name))
if IS_MAC:
    BUNDLE(
        folder,
        [(name, str(file), "DATA") for name, file in NOTICES.items()],
        name="Cardmat.app",
        version=metadata.version("cardmat"),
        info_plist={
            "LSMinimumSystemVersion": "15.0",
            "LSUIElement": True,  # Its only window is the browser's.
            "NSCameraUsageDescription": "Cardmat reads the cards on your table.",
            "NSLocalNetworkUsageDescription": "Phones at the table connect to Cardmat.",
        },
    )
