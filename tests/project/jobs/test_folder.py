import json
import random
import shutil
from contextlib import suppress

import pytest
from lxml import etree

from catdesk.errors import CatdeskError
from catdesk.project.jobs.reading import holds_job, read_job
from tests.formats.contract import damage_bytes
from tests.formats.office.packages import unzipped
from tests.packages import files_of, make_folder, omegat_settings, omegat_tmx
from tests.projects import EN_DE

EN_TO_DE = ("--from", "en", "--to", "de")
TREE = {"a/read.txt": b"First.", "b/c/read.txt": b"Second.", "top.html": b"<p>Top</p>"}


@pytest.fixture
def job(tmp_path):
    return tmp_path / "job.catdesk"


@pytest.fixture
def listed(run, job):
    def values(*keys):
        segments = json.loads(run("segments", job, "--json").stdout)
        return [tuple(map(each.get, keys)) if keys[1:] else each[keys[0]] for each in segments]

    return values


def test_a_folder_comes_back_as_the_same_tree(run, job, tmp_path):
    more = {"logo.png": b"\x89PNG", "bad.docx": b"?", ".git/x.txt": b"No.", "~$a.docx": b"?"}
    folder = make_folder(tmp_path / "site", TREE | more)
    said = run("new", job, folder, *EN_TO_DE).stdout
    assert [name for name in more if name in said] == ["logo.png", "bad.docx"]
    run("export", job, "--into", tmp_path / "out")
    assert files_of(tmp_path / "out") == TREE
    run("pretranslate", job, "--with", "pseudo")
    assert "original" in run("export", job, "--into", folder, "--replace", code=1).stderr
    assert files_of(folder) == TREE | more
    assert holds_job(job, [folder], None, None)


def test_files_of_one_name_are_told_apart_by_their_folders(run, job, listed, tmp_path):
    folder = make_folder(tmp_path / "site", TREE)
    run("new", job, *(folder / name for name in TREE), *EN_TO_DE)
    assert listed("document") == list(TREE)
    said = run("export", job, "--into", tmp_path, "--document", "read.txt", code=1).stderr
    assert "several documents" in said
    run(
        "update", job, make_folder(tmp_path / "v2", {"c/read.txt": b"Second, anew."}) / "c/read.txt"
    )
    assert listed("document", "source")[1] == ("b/c/read.txt", "Second, anew.")


def test_adding_a_folder_again_takes_only_what_is_new(run, job, listed, tmp_path):
    folder = make_folder(tmp_path / "site", TREE)
    run("new", job, folder, *EN_TO_DE)
    run("add", job, make_folder(folder, {"new.txt": b"New."}))
    run("add", job, make_folder(tmp_path / "shop", {"top.html": b"<p>Shop</p>"}))
    assert listed("document") == [*TREE, "new.txt", "shop/top.html"]


def test_a_link_or_a_setting_cannot_reach_out_of_the_folder(run, job, listed, tmp_path):
    other = make_folder(tmp_path / "other", {"a.txt": b"Secret.", "a.tmx": omegat_tmx(("A", "B"))})
    settings = omegat_settings("<tm_dir>../other</tm_dir>")
    folder = make_folder(tmp_path / "p", {"omegat.project": settings, "source/a.txt": b"Mine."})
    (folder / "source/b.txt").symlink_to(other / "a.txt")
    assert "outside the project" in run("new", job, folder).stdout
    assert (listed("source"), list(tmp_path.glob("*.catmem"))) == (["Mine."], [])


def test_a_finished_omegat_job_exports_the_text_that_omegat_made(
    run, shared, job, listed, tmp_path
):
    folder = shutil.copytree(shared / "agency/omegat/openchain-faq", tmp_path / "faq")
    before = files_of(folder)
    run("new", job, folder)
    assert set(listed("status", "tool")) == {("confirmed", "OmegaT")}
    run("export", job, "--into", tmp_path / "out")
    ((name, ours),) = files_of(tmp_path / "out").items()

    def paragraphs(data):
        root = etree.fromstring(unzipped(data)["word/document.xml"])
        return ["".join("".join(p.itertext("{*}t")).split()) for p in root.iter("{*}p")]

    assert paragraphs(ours) == paragraphs(before[f"target/{name}"])
    assert files_of(folder) == before


