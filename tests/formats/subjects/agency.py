"""The bilingual files of Phrase and Wordfast, memoQ's archive, and Trados's locked content."""

import re

from lxml import etree

from tests.formats.contract import Subject
from tests.formats.office.packages import damage_package, unzipped, zipped
from tests.formats.subjects import xliff

M, GS = "{http://www.memsource.com/mxlf/2.0}", "{http://www.gs4tr.org/schema/xliff-ext}"
PHRASE = """<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2" m:level="1"
 xmlns:m="http://www.memsource.com/mxlf/2.0">
<file original="a.docx" source-language="en-us" target-language="de-de" datatype="x-undefined">
<body>
<group id="0" m:para-id="0"><trans-unit id="j:0" m:confirmed="0" m:locked="false" m:score="0"
 m:trans-origin="null">
<source>{1}Press {2&gt;the {b&gt;red&lt;b} key&lt;2} {b&gt;now&lt;b}.</source>
<target/><alt-trans origin="memsource-tm"><target>Anders</target></alt-trans>
<m:tunit-metadata><m:mark id="1"><m:content>&lt;br/&gt;</m:content></m:mark>
<m:mark id="2"><m:content>&lt;a&gt;</m:content></m:mark></m:tunit-metadata></trans-unit></group>
<group id="1" m:para-id="1"><trans-unit id="j:1" m:confirmed="1" m:locked="false" m:score="0.85"
 m:trans-origin="tm"><source>Two</source><target>Zwei</target>
<m:comment resolved="false">Too stiff?</m:comment></trans-unit></group>
<group id="2" m:para-id="2"><trans-unit id="j:2" m:confirmed="0" m:locked="true" m:score="0.9"
 m:trans-origin="mt"><source>Three</source><target>Drei</target></trans-unit></group>
<group id="3" m:para-id="2"><trans-unit id="j:3" m:confirmed="1"><source>{3}</source>
<target>{3}</target></trans-unit></group></body></file></xliff>
"""
WORDFAST = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"
 xmlns:gs4tr="http://www.gs4tr.org/schema/xliff-ext">
<file original="a" source-language="en-US" target-language="de-DE" datatype="html">
<body><group id="p">
<trans-unit id="1" gs4tr:editStatus="leveraged"><source>One <bpt id="1">&lt;b></bpt>bold<ept
 id="1">&lt;/b></ept> word.</source><target gs4tr:score="-1" state="needs-translation"
 state-qualifier="x-no-match"/><ws xmlns="http://www.gs4tr.org/schema/xliff-ext" pos="after"> </ws>
</trans-unit><trans-unit id="2" gs4tr:editStatus="leveraged"><source>Two</source>
<target gs4tr:score="78" state-qualifier="fuzzy-match">Zwei</target><note>Too stiff?</note>
</trans-unit><trans-unit id="3" gs4tr:locked="true"><source>Three</source>
<target gs4tr:score="100" state="translated">Drei</target></trans-unit></group>
</body></file></xliff>
"""
_LOCK = """<trans-unit id="lockTU_{}" translate="no" sdl:locktype="Manual"><source>{}</source>
</trans-unit>"""
_LOCKS = [*zip("abcdefgh", ("Acme", "Acme", *["Bolt"] * 3, "Acme", "Note", "Note"), strict=True)]
LOCKED = f"""<xliff xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0" version="1.2"
 xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="a" source-language="en-GB" target-language="de-DE" datatype="x-sdl"><body>
{"".join(_LOCK.format(*each) for each in _LOCKS[:6])}
<trans-unit id="u"><source>Buy <x id="locked1" xid="lockTU_a"/> and <x id="locked2"
 xid="lockTU_c"/>.</source><seg-source><mrk mtype="seg" mid="1">Buy <x id="locked3"
 xid="lockTU_b"/> and <x id="locked4" xid="lockTU_d"/>.</mrk></seg-source>
<target><mrk mtype="seg" mid="1"><x id="locked5" xid="lockTU_e"/> und <x id="locked6"
 xid="lockTU_f"/> kaufen.</mrk></target><sdl:seg-defs><sdl:seg id="1" conf="Draft"/></sdl:seg-defs>
