"""One contiguous change to a text."""

from dataclasses import dataclass

from rapidfuzz.distance import Postfix, Prefix

from catdesk.text.tagged import Text


@dataclass(frozen=True, slots=True)
class Edit:
    """A replacement of one stretch of a text."""

    position: int
    removed: Text
    inserted: Text

    @staticmethod
    def between(before: Text, after: Text, cursor: int | None = None) -> "Edit":
        """The smallest edit that ends at or after `cursor`, a position in `after`.

        The cursor settles which letter was typed when "al" becomes "all".
        """
        old, new = before.coded, after.coded
        most = min(len(old), len(new))
        head, tail = Prefix.similarity(old, new), Postfix.similarity(old, new)
        if cursor is None:
            tail = min(tail, most - head)
        else:
            tail = min(tail, len(new) - cursor)
            head = min(head, most - tail)
        return Edit(head, before[head : len(old) - tail], after[head : len(new) - tail])

    @property
    def end(self) -> int:
        """Where the cursor stands after the edit."""
        return self.position + len(self.inserted)

    def applied(self, text: Text) -> Text:
        return text.spliced(self.position, self.position + len(self.removed), self.inserted)
