"""A unit's limits of length, as notes. The check of length reads them there."""

from catdesk.formats.xliff.tree import Node


def limit_notes(node: Node) -> list[str]:
    """Limits in pixels are left out, since they cannot be checked."""
    own = {name.rpartition(":")[2]: value for name, value in node.attributes.items()}
    unit = own.get("size-unit")
    limits = [
        (own.get("maxwidth") if unit in ("char", "glyph") else None, "characters"),
        (own.get("maxwidth") if unit == "byte" else own.get("maxbytes"), "bytes"),
        (own.get("maxlengthchars"), "characters"),  # memoQ
        # XLIFF 2's restriction is a maximum, or a minimum and a maximum.
        (own.get("sizeRestriction", "").rpartition(",")[2], "characters"),
    ]
    return [f"At most {n} {what}." for n, what in limits if n and n.isdecimal() and n.strip("0")]
