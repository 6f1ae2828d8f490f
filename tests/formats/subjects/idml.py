"""InDesign's IDML in the contract suite."""

import io
import re
import zipfile
from collections import Counter

from lxml import etree

from tests.formats.contract import ACCENTS, Subject
from tests.formats.office.packages import damage_package, unzipped

PACKAGING = 'xmlns:idPkg="http://ns.adobe.com/AdobeInDesign/idml/1.0/packaging"'
BOLD = 'FontStyle="Bold"'
FONT = '<Properties><AppliedFont type="string">Minion</AppliedFont></Properties>'


def text(characters):
    return f"<Content>{characters}</Content>"


def span(content, attributes=""):
    style = 'AppliedCharacterStyle="CharacterStyle/$ID/[No character style]"'
    return f"<CharacterStyleRange {style} {attributes}>\n\t{content}\n</CharacterStyleRange>"


def block(*content):
    style = 'AppliedParagraphStyle="ParagraphStyle/Body"'
    return f"<ParagraphStyleRange {style}>{''.join(content)}</ParagraphStyleRange>"


def link(content, number=1):
    return f'<HyperlinkTextSource Self="link{number}">{content}</HyperlinkTextSource>'


def idml(*stories):
    """The last story is highest on the page."""
    numbers = range(len(stories))
    listed = "".join(f'<idPkg:Story src="Stories/Story_u{n}.xml"/>' for n in numbers)
    frames = "".join(
        f'<TextFrame Self="f{n}" ParentStory="u{n}" ItemTransform="1 0 0 1 9 {-50 * n}"/>'
        for n in numbers
    )
    parts = {
        "mimetype": "application/vnd.adobe.indesign-idml-package",
        "designmap.xml": f'<?aid type="document"?><Document {PACKAGING} Self="d">'
        f'<idPkg:Spread src="Spreads/Spread_s.xml"/>{listed}</Document>',
        "Resources/Styles.xml": f'<idPkg:Styles {PACKAGING}><ParagraphStyle Name="Body" '
        'Self="ParagraphStyle/Body" AppliedLanguage="$ID/English: UK" Composer="HL Composer" '
        'Justification="LeftAlign" ParagraphDirection="LeftToRightDirection"/></idPkg:Styles>',
        "Spreads/Spread_s.xml": f'<idPkg:Spread {PACKAGING}><Spread Self="s">'
        f'<Page Self="p" Name="iv"/>{frames}</Spread></idPkg:Spread>',
    }
    for number, story in enumerate(stories):
        parts[f"Stories/Story_u{number}.xml"] = (
            f'<idPkg:Story {PACKAGING}><Story Self="u{number}"><StoryPreference '
            f'StoryDirection="LeftToRightDirection"/>{story}</Story></idPkg:Story>'
        )
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, 0 if name == "mimetype" else 8)
    return data.getvalue()


def everything():
    footnote = f"<Footnote>{block(span(text('<?ACE 4?>	In summer only.')))}</Footnote>"
    cell = f'<Table Self="t"><Cell Self="c">{block(span(text("Fares &amp; times")))}</Cell></Table>'
    deleted = f'<Change ChangeType="DeletedText">{block(span(text("never") + "<Br/>"))}</Change>'
    inserted = f'<Change ChangeType="InsertedText">{text("daily.")}<Br/>{text("Dogs")}</Change>'
    tagged = f'<XMLElement Self="x1">{text("a lead")}<XMLAttribute Self="x2"/></XMLElement>'
    body = block(
        span(FONT + text("The ferry")),
        span(footnote, 'Position="Superscript"'),
        span(FONT + text(" is ")),
        span(FONT + text("always"), BOLD),
        span(FONT + text(" on time.") + "<Br/>" + text("See ") + link(text("the map"))),
        link(span(text(" and ")) + span(text("its key"), BOLD), 2),
        span(text(" on\u2028page <?ACE 18?>.") + "<Br/>" + cell + "<Br/>" + text("It sails ")),
        span(deleted + inserted + text(" need ") + tagged + '<Rectangle Self="r"/>'),
    )
    heading = block(span(text("Harbour") + "<Br/>" + text("news")))
    return idml(body, "", f'<XMLElement Self="x3">{heading}</XMLElement>')


def stories(data):
    return {
        name: etree.fromstring(xml) for name, xml in unzipped(data).items() if "Stories/" in name
    }


def flattened(element, formatting=(), holders=()):
    """Characters with their formatting and the elements around them, and all other elements."""
    own = tuple(sorted(pair for pair in element.items() if pair[0] not in UNCOMPARED))
    if element.tag == "Content":
        for part in element.xpath("node()"):
            if isinstance(part, str) and not any("DeletedText" in str(each) for each in holders):
                yield from ((each, formatting, holders) for each in part)
            else:
                yield (str(part),)
        return
    if element.tag == "CharacterStyleRange":
        formatting = own, element.findtext("Properties/AppliedFont")
    elif element.tag != "Change":
        yield element.tag, own
    if element.tag == "Change" or element.get("Self"):
        holders = (*holders, own)
    for child in element.iterchildren("*"):
        if (element.tag, child.tag) != ("CharacterStyleRange", "Properties"):
            yield from flattened(child, formatting, holders)


# What makes no tag, so that the paragraph's usual value replaces it.
UNCOMPARED = {
    "AppliedLanguage",
    "Tracking",
    "KerningValue",
    "KerningMethod",
    "Ligatures",
    "OTFContextualAlternate",
}


def texts(data):
    found = (each for story in stories(data).values() for each in flattened(story))
    return "".join(e[0] if len(e) == 3 else "\0" * (e[0] == "Br") for e in found).split("\0")


def skeleton(data):
    def shown(character, formatting, holders):
        return character.translate(ACCENTS), None if character.isspace() else formatting, holders

    parts = {
        n: re.sub(b'<\\?xml.*?>|AppliedLanguage=".*?"|\\s', b"", x)
        for n, x in unzipped(data).items()
    }
    for name, story in stories(data).items():
        parts[name] = [shown(*each) if len(each) == 3 else each for each in flattened(story)]
    parts["Resources/Styles.xml"] = list(
        flattened(etree.fromstring(unzipped(data)["Resources/Styles.xml"]))
    )
    return parts


def validate(data):
    first = zipfile.ZipFile(io.BytesIO(data)).infolist()[0]
    assert (first.filename, first.compress_type, first.extra) == ("mimetype", 0, b"")
    for story in stories(data).values():
        assert max(Counter(story.xpath("//@Self")).values()) == 1
        assert not story.xpath("//HyperlinkTextSource//HyperlinkTextSource")
        assert not story.xpath("//ParagraphStyleRange/Content | //Story/Content")
        assert not story.xpath("//CharacterStyleRange/Properties[preceding-sibling::*]")


SUBJECTS = [
    Subject(
        fixtures={"ferry.idml": everything},
        shared=["agency/idml/*"],
        texts=texts,
        skeleton=skeleton,
        validate=validate,
        damage=damage_package,
    )
]
