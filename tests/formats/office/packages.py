"""Building, opening and damaging the archives of office documents, without catdesk's code."""

import io
import posixpath
import zipfile
from copy import deepcopy

from lxml import etree

from tests.formats.contract import damage_bytes

SCHEMAS = "http://schemas.openxmlformats.org"
URIS = {
    "w": f"{SCHEMAS}/wordprocessingml/2006/main",
    "p": f"{SCHEMAS}/presentationml/2006/main",
    "r": f"{SCHEMAS}/officeDocument/2006/relationships",
    "m": f"{SCHEMAS}/officeDocument/2006/math",
    "mc": f"{SCHEMAS}/markup-compatibility/2006",
    "a": f"{SCHEMAS}/drawingml/2006/main",
    "c": f"{SCHEMAS}/drawingml/2006/chart",
    "dgm": f"{SCHEMAS}/drawingml/2006/diagram",
    "wp": f"{SCHEMAS}/drawingml/2006/wordprocessingDrawing",
    "xdr": f"{SCHEMAS}/drawingml/2006/spreadsheetDrawing",
    "dsp": "http://schemas.microsoft.com/office/drawing/2008/diagram",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "w14": "http://schemas.microsoft.com/office/word/2010/wordml",
    "v": "urn:schemas-microsoft-com:vml",
}
NAMESPACES = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in URIS.items())


def zipped(parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in parts.items():
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return output.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tree(data, part):
    return etree.fromstring(unzipped(data)[part])


def select(data, part, path):
    root = tree(data, part)
    own = {prefix or "x": uri for prefix, uri in root.nsmap.items()}
    return root.xpath(path, namespaces=URIS | own)


def package(*parts):
    """From (name, media type, content, owner, kind of relationship). A link's id is its stem."""
    files, types, links = {}, "", {}
    for name, media, content, owner, kind in parts:
        target = f'Target="{name}" TargetMode="External"'
        if content is not None:
            files[name] = content
            media = (
                media if "/" in media else f"application/vnd.openxmlformats-officedocument.{media}"
            )
            types += f'<Override PartName="/{name}" ContentType="{media}"/>'
        if not name.startswith("https:"):
            target = f'Target="{posixpath.relpath(name, posixpath.dirname(owner) or ".")}"'
        kind = kind if "/" in kind else f"{URIS['r']}/{kind}"
        stem = posixpath.basename(name).partition(".")[0]
        links.setdefault(owner, []).append(f'<Relationship Id="{stem}" Type="{kind}" {target}/>')
    for owner, listed in links.items():
        folder, name = posixpath.split(owner)
        files[posixpath.join(folder, "_rels", f"{name}.rels")] = (
            f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">'
            f"{''.join(listed)}</Relationships>"
        )
    content_types = (
        f'<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>'
    )
    return zipped({"[Content_Types].xml": content_types, **files})


def damage_package(data, chance):
    """Mostly well-formed XML with a wrong structure, since that gets past the parser."""
    if chance.random() < 0.15:
        return damage_bytes(data, chance)
    parts = unzipped(data)
    names = [
        name for name in parts if name.endswith((".xml", ".rels", "xliff", ".sdlproj", ".tmx"))
    ]
    (name,) = chance.choices(names, [len(parts[name]) for name in names])
    root = etree.fromstring(parts[name])
    for _ in range(chance.randint(1, 12)):
        elements = list(root.iter("*"))
        element, other = chance.choice(elements), chance.choice(elements)
        kind = chance.randrange(6)
        if kind == 0 and element is not root:
            element.getparent().remove(element)
        elif kind == 1 and other is not root:
            element.insert(0, deepcopy(other))
        elif kind == 2:
            element.tag = other.tag
        elif kind == 3 and element.attrib:
            element.set(chance.choice(element.keys()), chance.choice(("", "-1", "x", "9" * 30)))
        elif kind == 4:
            element.attrib.clear()
        else:
            element.insert(0, etree.Comment("a remark"))
    parts[name] = etree.tostring(root)
    if chance.random() < 0.1:
        parts[name] = damage_bytes(parts[name], chance)
    if chance.random() < 0.1:
        del parts[chance.choice(names)]
    return zipped(parts)
