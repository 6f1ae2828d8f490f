import io
import json
import random
import tracemalloc
import zipfile
from contextlib import suppress

import pytest
from lxml import etree

from catdesk.editing.aids.pretranslate import fill, from_source
from catdesk.editing.jobs.taking import create_job
from catdesk.errors import CatdeskError
from catdesk.formats.office import package as archives
from catdesk.project.documents import remove_document
from catdesk.project.export import export_documents
from catdesk.project.jobs.reading import read_job
from catdesk.project.privacy import former_sources, purge
from catdesk.project.project import Project
from tests.formats.office.packages import damage_package, unzipped, zipped
from tests.formats.subjects import xliff
from tests.packages import files_of, omegat_tmx, sdlxliff, trados_package
from tests.projects import EN_DE

DOCUMENTS = {"a.docx.sdlxliff": ["Open the valve."], "sub/a.docx.sdlxliff": ["Shut the hatch."]}
TBX = b"""<martif type="TBX"><text><body><termEntry><langSet xml:lang="en"><tig><term>valve</term>
</tig></langSet><langSet xml:lang="de"><tig><term>Ventil</term></tig></langSet></termEntry></body>
</text></martif>"""


@pytest.fixture
def job(tmp_path):
    return tmp_path / "job.catdesk"


@pytest.fixture
def sent(tmp_path):
    def write(data, name="Order 7.sdlppx"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return write


def key(path):
    return path.replace("\\", "/").lower()


def checked_return(path, original):
    """The members, once the project file is seen to agree with them and with the original's."""
    members = {key(name): data for name, data in unzipped(path.read_bytes()).items()}
    (name,) = (name for name in members if name.endswith(".sdlproj"))
    root = etree.fromstring(members.pop(name))
    before = etree.fromstring({key(n): data for n, data in unzipped(original).items()}[name])
    assert dict(root.attrib) == {**before.attrib, "PackageType": "ReturnPackage"}
    listed = {key(each.get("PhysicalPath")): each for each in root.xpath("//*[@PhysicalPath]")}
    assert {n: int(each.get("Size")) for n, each in listed.items()} == {
        n: len(data) for n, data in members.items()
    }
    assert set(root.xpath("//@LanguageFileGuid")) <= set(root.xpath("//LanguageFile/@Guid"))
    return members


@pytest.mark.parametrize(
    ("name", "asked", "language", "count"),
    [("okapi-ts2017-test01", "fr", "fr-ca", 4), ("groupshare-backslashes", "en-GB", "en-gb", 1)],
)
def test_a_real_package_goes_back_as_one_return_package(
    run, shared, job, tmp_path, name, asked, language, count
):
    package = shared / f"agency/sdlppx/{name}.sdlppx"
    run("new", job, package, "--to", asked)
    run("export", job, "--into", tmp_path / "untouched")
    original = {key(n): data for n, data in unzipped(package.read_bytes()).items()}
    untouched = checked_return(tmp_path / f"untouched/{name}.sdlrpx", package.read_bytes())
    assert untouched.items() <= original.items()
    run("pretranslate", job, "--with", "source")
    run("export", job, "--into", tmp_path / "out")
    assert list(files_of(tmp_path / "out")) == [f"{name}.sdlrpx"]
    members = checked_return(tmp_path / f"out/{name}.sdlrpx", package.read_bytes())
    assert {name.partition("/")[0] for name in members} == {"en-us", language}
    (member,) = (name for name in members if name.startswith(language))
    xliff.validate(members[member])
    assert xliff.skeleton(members[member]) == xliff.skeleton(original[member])
    assert etree.fromstring(members[member]).xpath("//@conf") == ["Draft"] * count


@pytest.mark.parametrize("options", [(), ("--to", "fr"), ("--to", "fr-BE"), ("--to", "es")])
def test_the_target_language_must_be_one_of_the_packages(run, sent, job, options):
    package = sent(trados_package(DOCUMENTS, ("fr-FR", "fr-CA")))
    said = run("new", job, package, *options, code=1).stderr
    assert ("fr-FR" in said, "fr-CA" in said, job.exists()) == (True, True, False)


def test_namesakes_and_a_document_without_text_go_back_at_their_paths(run, sent, job, tmp_path):
    data = trados_package({**DOCUMENTS, "logo.sdlxliff": []}, ("de-DE",))
    assert "logo.sdlxliff has no text" in run("new", job, sent(data)).stdout
    run("pretranslate", job, "--with", "pseudo")
    run("export", job, "--into", tmp_path / "all")
    members = checked_return(tmp_path / "all/Order 7.sdlrpx", data)
    assert "Shút" in members["de-de/sub/a.docx.sdlxliff"].decode()
    assert members["de-de/logo.sdlxliff"] == sdlxliff("de-DE")
    run("export", job, "--into", tmp_path / "one", "--document", "a.docx.sdlxliff")
    assert "de-de/sub/a.docx.sdlxliff" not in checked_return(tmp_path / "one/Order 7.sdlrpx", data)


def test_a_second_package_and_a_revised_document_go_back_in_their_own(run, sent, job, tmp_path):
    run("new", job, sent(trados_package(DOCUMENTS)), "--to", "de")
    second = trados_package({"a.docx.sdlxliff": ["More."]})
    run("add", job, sent(second, "Order 8.sdlppx"))
    (tmp_path / "sub").mkdir()
    run("update", job, sent(sdlxliff("de-DE", "Shut the door."), "sub/a.docx.sdlxliff"))
    run("export", job, "--into", tmp_path / "out")
    assert (
        b"More." in checked_return(tmp_path / "out/Order 8.sdlrpx", second)["de-de/a.docx.sdlxliff"]
    )
    first = unzipped((tmp_path / "out/Order 7.sdlrpx").read_bytes())
    assert b"door" in first["de-de/sub/a.docx.sdlxliff"]


def test_memories_and_terms_are_attached_and_the_rest_is_named(run, sent, job, tmp_path):
    uris = ("sdltm.https://host/?orgPath=%2F&amp;tmName=Big%20TM", "sdltm.file:///Tm/Main.tmx")
    items = "".join(f'<MainTranslationProviderItem Uri="{uri}" Enabled="true"/>' for uri in uris)
    settings = (
        f"<CascadeItem>{items}</CascadeItem><TermbaseConfiguration><Termbases><Name>Far</Name>"
        "</Termbases><Termbases><Name>Near</Name></Termbases></TermbaseConfiguration>"
    )
    extras = {
        "Tm/Main.tmx": omegat_tmx(("Open the valve.", "Ventil auf.")),
        "Tm/fr-FR/Other.tmx": omegat_tmx(("Shut the hatch.", "Falsch."), target="de"),
        "Tm/Broken.sdltm": b"not a memory",
        "Termbases/Near.sdltb": b"\0",
        "Termbases/terms.tbx": TBX,
        "en-US/style guide.pdf": b"%PDF-",
    }
    foreign = sent(b"another client's", "job reference.catmem")
    package = sent(trados_package(DOCUMENTS, extras=extras, settings=settings))
    said = run("new", job, package, "--to", "de").stdout
    for name in ("Big TM", "Broken.sdltm", "Near.sdltb", "Far", "style guide.pdf", "MultiTerm XML"):
        assert said.count(name) >= 1
    assert "Other.tmx" not in said
    run("pretranslate", job, "--with", "memory")
    listed = json.loads(run("segments", job, "--json").stdout)
    assert [each["target"] for each in listed] == ["Ventil auf.", ""]
    assert "Ventil" in run("glossary", "list", job).stdout
    assert foreign.read_bytes() == b"another client's"
    run("new", tmp_path / "next.catdesk", sent(trados_package(DOCUMENTS), "b.sdlppx"), "--to", "de")
    assert "Ventil" not in run("glossary", "list", tmp_path / "next.catdesk").stdout
    assert "catmem" not in run("memory", "list", tmp_path / "next.catdesk").stdout


def test_a_packages_materials_stay_out_of_the_clients(run, sent, job, tmp_path):
    extras = {"Tm/Main.tmx": omegat_tmx(("Open the valve.", "Ventil auf.")), "terms.tbx": TBX}
    package = sent(trados_package(DOCUMENTS, ("de-DE",), extras))
    letter, other = sent(b"Open the valve.", "a.txt"), tmp_path / "other.catdesk"
    run("new", job, package, "--client", "Acme")
    run("new", other, letter, "--client", "Acme")
    run("add", other, package)
    run("new", tmp_path / "next.catdesk", letter, "--client", "Acme")
    for path, has_them in ((job, True), (other, True), (tmp_path / "next.catdesk", False)):
        run("pretranslate", path, "--with", "memory")
        assert ("Ventil" in run("segments", path).stdout) is has_them
        assert ("Ventil" in run("glossary", "list", path).stdout) is has_them
    assert "new project" in run("copy", job, tmp_path / "fr.catdesk", "--to", "fr", code=1).stderr


def test_no_member_is_written_outside(run, sent, job, tmp_path):
    memory = omegat_tmx(("One.", "Eins."))
    extras = {"../../out.tmx": memory, f"{tmp_path}/absolute.tmx": memory, "..\\up.tmx": memory}
    run("new", job, sent(trados_package(DOCUMENTS, extras=extras)), "--to", "de")
    assert not [*tmp_path.parent.glob("*.tmx"), *tmp_path.rglob("*.tmx")]
    climbing = sent(trados_package({"../../a.sdlxliff": ["One."]}), "b.sdlppx")
    said = run("new", tmp_path / "b.catdesk", climbing, "--to", "de", code=1).stderr
    assert "points outside the package" in said


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_XML_BYTES"])
@pytest.mark.parametrize("name", ["a.sdlppx", "a.mqxlz"])
def test_an_archive_that_unpacks_past_a_limit_is_refused_unread(sent, monkeypatch, limit, name):
    monkeypatch.setattr(archives, limit, 20_000_000)
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.sdlproj" if name == "a.sdlppx" else "a.mqxliff", bytes(30_000_000))
    path = sent(output.getvalue(), name)
    tracemalloc.start()
    try:
        with pytest.raises(CatdeskError, match="unpack to more than 20 MB"):
            read_job([path], EN_DE)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_purging_its_documents_takes_the_package_out_of_the_file(run, sent, job):
    run("new", job, sent(trados_package(DOCUMENTS)), "--to", "de")
    run("add", job, sent(b"Another text.", "b.txt"))
    with Project(job) as project:
        for number in (1, 2):
            remove_document(project, number)
        purge(project, former_sources(project))
    assert not [word for word in (b"hatch", b"PackageProject") if word in job.read_bytes()]


@pytest.mark.parametrize(
    "data", [b"", b"text", zipped({"a.txt": b"a"}), zipped({"a.sdlproj": b"<a/>"})]
)
def test_what_is_no_package_is_refused_by_name(run, sent, job, data):
    assert "Order 7.sdlppx: " in run("new", job, sent(data), code=1).stderr


def test_a_damaged_package_is_refused_or_can_be_returned(sent, tmp_path):
    sound, returned = trados_package(DOCUMENTS, extras={"Tm/a.tmx": omegat_tmx(("A", "B"))}), 0
    for seed in range(60):
        path, job = tmp_path / f"{seed}.catdesk", None
        with suppress(CatdeskError):
            job = read_job([sent(damage_package(sound, random.Random(seed)))], EN_DE)
        if job:
            create_job(path, job)
            with Project(path) as project:
                fill(project, [from_source(project.segments)])
                returned += len(export_documents(project, [*project.documents.values()], tmp_path))
    assert 0 < returned < 60
