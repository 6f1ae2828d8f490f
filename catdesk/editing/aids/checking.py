"""A project's findings, kept in step with its segments."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from catdesk.checks.findings import (
    CheckedSegment,
    CheckSettings,
    Departure,
    Finding,
    MarkStyle,
    SubtitleLimits,
    wording,
)
from catdesk.checks.registry import CHECKS, EMPTY, SPELLING, Check, run_checks
from catdesk.checks.typography import HouseStyle, has_marks
from catdesk.project.ignored import IgnoredFindings
from catdesk.project.project import Project
from catdesk.project.segments import Change, Segment
from catdesk.stored import flat_plain, from_flat

_SUBTITLE_LIMITS = "subtitle_limits"
_CHECKS_OFF = "checks_off"


def subtitle_limits(project: Project) -> SubtitleLimits:
    return from_flat(project.setting(_SUBTITLE_LIMITS, {}), SubtitleLimits)


def chosen_checks(project: Project) -> list[Check]:
    """Those for the project's list. Spelling is not among them at first: most names would be."""
    off = project.setting(_CHECKS_OFF, [SPELLING.name])
    return [check for check in CHECKS if check.name not in off]


def choose_checks(project: Project, names: Iterable[str], limits: SubtitleLimits) -> None:
    project.set_setting(_CHECKS_OFF, sorted({check.name for check in CHECKS} - set(names)))
    project.set_setting(_SUBTITLE_LIMITS, flat_plain(limits))


class Checking:
    """A cache of findings: a segment is checked when asked, and again if it can have changed."""

    def __init__(
        self,
        project: Project,
        segments: Sequence[Segment],
        check_settings: CheckSettings,
        checks: Sequence[Check],
    ) -> None:
        self.check_settings = check_settings
        self.checks = checks
        self.ignored = IgnoredFindings(project)
        self._project = project
        self._segments = segments
        self.unchecked = {segment.id for segment in segments}
        self._checked: dict[int, Segment] = {}
        self._found: dict[int, list[Finding]] = {}
        self._repeated: dict[str, list[int]] | None = None
        self._translations: dict[str, Counter[str]] = {}
        self._house_style: HouseStyle | None = None

    def hold_to(self, check_settings: CheckSettings, checks: Sequence[Check]) -> None:
        self.check_settings, self.checks = check_settings, checks
        self.unchecked.update(self._checked)

    def cover(self, segments: Sequence[Segment]) -> None:
        """Check these from now on. What is known of those that are the same is kept."""
        repeated = {number for twins in (self._repeated or {}).values() for number in twins}
        self._segments, self._repeated = segments, None
        self._translations.clear()
        if style := self._house_style:
            earlier = self._checked.keys() | self.unchecked
            repeated.update(style.note(dict.fromkeys(earlier - {s.id for s in segments}, "")))
            repeated.update(
                style.note(_prose(s for s in segments if self._checked.get(s.id) is not s))
            )
        if self._checked:
            repeated.update(number for twins in self._twins().values() for number in twins)
        stale = repeated | self.unchecked
        kept = (s for s in segments if self._checked.get(s.id) is s and s.id not in stale)
        self._checked = {segment.id: segment for segment in kept}
        self._found = {n: found for n, found in self._found.items() if n in self._checked}
        self.unchecked = {segment.id for segment in segments}.difference(self._checked)

    def follow(self, changes: Iterable[Change]) -> None:
        """To be told of every change to the project."""
        changed = [change.after for change in changes if self._covers(change.after.id)]
        self.unchecked.update(segment.id for segment in changed)
        if self._house_style:
            self.unchecked.update(self._house_style.note(_prose(changed)))
        # Until the twins have been needed, no answer depends on them.
        if self._repeated:
            for source in {wording(segment.source) for segment in changed}:
                self._translations.pop(source, None)
                self.unchecked.update(self._repeated.get(source, ()))

    def check_another(self) -> bool:
        """False if none was left."""
        if not self.unchecked:
            return False
        self._check(self.unchecked.pop())
        return True

    def findings(self, number: int, *, ignored: bool = False) -> list[Finding]:
        """The segment's findings; with `ignored`, those too that the translator has ignored."""
        if number in self.unchecked:
            self.unchecked.remove(number)
            self._check(number)
        found = self._found.get(number, [])
        return found if ignored else [each for each in found if not self.ignored.has(number, each)]

    def listed(self, *, ignored: bool = False) -> list[tuple[Segment, Finding]]:
        """In document order, but for empty targets, which come last."""
        numbers = sorted(self.unchecked.union(self._found), key=self._project.row_of)
        found = [
            (self._project.segment(number), finding)
            for number in numbers
            for finding in self.findings(number, ignored=ignored)
        ]
        return sorted(found, key=lambda pair: pair[1].check == EMPTY.name)

    def run(self, segment: Segment, checks: Iterable[Check]) -> list[Finding]:
        """Some checks on one segment, with nothing remembered or ignored."""
        if not segment.editable:
            return []
        checked = CheckedSegment(
            segment.source,
            segment.target,
            self.check_settings,
            segment.paragraph.duration_ms,
            self._translations_of(wording(segment.source)) if segment.target else {},
            departures=self._departures(segment.id) if has_marks(segment.target.coded) else {},
            note=f"{segment.paragraph.file_note}\n{segment.note}",
            tag_names=segment.tag_names if segment.source.has_tags else {},
        )
        return run_checks(checked, checks)

    def _departures(self, number: int) -> Mapping[MarkStyle, Departure]:
        if self._house_style is None:
            self._house_style = HouseStyle(self._project.languages.target)
            current = (self._project.segment(segment.id) for segment in self._segments)
            self._house_style.note(_prose(each for each in current if each.target))
        return self._house_style.departures.get(number, {})

    def _covers(self, number: int) -> bool:
        return number in self.unchecked or number in self._checked

    def _check(self, number: int) -> None:
        segment = self._checked[number] = self._project.segment(number)
        self._found.pop(number, None)
        if found := self.run(segment, self.checks):
            self._found[number] = found

    def _translations_of(self, source: str) -> Mapping[str, int]:
        if source not in self._translations and (twins := self._twins().get(source)):
            targets = (self._project.segment(number).target for number in twins)
            self._translations[source] = Counter(map(wording, targets))
        return self._translations.get(source, {})

    def _twins(self) -> dict[str, list[int]]:
        """The segments of each source that is there more than once."""
        if self._repeated is None:
            self._repeated, firsts = {}, dict[str, int]()
            for segment in self._segments:
                source = wording(segment.source)
                if (first := firsts.setdefault(source, segment.id)) != segment.id:
                    self._repeated.setdefault(source, [first]).append(segment.id)
        return self._repeated


def _prose(segments: Iterable[Segment]) -> dict[int, str]:
    return {
        each.id: each.target.coded if each.editable and not each.paragraph.kind.verbatim else ""
        for each in segments
    }