def test_omegats_cuts_tags_and_alternatives_are_followed(run, job, listed, tmp_path):
    page = b"""<p>Stop. Look <b>left</b> now. Then go.</p><p>Note: It is <i>hot</i>. Unknown one.
    Unknown two.</p><p>Open</p><p>Last.</p><p>Open</p><p>A <b>bare</b> one.</p>"""
    work = omegat_tmx(
        ("Stop. Look <b0>left</b0> now.", "Halt, nach <b0>links</b0> sehen."),
        ("Note:", "Hinweis:"),
        ("It is <t3/>hot<t4/>.", "<t3/>Heiß<t4/> ist es."),
        ("Open", "Öffnen"),
        ("A bare one.", "Ein nackter."),
        ("No longer there.", "Nicht mehr da."),
        ("Open", "Offen", "Last.", "A &lt;b0&gt;bare&lt;/b0&gt; one."),
    )
    masks = "<source_dir_excludes><mask>**/old/**</mask></source_dir_excludes>"
    files = {
        "omegat.project": omegat_settings(masks),
        "source/sub/a.html": page,
        "source/sub/old/b.txt": b"Masked.",
        "omegat/project_save.tmx": work,
        "glossary/g.txt": b"# A comment\tof two\nsource\tQuelle\nleft\tlinks\tnot gelassen\n",
    }
    run("new", job, make_folder(tmp_path / "p", files))
    assert listed("target", "status") == [
        ("Halt, nach <1>links</1> sehen.", "confirmed"),
        ("", "untranslated"),
        ("Hinweis:", "confirmed"),
        ("<1>Heiß</1> ist es.", "confirmed"),
        ("", "untranslated"),
        ("", "untranslated"),
        ("Öffnen", "confirmed"),
        ("", "untranslated"),
        ("Offen", "confirmed"),
        ("Ein nackter.", "draft"),
    ]
    terms = json.loads(run("glossary", "list", job, "--json").stdout)
    assert sorted(term["target"] for term in terms) == ["Quelle", "links"]
    kept = run("memory", "search", tmp_path / "job reference.catmem", "No longer there.").stdout
    assert "Nicht mehr da." in kept


def test_a_penalty_comes_off_the_matches(run, shared, job, listed):
    run("new", job, shared / "agency/omegat/omegat-penalty-memories")
    run("pretranslate", job, "--with", "memory")
    assert (len(listed("id")), listed("percent")[0]) == (4, 90)


def test_bilingual_sources_in_subfolders_keep_their_paths(run, shared, job, tmp_path):
    folder = shared / "agency/omegat/okapi-subfolder"
    run("new", job, folder)
    run("export", job, "--into", tmp_path / "out")
    assert files_of(tmp_path / "out") == files_of(folder / "source")


def test_a_damaged_omegat_project_is_refused_or_read(tmp_path):
    files = {
        "omegat.project": omegat_settings("<source_dir>source</source_dir><tm_dir>tm</tm_dir>"),
        "source/a.html": b"<p>One. Two <b>more: yes</b>.<br>Three? <i>Four.</i></p>",
        "omegat/project_save.tmx": omegat_tmx(("One. Two <b0>more:", "<b0>A"), ("Three?", "B")),
    }
    read = 0
    for seed in range(150):
        chance = random.Random(seed)
        name = chance.choice(list(files))
        folder = make_folder(tmp_path / "p", files | {name: damage_bytes(files[name], chance)})
        with suppress(CatdeskError):
            for document in read_job([folder], EN_DE).documents:
                for unit, spans in document.incoming.units:
                    kept = "".join(unit.source[start:end].plain for start, end in spans)
                    assert "".join(kept.split()) == "".join(unit.source.plain.split())
            read += 1
    assert 0 < read < 150
