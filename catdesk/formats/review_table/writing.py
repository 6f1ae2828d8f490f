"""Writing the reviewer's table."""

import io
import zipfile
from collections.abc import Iterable
from xml.sax.saxutils import escape

from catdesk.formats.docx.writing import SPECIAL_CHARACTER, SPECIAL_ELEMENTS
from catdesk.formats.fingerprint import fingerprint
from catdesk.formats.office.scripts import Locale
from catdesk.formats.review_table.rows import PROJECT_LABEL, ReviewRow, spelled
from catdesk.formats.textfile import printable
from catdesk.text.languages import LanguagePair, language_name
from catdesk.text.tagged import Tag, Text

_SCHEMAS = "http://schemas.openxmlformats.org"
_W = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main"'
_WIDTHS = (900, 6835, 6835)
"""In twentieths of a point. With the margins they fill an A4 page on its side."""
_PAGE = (
    '<w:sectPr><w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/><w:pgMar w:top="1134" '
    'w:right="1134" w:bottom="1134" w:left="1134" w:header="567" w:footer="567" w:gutter="0"/>'
    "</w:sectPr>"
)
_INSTRUCTIONS = (
    "Edit the right-hand column only, and keep its tags, such as <1> and </1>, around the words "
    "that they belong to. Tracked changes and comments go back to the translator. "
    "Save the file as .docx."
)
_SETTINGS = (
    f"<w:settings {_W}><w:trackRevisions/><w:compat><w:compatSetting "
    'w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>'
    "</w:compat></w:settings>"
)


def write_review_table(
    project_id: str, title: str, languages: LanguagePair, rows: Iterable[ReviewRow]
) -> bytes:
    source = Locale.of(LanguagePair(languages.target, languages.source))
    target = Locale.of(languages)
    heads = (
        _run("ID") + _hidden(PROJECT_LABEL + project_id),
        _run(language_name(languages.source)),
        _run(language_name(languages.target)),
    )
    lines = [_row("<w:tblHeader/>", [_paragraph("Label", head) for head in heads], shaded=3)]
    for row in rows:
        cells = [
            _paragraph("Id", _run(str(row.id)) + _hidden(fingerprint(row.target))),
            _paragraph("Source", _runs(row.source, source)),
            _paragraph("Target", _runs(row.target, target)),
        ]
        lines.append(_row("", cells, shaded=1))
    body = (
        _paragraph("Title", _run(title))
        + _paragraph("Advice", _run(_INSTRUCTIONS))
        + _table("".join(lines))
        + f"<w:p/>{_PAGE}"
    )
    document = f"<w:document {_W}><w:body>{body}</w:body></w:document>"
    return _package(document=document, styles=_styles(source, target), settings=_SETTINGS)


def _run(text: str, properties: str = "") -> str:
    content = "".join(
        f"<w:{SPECIAL_ELEMENTS[piece]}/>"
        if piece in SPECIAL_ELEMENTS
        else f'<w:t xml:space="preserve">{escape(piece)}</w:t>'
        for piece in SPECIAL_CHARACTER.split(printable(text))
        if piece
    )
    return f"<w:r>{properties and f'<w:rPr>{properties}</w:rPr>'}{content}</w:r>"


def _hidden(text: str) -> str:
    """Hidden text stays with its row through editing, sorting and saving in any program."""
    return _run(f" {text}", "<w:vanish/>")


def _runs(text: Text, locale: Locale) -> str:
    runs = []
    for part in text.parts():
        if isinstance(part, Tag):
            runs.append(_run(str(part), '<w:rStyle w:val="Tag"/>'))
        else:
            stretches = locale.directions(spelled(part))
            runs += [_run(each, "<w:rtl/>" if turned else "") for each, turned in stretches]
    return "".join(runs)


def _paragraph(style: str, runs: str) -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'


def _row(properties: str, paragraphs: list[str], shaded: int) -> str:
    shading = '<w:shd w:val="clear" w:color="auto" w:fill="F1F3F5"/>'
    cells = "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shading * (column < shaded)}</w:tcPr>'
        f"{paragraph}</w:tc>"
        for column, (width, paragraph) in enumerate(zip(_WIDTHS, paragraphs, strict=True))
    )
    return f"<w:tr><w:trPr><w:cantSplit/>{properties}</w:trPr>{cells}</w:tr>"


def _table(rows: str) -> str:
    sides = ("top", "left", "bottom", "right")
    borders = "".join(
        f'<w:{side} w:val="single" w:sz="4" w:space="0" w:color="C4C9CF"/>'
        for side in (*sides, "insideH", "insideV")
    )
    margins = "".join(f'<w:{side} w:w="80" w:type="dxa"/>' for side in sides)
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in _WIDTHS)
    return (
        f'<w:tbl><w:tblPr><w:tblW w:w="{sum(_WIDTHS)}" w:type="dxa"/>'
        f'<w:tblBorders>{borders}</w:tblBorders><w:tblLayout w:type="fixed"/>'
        f"<w:tblCellMar>{margins}</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"
    )


def _styles(source: Locale, target: Locale) -> str:
    def language(locale: Locale) -> str:
        tag = locale.windows_tag
        return f'<w:lang w:val="{tag}" w:eastAsia="{tag}" w:bidi="{tag}"/>'

    grey = '<w:color w:val="5C636A"/>'
    paragraphs = {
        "Title": ('<w:spacing w:after="80"/>', '<w:b/><w:sz w:val="32"/>'),
        "Advice": ('<w:spacing w:after="200"/>', grey),
        "Label": ("", "<w:b/>"),
        "Id": ("", grey),
        "Source": ("<w:bidi/>" * source.right_to_left, "<w:noProof/>" + language(source)),
        "Target": ("<w:bidi/>" * target.right_to_left, language(target)),
    }
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{name}"><w:name w:val="{name}"/>'
        f"<w:pPr>{paragraph}</w:pPr><w:rPr>{run}</w:rPr></w:style>"
        for name, (paragraph, run) in paragraphs.items()
    )
    return (
        f'<w:styles {_W}><w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Arial" '
        'w:hAnsi="Arial" w:cs="Arial"/><w:sz w:val="20"/><w:szCs w:val="20"/></w:rPr>'
        f'</w:rPrDefault></w:docDefaults>{styles}<w:style w:type="character" w:styleId="Tag">'
        '<w:name w:val="Tag"/><w:rPr><w:noProof/><w:color w:val="1F5FBF"/></w:rPr></w:style>'
        "</w:styles>"
    )


def _package(**parts: str) -> bytes:
    def relationships(**targets: str) -> str:
        links = "".join(
            f'<Relationship Id="{kind}" Target="{target}" '
            f'Type="{_SCHEMAS}/officeDocument/2006/relationships/{kind}"/>'
            for kind, target in targets.items()
        )
        return (
            f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'
        )

    media = "application/vnd.openxmlformats-"
    overrides = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{media}officedocument.'
        f'wordprocessingml.{name.replace("document", "document.main")}+xml"/>'
        for name in parts
    )
    files = {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{media}package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>',
        "_rels/.rels": relationships(officeDocument="word/document.xml"),
        "word/_rels/document.xml.rels": relationships(styles="styles.xml", settings="settings.xml"),
        **{f"word/{name}.xml": xml for name, xml in parts.items()},
    }
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in files.items():
            archive.writestr(name, f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>{xml}')
    return output.getvalue()
