"""Where to cut a text that is too long for a model, which would leave parts of it out."""

import re

from catdesk.text.placeholders import protected_spans

PIECE_TOKENS = 100
"""t5-small gives a whole translation up to here, and three quarters of one at 130 tokens."""
_CUTS = (r"[.!?]\s+(?=[^\Wa-z0-9])|[。！？]", r"[;:]\s+|[；：]", r",\s+|[，、]", r"\s+", r".")
"""Best first."""


def middle_cut(text: str) -> int:
    """The best place to cut in the middle half, or else the edge of what is protected there."""
    protected = protected_spans(text)
    inside = {place for start, end in protected for place in range(start + 1, end)}
    for pattern in _CUTS:
        found = re.compile(pattern).finditer(text, len(text) // 4, 3 * len(text) // 4)
        if places := [cut.end() for cut in found if cut.end() not in inside]:
            break
    else:
        places = [place for span in protected for place in span if 0 < place < len(text)]
    return min(places, key=lambda place: abs(2 * place - len(text)), default=len(text) // 2)
