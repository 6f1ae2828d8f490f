import re
import runpy
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from catdesk.project.schema import SUFFIX
from catdesk.ui.study_tools import STUDY_SUFFIXES

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_every_module_and_resource_and_the_notices(tmp_path):
    source = tmp_path / "source"
    for name in ("catdesk", "resources"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    wanted = {
        re.sub("^resources/", "catdesk/resources/", path.relative_to(source).as_posix())
        for path in source.rglob("*")
        if path.is_file()
    }
    notices = {"LICENSE", "THIRD-PARTY-NOTICES.md"}
    for name in ("pyproject.toml", "setup.py", "README.md", *notices):
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = set(wheel.namelist())
    assert {name for name in names if name.startswith("catdesk/")} == wanted
    assert {Path(name).name for name in names if ".dist-info/licenses/" in name} == notices


def test_the_notices_name_every_library_that_is_installed_with_catdesk():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    waiting, needed = list(project["dependencies"]), set()
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        if name not in needed and (not requirement.marker or requirement.marker.evaluate()):
            needed.add(name)
            waiting += distribution(name).requires or ()
    words = re.findall(r"[\w-]+", (ROOT / "THIRD-PARTY-NOTICES.md").read_text("utf-8"))
    assert needed - set(map(canonicalize_name, words)) == set()


def test_a_double_click_opens_each_of_catdesks_own_files():
    associations = runpy.run_path(str(ROOT / "packaging" / "associations.py"))
    suffixes = re.findall(r'pattern="\*(.+?)"', associations["mime_types"]())
    assert sorted(suffixes) == sorted((SUFFIX, *STUDY_SUFFIXES))
