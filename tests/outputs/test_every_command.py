"""Every output of every command, against every kind of file that can be in its way."""

import os
import re
import shutil
import sys
from contextlib import chdir
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from catdesk.cli.main import catdesk
from catdesk.cli.options import KEPT_FILE
from catdesk.outputs.protected import SIGNATURES
from tests.memories import make_tmx
from tests.models import small_model
from tests.predict.confidence.phrases import PHRASES
from tests.projects import make_project, translate
from tests.study.judging.samples import LATER, LINES, rate, write_lines
from tests.trials import design_trial

EN_DE = "--from en --to de"
RATERS = "--rater A --rater B"
# A command and its parameter: the arguments, and the file that they write. A folder is "out".
OUTPUTS = {
    "new project_path": (f"OUT pump.txt {EN_DE}", "x.catdesk"),
    "copy path": ("job.catdesk OUT --to fr", "x.catdesk"),
    "questions output": ("job.catdesk -o OUT", "x.csv"),
    "glossary new path": (f"OUT {EN_DE}", "x.catterms"),
    "count output": ("job.catdesk -o OUT", "x.csv"),
    "export folder": ("job.catdesk --into OUT", "out/text.txt"),
    "review export path": ("job.catdesk OUT", "x.xlf"),
    "memory new memory_path": (f"OUT {EN_DE}", "x.catmem"),
    "memory export file": ("client.catmem OUT", "x.tmx"),
    "glossary export file": ("job.catdesk OUT", "x.csv"),
    "confidence train output": (f"a.en a.de {EN_DE} --model MODEL --output OUT", "x.json"),
    "trial new path": (f"OUT {EN_DE}", "x.cattrial"),
    "trial questions file": ("study.cattrial OUT", "x.csv"),
    "trial sources file": ("study.cattrial OUT", "x.txt"),
    "trial pilot folder": ("study.cattrial OUT", "out/study-pilot-P02.cattask"),
    "trial send folder": ("study.cattrial OUT", "out/study-T02.cattask"),
    "report html": ("job.catdesk --html OUT", "x.html"),
    "report pdf": ("job.catdesk --pdf OUT", "x.pdf"),
    "form outputs": ("job.catdesk -o OUT", "x.xlsx"),
    "tables folder": ("job.catdesk OUT --format csv", "out/segments.csv"),
    "edits html": ("lines.judgements --html OUT", "x.html"),
    "edits save": ("mt.txt edited.txt --to fr --save OUT", "x.judgements"),
    "errors second copy": ("lines.judgements --copy OUT", "x.judgements"),
    "errors taxonomy export": ("lines.judgements --export OUT", "x.csv"),
    "compare bugs output": ("lines.judgements OUT", "x.csv"),
    "compare source output": ("lines.judgements OUT", "x.txt"),
    "rating scales output": ("OUT", "x.csv"),
    "rating new folder": (f"lines.judgements {RATERS} --out OUT", "out/B.rating"),
    "rating spans output": ("rated.judgements OUT", "x.tsv"),
    "rating send folder": ("rated.judgements OUT", "out/B.rating"),
}
PROTECTED = (
    "other.catdesk",
    "client.catmem",
    "sent/sent.cattrial",
    "sent/out/sent-T01.cattask",
    "study.key.csv",
    "rated.judgements",
    "elsewhere/A.rating",
    "original.txt",
)


def invoke(line):
    words = [small_model() if word == "MODEL" else word for word in line.split()]
    return CliRunner().invoke(catdesk, words, catch_exceptions=False)


@pytest.fixture(scope="module")
def model_world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    with chdir(folder), pytest.MonkeyPatch.context() as patch:
        patch.setenv("CATDESK_HOME", str(folder / "home"))
        with make_project(folder, "Open the valve.", "Close it.") as project:
            translate(project, "Ventil auf.")
        make_tmx(folder / "client.tmx", ("Open the red valve.", "Öffnen Sie das rote Ventil."))
        design_trial(folder)
        design_trial(folder / "sent").path.rename("sent/sent.cattrial")
        columns = (*zip(*LINES, strict=True), LATER, *zip(*PHRASES[:6], strict=True))
        names = ("source.txt", "mt.txt", "edited.txt", "later.txt", "a.en", "a.de")
        for name, lines in zip(names, columns, strict=True):
            write_lines(folder / name, lines)
        write_lines(folder / "original.txt", ["Another client's letter."])
        for line in (
            f"new other.catdesk original.txt {EN_DE}",
            "note job.catdesk 1 Which? --question",
            f"memory import client.catmem client.tmx {EN_DE}",
            "trial send sent/sent.cattrial sent/out",
            "edits mt.txt edited.txt --source source.txt --to fr --save lines.judgements",
            "compare add lines.judgements --output later.txt",
            "rating add lines.judgements later.txt --source source.txt --condition unaided",
        ):
            assert invoke(line).exit_code == 0, line
        for name, out in (("rated", "raters"), ("another", "elsewhere")):
            shutil.copy("lines.judgements", f"{name}.judgements")
            line = f"rating new {name}.judgements {RATERS} --method esa --out {out}"
            assert invoke(line).exit_code == 0
        rate(folder / "raters" / "A.rating", lambda _: 80, limit=2)
        assert invoke("rating merge rated.judgements raters/A.rating").exit_code == 0
    return folder


