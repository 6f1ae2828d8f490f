"""What goes into an editor's window, in the order of the menus. A new feature is one line here."""

from catdesk.editing.policy import Permission
from catdesk.ui import checks, confidence, finding, glossary, jobs, memory, models, preview, report
from catdesk.ui.editor import (
    aids,
    closing,
    documents,
    export,
    files,
    log,
    pretranslation,
    progress,
    review,
    revision,
    saving,
    segments,
    selecting,
    suggestions,
    typing,
    view,
)
from catdesk.ui.study_tools import install_tools
from catdesk.ui.window_parts import Feature


def _needs(permission: Permission, install: Feature) -> Feature:
    return lambda parts: install(parts) if parts.allows(permission) else None


FEATURES: tuple[Feature, ...] = (
    _needs(Permission.FILES, files.install),
    _needs(Permission.FILES, documents.install),
    _needs(Permission.FILES, revision.install),
    _needs(Permission.FILES, export.install),
    _needs(Permission.FILES, review.install),
    _needs(Permission.FILES, jobs.install),
    saving.install,
    typing.install,
    _needs(Permission.SEGMENTS, segments.install),
    _needs(Permission.SEGMENTS, pretranslation.install),
    suggestions.install,
    _needs(Permission.SEGMENTS, selecting.install),
    _needs(Permission.SETTINGS, aids.install),
    progress.install,
    _needs(Permission.SETTINGS, models.install),
    memory.install,
    finding.install,
    glossary.install,
    checks.install,
    confidence.install,
    report.install,
    _needs(Permission.STUDY, log.install),
    _needs(Permission.STUDY, lambda parts: install_tools(parts.tools)),
    preview.install,
    view.install,
    closing.install,
)
