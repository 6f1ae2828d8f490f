import subprocess
import unicodedata

from catdesk.study.forms.form import read_forms
from catdesk.study.forms.presenting import forms_document
from catdesk.study.presentation.blocks import Heading, Printout, Section, TableBlock, TextBlock
from catdesk.study.report.building import make_report
from catdesk.study.report.summary import sentences
from catdesk.ui.report.pdf import write_pdf
from tests.programs import program
from tests.study.scripted import shared_trial


def pages_of(document, folder):
    """Each page's text, without spaces, which a PDF does not keep."""
    write_pdf(document, folder / "out.pdf")
    text = subprocess.check_output([program("pdftotext"), "-raw", folder / "out.pdf", "-"]).decode()
    return [squeezed(page) for page in text.split("\f")[:-1]]


def squeezed(text):
    return "".join(unicodedata.normalize("NFKC", text).split())


def test_every_title_and_paragraph_of_a_report_is_printed(tmp_path):
    document = make_report(shared_trial()).document
    printed = "".join(pages_of(document, tmp_path))
    for section in document.sections:
        for text in (section.title, *sentences(section)):
            assert squeezed(text)[:40] in printed
    assert '<b>"Zebra"</b>' in printed


def test_a_heading_stays_on_the_page_of_its_table(tmp_path):
    blocks = []
    for number in range(30):
        table = TableBlock(("Name",), ((f"row{number}.",),))
        blocks += (TextBlock("word " * 15 * number), Heading(f"Heading{number}."), table)
    pages = pages_of(Printout("Title", "", (Section("Only", tuple(blocks)),)), tmp_path)
    for number in range(30):
        assert [f"Heading{number}." in page for page in pages] == [
            f"row{number}." in p for p in pages
        ]


def test_a_word_wider_than_the_page_is_broken_and_not_cut_off(tmp_path):
    table = TableBlock(("Text", "Words"), (("x" * 300, "1,234"),))
    (page,) = pages_of(Printout("Title", "", (Section("Only", (table,)),)), tmp_path)
    assert "x" * 300 in page.replace("1,234", "")
    assert "1,234" in page


def test_each_log_form_has_its_own_page_with_every_field_of_appendix_a(tmp_path):
    forms = read_forms(shared_trial())[:3]
    pages = pages_of(forms_document("Trial", forms), tmp_path)
    assert len(pages) == 3
    fields = ("Date", "Translation no.", "Translator", "No. of words", "Begun", "Finished", "By")
    for field in (
        *fields,
        "mode: file",
        "date:",
        "deferred:",
        "entries:",
        "7. Dictionary update 2",
    ):
        assert all(squeezed(field) in page for page in pages), field