@pytest.fixture
def world(model_world, tmp_path, monkeypatch, home):
    shutil.copytree(model_world, tmp_path, dirs_exist_ok=True)
    shutil.copytree(tmp_path / "home", home, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def write(output, *options, at=None):
    arguments, file = OUTPUTS[output]
    place = at or Path(file).parts[0]
    return invoke(" ".join((output.rpartition(" ")[0], arguments.replace("OUT", place), *options)))


def commands(group=catdesk, *parents):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands(command, *parents, name)
        else:
            yield " ".join((*parents, name)), command


def assert_one_sentence(result):
    assert result.exit_code == 1, result.output
    assert result.stderr.splitlines()[-1].startswith("Error: ")
    assert ".part" not in result.stderr


def test_every_path_that_need_not_exist_is_an_output_that_is_tested_here():
    found = {
        f"{name} {parameter.name}": command
        for name, command in commands()
        for parameter in command.params
        if isinstance(parameter.type, click.File)
        or (isinstance(parameter.type, click.Path) and not parameter.type.exists)
        if parameter.type is not KEPT_FILE and name != "open"
    }
    assert sorted(found) == sorted(OUTPUTS)
    for command in found.values():
        assert any("--replace" in parameter.opts for parameter in command.params)


def test_every_kind_of_file_that_catdesk_keeps_is_protected():
    package = Path(sys.modules["catdesk"].__file__).parent
    source = b"".join(path.read_bytes() for path in package.rglob("*.py"))
    assert set(re.findall(rb'FileKind\(\s*"[^"]+",\s*b"(....)"', source)) == set(SIGNATURES)


@pytest.mark.parametrize("output", OUTPUTS)
def test_an_output_replaces_nothing_unasked_but_its_own_earlier_self(world, output):
    path = Path(OUTPUTS[output][1])
    path.parent.mkdir(exist_ok=True)
    for name in PROTECTED:
        shutil.copy(name, path)
        assert_one_sentence(write(output, "--replace"))
        assert path.read_bytes() == Path(name).read_bytes(), name

    path.write_text("My own notes.")
    before = set(world.rglob("*"))
    refused = write(output)
    assert_one_sentence(refused)
    assert "--replace" in refused.stderr
    assert (path.read_text(), set(world.rglob("*"))) == ("My own notes.", before)

    assert write(output, "--replace").exit_code == 0
    written = path.read_bytes()
    assert written != b"My own notes."
    if written.startswith(b"SQLite"):  # It can hold work from now on.
        write(output, "--replace")
        assert path.read_bytes() == written
    else:
        assert write(output).exit_code == 0
        path.write_bytes(written + b" polished")
        assert_one_sentence(write(output))
        assert path.read_bytes() == written + b" polished"
    assert not list(world.rglob("*.part"))


@pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's names and capabilities.")
@pytest.mark.parametrize("output", OUTPUTS)
def test_a_place_that_cannot_be_written_gives_one_sentence_and_leaves_nothing(world, output):
    from tests.faults.disks import permissions_obeyed

    name = Path(OUTPUTS[output][1]).parts[0]
    Path("shut").mkdir(0)
    Path("loop").symlink_to("loop")
    before = set(world.rglob("*"))
    for place in ("n" * 256 + name, f"shut/{name}", f"pump.txt/{name}", f"loop/{name}"):
        with permissions_obeyed():
            assert_one_sentence(write(output, at=place))
        assert set(world.rglob("*")) == before, place
    Path("shut").chmod(0o700)


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have no such names.")
def test_no_argument_that_is_not_utf8_gives_a_traceback(world):
    odd = os.fsdecode(b"caf\xe9")
    for source, suffix in (("pump.txt", ".txt"), ("client.tmx", ".tmx"), ("later.txt", ".de")):
        shutil.copy(source, odd + suffix)
    shutil.copy("job.catdesk", f"{odd}.catdesk")
    for line in (
        f"new a.catdesk {odd}.txt {EN_DE}",
        f"add job.catdesk {odd}.txt",
        f"update job.catdesk {odd}.txt --replaces text.txt",
        f"memory attach job.catdesk {odd}.tmx",
        f"memory search client.catmem {odd}",
        f"glossary add job.catdesk {odd} Kaffee",
        f"trial new {odd} {EN_DE}",
        f"compare add lines.judgements --output {odd}.de",
        f"review export {odd}.catdesk a.docx",
        f"report {odd}.catdesk --html a.html",
        f"export {odd}.catdesk --into {odd}",
    ):
        if (result := invoke(line)).exit_code:
            assert_one_sentence(result)
            assert "UTF-8" in result.stderr
    assert invoke("segments job.catdesk").exit_code == 0
    assert not list(world.rglob("*.part"))
