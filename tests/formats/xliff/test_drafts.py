import pytest

from catdesk.formats.registry import read_document

ONE = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="a" datatype="plaintext" source-language="en" target-language="de"><body>
<trans-unit id="1"><source>Open it.</source>{}</trans-unit></body></file></xliff>"""
TWO = """<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en"
trgLang="de" xmlns:mtc="urn:oasis:names:tc:xliff:matches:2.0"><file id="f"><unit id="1">
<mtc:matches><mtc:match ref="#s"><source>{}</source><target>Auf.</target></mtc:match></mtc:matches>
<segment id="s"><source>Open it.</source></segment></unit></file></xliff>"""
TARGET = "<target>Auf.</target>"


@pytest.mark.parametrize(
    ("document", "draft"),
    [
        (ONE.format(TARGET), "Auf."),
        (ONE.format("<target>Open it.</target>"), ""),
        (ONE.format(f'<alt-trans origin="mt" match-quality="70">{TARGET}</alt-trans>'), "Auf."),
        (ONE.format(f"<alt-trans><source>Open it.</source>{TARGET}</alt-trans>"), "Auf."),
        (ONE.format(f"<alt-trans><source>Never open it.</source>{TARGET}</alt-trans>"), ""),
        (ONE.format(f'<alt-trans origin="tm" match-quality="0.99">{TARGET}</alt-trans>'), ""),
        (ONE.format(f'<alt-trans alttranstype="rejected">{TARGET}</alt-trans>'), ""),
        (ONE.format('<alt-trans><target xml:lang="fr">Ouvrez.</target></alt-trans>'), ""),
        (ONE.format('<alt-trans><target>A<ph id="1">&lt;b&gt;</ph> B</target></alt-trans>'), "A B"),
        (ONE.format('<target state-qualifier="fuzzy-match">Zu.</target>'), ""),
        (TWO.format("Open it."), "Auf."),
        (TWO.format("Close it."), ""),
    ],
    ids=range(12),
)
def test_only_a_translation_of_the_same_source_is_a_draft(document, draft):
    (unit,) = read_document("job.xlf", document.encode(), "de").units
    assert unit.draft == draft
