"""The manual is held against the product: its commands run, and nothing is missing from it."""

import re
import shlex
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import docx
import pytest
from markdown_it import MarkdownIt

from catdesk.cli.main import catdesk
from tests.memories import make_tmx
from tests.models import small_model
from tests.projects import make_project, translate
from tests.study.judging.samples import LATER, LINES, PAPER, write_lines
from tests.trials import write_texts
from tests.ui.conftest import closed_windows, open_editor  # noqa: F401

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
REFERENCE = ROOT / "docs" / "commands.md"


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def tokens_of(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def examples_in(page):
    blocks = [token.content for token in tokens_of(page) if token.info == "console"]
    lines = "".join(blocks).replace("\\\n", " ").splitlines()
    return [shlex.split(line, comments=True)[2:] for line in lines if line.startswith("$ catdesk")]


def write_inputs(folder):
    """The files that the pages' examples take for granted."""
    sources = ("Close the valve.", "Open the red valve.", "The red valve is old.")
    with make_project(folder, *sources) as project:
        translate(project, "Schließen Sie das Ventil.")
    make_tmx(folder / "client.tmx", ("Open the red valve.", "Öffnen Sie das rote Ventil."))
    manual = docx.Document()
    manual.add_paragraph("Close the ").add_run("valve.").bold = True
    manual.save(folder / "manual.docx")
    for language, text in {"en": "Close valve 12.", "de": "Schließen Sie Ventil 12."}.items():
        old = docx.Document()
        old.add_paragraph(text)
        old.save(folder / f"old.{language}.docx")
    write_texts(folder)
    english, machine, edited = zip(PAPER, *LINES[:3], strict=True)
    times = [
        f"T{who},{row},{('ht', 'mt')[(who + row) % 2]},10,{60 + 7 * row + who}"
        for who in range(3)
        for row in range(4)
    ]
    for name, lines in {
        "letter.txt": sources,
        "a.txt": ("Roh gesagt.",) * 4,
        "b.txt": ("Fein gesagt.",) * 4,
        "source.txt": english,
        "mt.txt": machine,
        "post-edit.txt": edited,
        "human.txt": edited,
        "version-5.3.txt": (PAPER[1], *LATER[:3]),
        "text.en": english,
        "text.fr": edited,
        "times.csv": ("translator,segment,condition,source_words,seconds", *times),
        **dict.fromkeys(
            ("ana.csv", "bo.csv"), ("segment,condition,source_words,seconds", "1,ht,9,1:27")
        ),
        "other.csv": ("subject,segment,condition,source_words,time_ms", *(f"{t}00" for t in times)),
    }.items():
        write_lines(folder / name, lines)


@pytest.mark.parametrize("page", [page for page in PAGES if examples_in(page)], ids=name_of)
def test_a_pages_examples_run_in_order(page, run, qapp, tmp_path, monkeypatch):
    small_model()
    write_inputs(tmp_path)
    monkeypatch.chdir(tmp_path)
    for arguments in examples_in(page):
        print("catdesk", *arguments)
        if arguments[0] == "new":  # The page makes its own project.
            Path(arguments[1]).unlink(missing_ok=True)
        run(*arguments)


def commands_in(group, *parents):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands_in(command, *parents, name)
        else:
            yield " ".join((*parents, name))


def test_the_reference_lists_every_command_and_no_other():
    listed = re.findall(r"^\| `([a-z -]+?)(?: [A-Z\[].*?)?` \|", REFERENCE.read_text("utf-8"), re.M)
    assert sorted(listed) == sorted(commands_in(catdesk))


def test_the_reference_lists_every_default_key_and_no_other(open_editor, tmp_path):  # noqa: F811
    commands = open_editor(make_project(tmp_path, "One.")).commands.by_name.values()
    keys = {key.replace("Return", "Enter") for each in commands for key in each.default_keys}
    section = REFERENCE.read_text("utf-8").partition("\n## Keys")[2].partition("\n## ")[0]
    between = {f"Ctrl+{digit}" for digit in range(2, 9)}
    assert set(re.findall("`(.+?)`", section)) | between == keys


def anchors_in(page):
    """As GitHub makes them."""
    tokens = tokens_of(page)
    titles = [tokens[n + 1].content for n, each in enumerate(tokens) if each.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_a_pages_links_lead_somewhere(page):
    links = [token.attrGet("href") or token.attrGet("src") for token in tokens_of(page)]
    broken = []
    for link in map(urlsplit, filter(None, links)):
        target = page.parent / unquote(link.path) if link.path else page
        if link.scheme:
            continue
        if not target.exists() or (
            link.fragment and unquote(link.fragment) not in anchors_in(target)
        ):
            broken.append(link.geturl())
    assert broken == []
