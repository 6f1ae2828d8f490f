"""The findings that the translator has chosen to ignore."""

from catdesk.checks.findings import Finding
from catdesk.project.project import Project


class IgnoredFindings:
    def __init__(self, project: Project) -> None:
        self._writer = project.writer
        with project.reading() as db:
            self._keys = set(
                db.execute("SELECT segment, check_name, subject FROM ignored_findings")
            )

    def has(self, segment: int, finding: Finding) -> bool:
        return (segment, finding.check, finding.subject) in self._keys

    def set(self, segment: int, finding: Finding, ignored: bool) -> None:
        key = segment, finding.check, finding.subject
        if ignored:
            self._keys.add(key)
            self._writer.put(
                "INSERT OR IGNORE INTO ignored_findings (segment, check_name, subject) "
                "VALUES (?, ?, ?)",
                key,
            )
        else:
            self._keys.discard(key)
            self._writer.put(
                "DELETE FROM ignored_findings WHERE segment = ? AND check_name = ? AND subject = ?",
                key,
            )
