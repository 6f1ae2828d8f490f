"""What a session tells its parts."""

from catdesk.editing.policy import Policy
from catdesk.project.segments import Change


class SessionPart:
    """Something that a session keeps in step with its project, such as the memories."""

    def follow_changes(self, changes: list[Change]) -> None:
        """Targets, statuses or marks have changed."""

    def follow_rearrangement(self, changes: list[Change]) -> None:
        """Segments have come or gone. `changes` are those of the segments that stayed."""

    def follow_policy(self, before: Policy) -> None:
        """The editor has another policy."""

    def close(self) -> None:
        """The session ends; the project is still open."""
