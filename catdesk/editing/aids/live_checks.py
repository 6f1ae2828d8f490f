"""The findings at an editor, held back while the sentence that they are about is being written."""

from collections.abc import Sequence
from dataclasses import replace

from catdesk.checks.findings import CheckSettings, Finding
from catdesk.checks.registry import CHECKS, EMPTY, SPELLING, Check, Needs
from catdesk.checks.spelling.speller import Speller
from catdesk.checks.typos import ending
from catdesk.editing.aids.checking import Checking, chosen_checks, subtitle_limits
from catdesk.editing.part import SessionPart
from catdesk.editing.policy import Policy
from catdesk.editing.typing.editor import Editor
from catdesk.project.glossary import glossary_of
from catdesk.project.segments import Change, Segment
from catdesk.signals import Signal
from catdesk.text.words import ends_in_word

_NEEDS = {check.name: check.needs for check in CHECKS}
# A target much shorter than its source is unfinished, though it ends in "z. B." or a comma.
_WHOLE_SHARE = 0.5


class LiveChecks(SessionPart):
    """The checks of a session. A keystroke only leaves a note here, until the next `review`."""

    def __init__(self, editor: Editor) -> None:
        self.outdated: Signal[()] = Signal()
        """Any segment's findings may have changed, other than by typing."""
        self.live: list[Finding] = []
        """What is shown for the active segment, as of the last review."""
        self.misspelled: list[Finding] = []
        self.speller: Speller | None = None
        self.underlining = True
        """Whether a review looks for misspelled words."""
        self.writing = False
        """Whether the active target has been edited by hand since it was entered or confirmed."""
        self._editor, self._project = editor, editor.project
        self._glossary = glossary_of(editor.project)
        self._typed_to = 0
        self._untold: list[Change] = []
        self.checking = Checking(
            editor.project, editor.segments, self._check_settings(), chosen_checks(editor.project)
        )
        editor.entered.connect(self._follow_entry)
        self._glossary.changed.connect(self.follow_settings)

    def flag_of(self, segment: Segment) -> str:
        """All that is wrong with a target as it stands. Being empty is a status, not a flag."""
        self.catch_up()
        return messages_of(self._found(segment))

    def shown_for(self, segment: Segment) -> list[Finding]:
        """The findings that a segment's row shows."""
        if self.writing and segment is self._editor.active:
            return self.live
        return self._found(segment)

    def catch_up(self) -> None:
        """Take in what has been typed."""
        if self._untold:
            self.checking.follow(self._untold)
            self._untold = []

    def finish_writing(self) -> None:
        """Take the active target as finished, until it is edited again."""
        self.writing = False
        self.catch_up()
        self.outdated.emit()

    def review(self) -> None:
        segment = self._editor.active
        if segment is None or not segment.target.coded.strip():
            self.live, self.misspelled = [], []
            return
        if not self.writing or self._looks_whole(segment):
            self.catch_up()
            self.live = self._worded(self.checking.findings(segment.id))
        else:
            known = {(each.check, each.subject) for each in self.live}
            self.live = [
                each
                for each in self._worded(self._unignored(segment, self.checking.checks))
                if _NEEDS[each.check] is not Needs.SENTENCE or (each.check, each.subject) in known
            ]
        self.misspelled = self._worded(self.misspellings()) if self.underlining else []

    def misspellings(self, segment: Segment | None = None) -> list[Finding]:
        """Those of a target, or of the active one with the word that is being typed."""
        segment = segment or self._editor.active
        return self._unignored(segment, [SPELLING]) if segment and self.speller else []

    def ignore(self, number: int, finding: Finding, ignored: bool = True) -> None:
        self.checking.ignored.set(number, finding, ignored)
        self.outdated.emit()

    def spell_with(self, speller: Speller | None) -> None:
        """Also to be called when its own words have changed."""
        self.speller = speller
        checking = self.checking
        checking.check_settings = replace(checking.check_settings, speller=speller)
        if SPELLING in checking.checks:
            checking.hold_to(checking.check_settings, checking.checks)
        self.outdated.emit()

    def follow_settings(self) -> None:
        """Also to be called when other checks or limits have been chosen."""
        wanted = self._check_settings(), chosen_checks(self._project)
        if wanted != (self.checking.check_settings, self.checking.checks):
            self.checking.hold_to(*wanted)
            self.outdated.emit()

    def _check_settings(self) -> CheckSettings:
        project = self._project
        glossary = self._glossary.current if self._editor.aids.glossary else None
        return CheckSettings(project.languages, glossary, self.speller, subtitle_limits(project))

    def _found(self, segment: Segment) -> list[Finding]:
        found = self.checking.findings(segment.id) if segment.target else []
        return [each for each in found if each.check != EMPTY.name]

    def _unignored(self, segment: Segment, checks: Sequence[Check]) -> list[Finding]:
        found = self.checking.run(segment, checks)
        return [each for each in found if not self.checking.ignored.has(segment.id, each)]

    def _looks_whole(self, segment: Segment) -> bool:
        source, target = segment.source.plain, segment.target.plain
        languages = self._project.languages
        mark = ending(source, languages.source)
        return (
            bool(mark)
            and mark == ending(target, languages.target)
            and len(target) >= _WHOLE_SHARE * len(source)
            and not self._is_in_word()
        )

    def _is_in_word(self) -> bool:
        segment, cursor = self._editor.active, self._editor.cursor
        typed_here = self.writing and cursor == self._typed_to
        return bool(segment and typed_here and ends_in_word(segment.target.coded[:cursor]))

    def _worded(self, findings: Sequence[Finding]) -> list[Finding]:
        """Without what is said of the word that is being typed."""
        cursor, in_word = self._editor.cursor, self._is_in_word()
        return [
            each
            for each in findings
            if each.check != EMPTY.name
            and not (
                in_word
                and _NEEDS[each.check] is Needs.WORD
                and each.span
                and each.span[0] < cursor <= each.span[1]
            )
        ]

    def follow_changes(self, changes: list[Change]) -> None:
        before, after = changes[-1].before, changes[-1].after
        by_hand = after.worked_on and not after.confirmed and after.target != before.target
        if by_hand and len(changes) == 1 and after is self._editor.active:
            self.writing, self._untold, self._typed_to = True, changes, self._editor.cursor
        else:
            self.checking.follow(changes)
            self.finish_writing()

    def _follow_entry(self) -> None:
        self.live, self.misspelled = [], []
        if self.writing:
            self.finish_writing()

    def follow_policy(self, before: Policy) -> None:
        if self._editor.policy.documents != before.documents:
            self.follow_rearrangement([])
        self.follow_settings()

    def follow_rearrangement(self, changes: list[Change]) -> None:
        self.catch_up()
        self.checking.cover(self._editor.segments)
        self.outdated.emit()


def messages_of(findings: Sequence[Finding]) -> str:
    return "\n".join(dict.fromkeys(each.message for each in findings))
