"""What Trados, memoQ, Phrase and Wordfast add to XLIFF 1.2."""

from catdesk.formats.units import Reading
from catdesk.formats.xliff.tree import Node
from catdesk.formats.xliff.vendors.base import Vendor
from catdesk.formats.xliff.vendors.memoq import MemoQVendor
from catdesk.formats.xliff.vendors.phrase import PhraseVendor
from catdesk.formats.xliff.vendors.trados import TradosVendor
from catdesk.formats.xliff.vendors.wordfast import WordfastVendor

_NAMESPACES: dict[str, type[Vendor]] = {
    "http://sdl.com/FileTypes/SdlXliff/": TradosVendor,
    "MQXliff": MemoQVendor,
    "http://www.memsource.com/mxlf/": PhraseVendor,
    "http://www.gs4tr.org/schema/xliff-ext": WordfastVendor,
}


def vendor_of(root: Node, file: Node, reading: Reading) -> Vendor:
    """By the namespaces that the file declares, whatever its ending."""
    for start, vendor in _NAMESPACES.items():
        for name, uri in (root.attributes | file.attributes).items():
            if name.startswith("xmlns:") and uri.startswith(start):
                return vendor(root, file, f"{name.removeprefix('xmlns:')}:", reading)
    # Trados's elements may declare their namespace where they stand. Without them, it adds nothing.
    return TradosVendor(root, file, "", reading)
