"""Try catdesk on Windows' Python, from Linux: python3 packaging/wine.py [PYTEST OPTIONS]

It makes one real completion and runs the tests, under Wine. What it sets up stays in .wine.
Use Wine 10: under Wine 8, a test process now and then dies inside Wine's heap.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from subprocess import PIPE, STDOUT

from environment import PYTHON, ROOT, prepare

_FOLDER = ROOT / ".wine"
_DRIVE = _FOLDER / "prefix" / "drive_c"
_PYTHON = _DRIVE / "python"
_COMPILER = "x86_64-w64-mingw32-gcc"
_PROGRAMS = {
    "wine": "Debian's packages wine and wine64",
    _COMPILER: "Debian's package gcc-mingw-w64-x86-64",
    "micromamba": "conda-forge",
}
_FONTS = Path("/usr/share/fonts/truetype")
_FETCH_MODEL = "from tests.models import *; small_model(); print(models_folder())"
_SETTINGS = {
    "WINEPREFIX": str(_FOLDER / "prefix"),
    "WINEDEBUG": "-all",
    "WINEPATH": r"C:\python\Library\bin",
    # Without .NET and a browser, which Wine would offer to fetch, and its debugger, which would
    # wait for a click; with Microsoft's C library.
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=;ucrtbase=n,b",
    "KMP_AFFINITY": "disabled",  # torch's threads ask about the processor in a way that Wine lacks.
    "CI": "",  # Tests that need LibreOffice, R or gettext are skipped.
}


def main() -> int:
    for program, origin in _PROGRAMS.items():
        if not shutil.which(program):
            sys.exit(f"{program} is needed. Install it from {origin}.")
    prepare("[dev]")
    os.environ.update(_SETTINGS)
    _set_up()
    os.environ["CATDESK_MODELS"] = "Z:" + _run(PYTHON, "-c", _FETCH_MODEL, folder=ROOT).strip()
    completion = _completion("The house is small.", "Das ")
    print(f"Suggested after 'Das ': {completion}", flush=True)
    pytest = _python("-u", "-m", "pytest", "-n", "auto", "--maxprocesses", "4", *sys.argv[1:])
    with subprocess.Popen(pytest, cwd=ROOT, stdin=PIPE, stdout=PIPE, stderr=STDOUT) as tests:
        for line in tests.stdout or ():
            print(line.decode(errors="replace"), end="", flush=True)
    return 1 if tests.returncode or "Haus" not in completion else 0


def _set_up() -> None:
    """Windows' builds of the libraries in .venv, at the same versions."""
    pinned = _run(PYTHON, "-m", "pip", "freeze", "--all", "--exclude-editable")
    pinned = pinned.replace("+cpu", "")
    stamp = _FOLDER / "ready"
    if stamp.exists() and stamp.read_text() == pinned:
        return
    print("Setting up Python under Wine. This takes a few minutes, once.", flush=True)
    shutil.rmtree(_FOLDER, ignore_errors=True)
    _FOLDER.mkdir()
    _run("wine", "winecfg", "-v", "win10")
    for source in (ROOT / "packaging" / "wine_libraries").glob("*.c"):
        library = _DRIVE / "windows" / "system32" / f"{source.stem}.dll"
        _run(_COMPILER, "-shared", "-o", library, source)
    for font in _FONTS.rglob("*.ttf"):
        shutil.copy(font, _DRIVE / "windows" / "Fonts")
    windows = ("--platform", "win-64", "--channel", "conda-forge")
    _run("micromamba", "create", "--yes", "--prefix", _PYTHON, *windows, "python=3.11")
    libraries = _PYTHON / "Lib" / "site-packages"
    wheels = ("--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:")
    install = (PYTHON, "-m", "pip", "install", "--no-deps", "--upgrade", "--target", libraries)
    _run(*install, *wheels, *pinned.split())
    _run(*install, "--editable", ROOT)
    for link in libraries.glob("__editable__*catdesk*"):  # Wine has Linux's files on drive Z.
        link.write_text(link.read_text().replace(str(ROOT), f"Z:{ROOT}"))
    stamp.write_text(pinned)


def _completion(source: str, typed: str) -> str:
    with tempfile.TemporaryDirectory(dir=_DRIVE) as folder:
        Path(folder, "letter.txt").write_text(source)
        catdesk, english_german = _python("-m", "catdesk"), ("--from", "en", "--to", "de")
        _run(*catdesk, "new", "job.catdesk", "letter.txt", *english_german, folder=folder)
        asked = ("job.catdesk", "1", "--typed", typed, "--model", "t5-small", "--json")
        return str(json.loads(_run(*catdesk, "suggest", *asked, folder=folder))["text"])


def _python(*arguments: str) -> list[str]:
    return ["wine", r"C:\python\python.exe", *arguments]


def _run(*command: str | Path, folder: str | Path | None = None) -> str:
    """All three streams are pipes, since Python under Wine does not start if one is a file."""
    done = subprocess.run(command, cwd=folder, input="", capture_output=True, errors="replace")
    if done.returncode:
        sys.exit(f"This failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


if __name__ == "__main__":
    sys.exit(main())
