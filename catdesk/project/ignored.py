"""The findings that the translator has chosen to ignore."""

from catdesk.checks.findings import Finding
from catdesk.project.project import Project

_KEY = "segment, check_name, subject"


class IgnoredFindings:
    """A project's ignored findings, by segment, check and subject."""

    def __init__(self, project: Project) -> None:
        self._writer = project.writer
        with project.reading() as db:
            self._keys = set(db.execute(f"SELECT {_KEY} FROM ignored_findings"))

    def has(self, segment: int, finding: Finding) -> bool:
        return (segment, finding.check, finding.subject) in self._keys

    def set(self, segment: int, finding: Finding, ignored: bool) -> None:
        key = segment, finding.check, finding.subject
        if ignored:
            self._keys.add(key)
            self._writer.put(f"REPLACE INTO ignored_findings ({_KEY}) VALUES (?, ?, ?)", key)
        else:
            self._keys.discard(key)
            self._writer.put(f"DELETE FROM ignored_findings WHERE ({_KEY}) = (?, ?, ?)", key)
