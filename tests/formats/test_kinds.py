"""What readers tell of a unit's kind, and of the look of its tags."""

import io
from contextlib import suppress

import docx
import pytest

from catdesk.errors import CatdeskError
from catdesk.formats.emphasis import NO_EMPHASIS, Emphasis, emphasis_of
from catdesk.formats.registry import read_document


def kinds(name, data):
    data = data.encode() if isinstance(data, str) else data
    return [(unit.source.plain, unit.kind) for unit in read_document(name, data, "de", "en").units]


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


USUAL = [("Title", "heading"), ("Text", "text"), ("Item", "list item"), ("Cell", "cell")]


def test_word_paragraphs_have_the_kind_of_their_style_or_place():
    document = docx.Document()
    document.add_heading("Title", 2)
    document.add_paragraph("Text")
    document.add_paragraph("Item", style="List Number")
    document.add_table(1, 1).cell(0, 0).text = "Cell"
    assert kinds("a.docx", saved(document)) == USUAL


def test_pages_tell_their_kinds():
    page = "<h2>Title</h2><p>Text<ul><li><p>Item</ul><table><tr><td>Cell</table><pre>say it</pre>"
    assert kinds("a.html", page) == [*USUAL, ("say it", "code")]
    text = "# Title\n\nText\n\n- Item\n\n| Cell |\n| - |\n\n[^1]: Note\n"
    assert kinds("a.md", text) == [*USUAL, ("Note", "footnote")]
    assert kinds("a.po", 'msgid "Open"\nmsgstr ""\n') == [("Open", "string")]


def test_word_tags_tell_raised_from_lowered_and_bold_from_its_absence():
    document = docx.Document()
    paragraph = document.add_heading("A long heading with ")
    paragraph.add_run("up").font.superscript = True
    paragraph.add_run("down").font.subscript = True
    paragraph.add_run("thin").bold = False
    paragraph.add_run(" in it")
    (unit,) = read_document("a.docx", saved(document)).units
    looks = [emphasis_of(name) for name in unit.tag_names.values()]
    assert looks == [Emphasis.SUPERSCRIPT, Emphasis.SUBSCRIPT, NO_EMPHASIS]


@pytest.mark.parametrize(
    ("name", "emphasis"),
    [
        ("bold, colour, italic", Emphasis.BOLD | Emphasis.ITALIC),
        ('<STRONG class="i">', Emphasis.BOLD),
        ('<a href="bold.html">', Emphasis.LINK),
        ('<a name="top">', NO_EMPHASIS),
        ("link (a, b)", Emphasis.LINK),
        ('<cf bold="True" italic="False" underline="single">', Emphasis.BOLD | Emphasis.UNDERLINE),
        ('<cf TextPosition="Superscript">', Emphasis.SUPERSCRIPT),
        ("x-italic", Emphasis.ITALIC),
        ("xlf:u", Emphasis.UNDERLINE),
        ("superscript or subscript", NO_EMPHASIS),
    ],
)
def test_a_tags_name_tells_its_look(name, emphasis):
    assert emphasis_of(name) == emphasis


def test_xliff_tells_kinds_by_restype_trados_context_and_original():
    def unit(text, more=""):
        return f'<trans-unit id="{text}" {more}><source>{text}</source></trans-unit>'

    data = f"""<xliff version="1.2" xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0">
    <file original="a.docx"><header><cxt-defs><cxt-def id="1" type="sdl:paragraph"/>
    <cxt-def id="2" type="x-tm-listitem"/></cxt-defs></header><body>
    {unit("Title", 'restype="x-h2"')}{unit("Text")}
    <group><sdl:cxts><sdl:cxt id="1"/><sdl:cxt id="2"/></sdl:cxts>{unit("Item")}</group>
    <group restype="cell">{unit("Cell")}</group></body></file>
    <file original="en.lproj/Localizable.strings"><body>{unit("Open")}</body></file></xliff>"""
    assert kinds("a.xlf", data) == [*USUAL, ("Open", "string")]


@pytest.mark.parametrize(
    ("suffix", "wanted"),
    [
        ("odt", {"text", "heading", "cell", "list item", "footnote"}),
        ("pptx", {"text", "heading", "list item"}),
        ("docx", {"text", "heading", "cell", "list item", "footnote"}),
        ("xlsx", {"cell"}),
    ],
)
def test_real_office_files_have_each_kind(shared, suffix, wanted):
    found = set()
    for path in sorted(shared.glob(f"formats/{suffix}/*.{suffix}")):
        with suppress(CatdeskError):
            found |= {kind for _, kind in kinds(path.name, path.read_bytes())}
    assert found >= wanted
