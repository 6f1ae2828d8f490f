"""Other programs that tests use as independent checks."""

import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

_PARTS = {"writer": (".docx", ".odt"), "calc": (".xlsx", ".ods"), "impress": (".pptx", ".odp")}
_EMPTY = """<?xml version="1.0"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.{0}">
<office:body><office:{0}/></office:body></office:document>"""


def program(name: str) -> str:
    """Its path. Where it is not installed the test is skipped, which CI counts as a failure."""
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def soffice(folder, *arguments, check=True) -> str:
    """Run LibreOffice with a profile in `folder`. First ask `require_office` for the part."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", *arguments]
    done = subprocess.run(command, check=check, capture_output=True, timeout=600)
    return done.stdout.decode(errors="replace")


def office_opens(name: str) -> bool:
    """Whether the part of LibreOffice for a file of this name is installed."""
    return any(name.endswith(_PARTS[part]) for part in _office_parts())


def require_office(name: str) -> None:
    if not office_opens(name):
        pytest.skip(f"no part of LibreOffice that opens {name} is installed")


@cache
def _office_parts() -> set[str]:
    """Each part is a package of its own. It names its filter when it converts a file."""
    if not shutil.which("soffice"):
        return set()
    with TemporaryDirectory() as place:
        folder = Path(place)
        for body in ("text", "spreadsheet", "presentation"):
            (folder / f"{body}.fod{body[0]}").write_text(_EMPTY.format(body))
        convert = ("--convert-to", "pdf", "--outdir", folder, *folder.iterdir())
        said = soffice(folder, *convert, check=False)
    return set(re.findall(r"(\w+)_pdf_Export", said)) & _PARTS.keys()
