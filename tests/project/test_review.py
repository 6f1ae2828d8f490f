import zipfile

import pytest

from catdesk.errors import CatdeskError
from catdesk.project.provenance import Origin
from catdesk.project.review import accept_corrections, read_returned, send_for_review
from catdesk.project.splitting import merge
from tests.projects import make_project, targets, translate


@pytest.fixture
def project(tmp_path):
    with make_project(tmp_path, "<p>One <b>cat</b>. Two dogs.</p>", name="page.html") as project:
        translate(project, "Eine <1>Katze</1>.", "Zwei Hunde.")
        yield project


@pytest.fixture(params=["review.xlf", "review.docx"])
def sent(request, project, tmp_path):
    send_for_review(project, tmp_path / request.param)
    return tmp_path / request.param


def review(path, old, new):
    if path.suffix == ".xlf":
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
        return
    with zipfile.ZipFile(path) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    with zipfile.ZipFile(path, "w") as package:
        for name, data in parts.items():
            package.writestr(name, data.replace(old.encode(), new.encode()))


def test_each_change_is_accepted_or_rejected(project, sent):
    review(sent, "Katze", "Mieze")
    review(sent, "Hunde", "Köter")
    first, _rejected = read_returned(project, sent).corrections
    accept_corrections(project, [first])
    assert targets(project) == ["Eine <1>Mieze</1>.", "Zwei Hunde."]
    assert (project.segments[0].origin, project.segments[0].confirmed) == (Origin.REVIEW, True)


def test_the_translators_later_edit_is_not_taken_for_a_reviewers_change(project, sent):
    review(sent, "Hunde", "Köter")
    translate(project, "Ein <1>Kater</1>.", "Zwei Welpen.")
    (correction,) = read_returned(project, sent).corrections
    assert (correction.target.plain, correction.edited_since) == ("Zwei Köter.", True)


def test_a_change_to_a_segment_that_is_gone_is_reported(project, sent):
    review(sent, "Hunde", "Köter")
    merge(project, project.segments[0].id)
    returned = read_returned(project, sent)
    assert [target.plain for _, target in returned.unplaced] == ["Zwei Köter."]
    assert not returned.corrections


def test_another_projects_review_is_refused(sent, tmp_path_factory):
    other = make_project(tmp_path_factory.mktemp("other"), "One cat. Two dogs.")
    with other, pytest.raises(CatdeskError, match="another project"):
        read_returned(other, sent)
