"""An agency's package as a client's job."""

import pytest

from catdesk.editing.session import open_session
from catdesk.project.glossary import glossary_of
from catdesk.project.project import Project
from tests.packages import omegat_tmx, trados_package
from tests.projects import targets, translate

VALVE, CALL = "Open the red valve.", "Call the office."
TBX = b"""<martif type="TBX" xml:lang="en"><text><body><termEntry>
<langSet xml:lang="en"><tig><term>office</term></tig></langSet>
<langSet xml:lang="de"><tig><term>Amt</term></tig></langSet></termEntry></body></text></martif>"""


@pytest.fixture
def job(run, tmp_path):
    def make(name, client, extras=None):
        package, path = tmp_path / f"{name}.sdlppx", tmp_path / f"{name}.catdesk"
        package.write_bytes(trados_package({"a.sdlxliff": [VALVE, CALL]}, extras=extras))
        run("new", path, package, "--to", "de", "--client", client)
        return path

    return make


def test_a_client_keeps_its_work_but_not_a_packages_memory_and_terms(job, run):
    extras = {
        "Tm/de-DE/Main.tmx": omegat_tmx((CALL, "Rufen Sie das Büro an.")),
        "Termbases/terms.tbx": TBX,
    }
    first = job("first", "Acme", extras)
    with open_session(first) as session:
        translate(session.project, "Öffnen Sie das rote Ventil.")
    run("glossary", "add", first, "valve", "Ventil")
    found = {}
    for path in (first, job("second", "Acme"), job("third", "Bolt")):
        run("pretranslate", path, "--with", "memory")
        with Project(path) as project:
            terms = sorted(term.source for term in glossary_of(project).terms)
            found[path.stem] = (targets(project), terms)
    assert found == {
        "first": (["Öffnen Sie das rote Ventil.", "Rufen Sie das Büro an."], ["office", "valve"]),
        "second": (["Öffnen Sie das rote Ventil.", ""], ["valve"]),
        "third": (["", ""], []),
    }