</trans-unit><group>{"".join(_LOCK.format(*each) for each in _LOCKS[6:])}
{_LOCK.format("i", "Cog")}{_LOCK.format("j", "Cog")}
<trans-unit id="v"><source><x id="locked7" xid="lockTU_g"/>Oil <x id="locked8"
 xid="lockTU_i"/></source><seg-source><x id="locked9" xid="lockTU_h"/><mrk mtype="seg"
 mid="2">Oil <x id="locked10" xid="lockTU_j"/></mrk></seg-source>
<sdl:seg-defs><sdl:seg id="2"/></sdl:seg-defs></trans-unit></group></body></file></xliff>
"""
_PHRASE_TAG = re.compile(r"\{[1-9]\d*\}|\{\w+>|<\w+\}")


def memoq_archive():
    return zipped({"document.mqxliff": xliff.MEMOQ.encode(), "skeleton.xml": b"<skeleton/>"})


def _text(element):
    text = xliff.shown(element)
    is_phrase = element is not None and "m" in element.nsmap
    return _PHRASE_TAG.sub("", text) if is_phrase else text


def _pairs(data):
    for source, target in xliff.pairs(data):
        unit = source.getparent()
        if _text(source).strip() and "true" not in (
            unit.get(M + "locked"),
            unit.get(GS + "locked"),
        ):
            yield source, target


def locks_of(root):
    """The text of each locked unit, by its id."""
    units = root.xpath("//*[local-name()='trans-unit'][starts-with(@id, 'lockTU_')]")
    return {unit.get("id"): "".join(unit.itertext()).strip() for unit in units}


def _skeleton(data):
    root = etree.fromstring(data)
    added = [*root.iter(M + "tunit-target-metadata")]
    for xid in root.xpath("//*[local-name()='target']//@xid"):
        added += root.xpath("//*[@id=$id]", id=xid)
    for element in added:
        element.getparent().remove(element)
    etree.strip_attributes(root, M + "confirmed", GS + "editStatus")
    return xliff.skeleton(etree.tostring(root))


def validate_locks(data):
    """Each locked unit has one reference, which comes after it, and no id is used twice."""
    root = etree.fromstring(data)
    assert sorted(root.xpath("//@xid")) == sorted(locks_of(root))
    ids = root.xpath("//*[@xid]/@id")
    assert len(set(ids)) == len(ids)
    for reference in root.xpath("//*[@xid]"):
        assert reference.xpath("preceding::*[@id=$id]", id=reference.get("xid"))


def _validate(data):
    validate_locks(data)
    for source, target in _pairs(data):
        locks = locks_of(source.getroottree())

        def codes(element, locks=locks):
            named = [locks.get(x.get("xid")) or x.get("id") for x in element.iterdescendants()]
            return sorted([*filter(None, named), *_PHRASE_TAG.findall(xliff.shown(element))])

        assert codes(target) == codes(source)
        source_marks, target_marks = (
            source.getparent().xpath(f"*[local-name()='{name}']/*/@id")
            for name in ("tunit-metadata", "tunit-target-metadata")
        )
        assert source_marks == target_marks


def _document(data):
    return unzipped(data)["document.mqxliff"]


SUBJECTS = [
    Subject(
        fixtures={
            "phrase.mxliff": PHRASE.encode,
            "wordfast.txlf": WORDFAST.encode,
            "locked.sdlxliff": LOCKED.encode,
        },
        shared=["agency/mxliff/*", "agency/txlf/*", "agency/sdlxliff-locked/*"],
        texts=lambda data: [_text(target) for _, target in _pairs(data)],
        sources=lambda data: [_text(source) for source, _ in _pairs(data)],
        skeleton=_skeleton,
        validate=_validate,
    ),
    Subject(
        fixtures={"memoq.mqxlz": memoq_archive},
        shared=["agency/mqxlz/*"],
        texts=lambda data: [xliff.shown(target) for _, target in xliff.pairs(_document(data))],
        sources=lambda data: [xliff.shown(source) for source, _ in xliff.pairs(_document(data))],
        skeleton=lambda data: (
            unzipped(data) | {"document.mqxliff": xliff.skeleton(_document(data))}
        ),
        validate=lambda data: xliff.validate(_document(data)),
        damage=damage_package,
    ),
]
