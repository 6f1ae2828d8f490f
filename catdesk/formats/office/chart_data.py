"""The workbooks behind charts. Office redraws a chart's labels from them when it is edited."""

from contextlib import suppress

from catdesk.formats import xlsx
from catdesk.formats.office.graphics import Graphics
from catdesk.formats.office.package import Package
from catdesk.formats.units import FormatError, Status, Translation, Translations
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text


def update_chart_data(package: Package, graphics: Graphics, languages: LanguagePair) -> None:
    """Give the cells behind each translated label the same translation."""
    unturned = LanguagePair(languages.target, languages.target)
    for chart, labels in graphics.charts.items():
        targets = {old: label.text or "" for old, label in labels if label.text != old}
        for part in package.related(chart, "package") if targets else ():
            # A workbook that cannot be read is no reason to withhold the translated document.
            with suppress(FormatError):
                data = package.bytes_of(part)
                translations = {
                    unit.address: Translation(unit.source, Text.of(target), Status.CONFIRMED)
                    for unit in xlsx.read(data, languages).units
                    if "#sheet" not in unit.address and (target := targets.get(unit.source.plain))
                }
                package.replace(part, xlsx.write(data, Translations(translations), unturned))
