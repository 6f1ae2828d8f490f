"""What the window calls the checks, and how it shows a finding."""

from catdesk.checks.findings import Finding, Severity
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.markup import inked_html
from catdesk.ui.wording import tr


def check_titles() -> dict[str, str]:
    return {
        "empty": tr("Empty target"),
        "tags": tr("Tags"),
        "placeholders": tr("Placeholders, addresses and code"),
        "numbers": tr("Numbers"),
        "units": tr("Units and currencies"),
        "signs": tr("Comparison signs"),
        "codes": tr("Part numbers and other codes"),
        "markup": tr("HTML in a string"),
        "icu": tr("ICU message syntax"),
        "length": tr("Length limit"),
        "access-key": tr("Access key"),
        "forbidden-term": tr("Forbidden term"),
        "term": tr("Missing term"),
        "untranslated": tr("Same as the source"),
        "inconsistent": tr("Same source translated differently"),
        "doubled-word": tr("Doubled word"),
        "doubled-space": tr("Doubled space"),
        "end-punctuation": tr("End punctuation"),
        "typography": tr("Mixed quotation marks, apostrophes or spaces"),
        "line-length": tr("Subtitle line length"),
        "reading-speed": tr("Subtitle reading speed"),
        "spelling": tr("Spelling"),
    }


def ink_of(finding: Finding) -> Ink:
    return Ink.ERROR if finding.severity is Severity.ERROR else Ink.WARNING


def finding_html(finding: Finding, *, ignored: bool = False) -> str:
    """The severity is in a word too, for those who cannot tell the colours apart."""
    if ignored:
        return inked_html(f"{tr('Ignored')}\u00a0 {finding.message}")
    name = tr("Error") if finding.severity is Severity.ERROR else tr("Warning")
    return f"{inked_html(name, ink_of(finding))}&nbsp; {inked_html(finding.message, Ink.TEXT)}"
