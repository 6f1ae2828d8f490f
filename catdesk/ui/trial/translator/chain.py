"""The steps of the whole chain, before and after translating."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem

from catdesk.editing.aids.vocabulary import search_vocabulary
from catdesk.editing.model.machine_translation import machine_translate
from catdesk.project.glossary import glossary_of
from catdesk.project.phases import Phase
from catdesk.study.forms.form import PHASE_NAMES
from catdesk.study.trial.run import TrialRun
from catdesk.study.trial.working import TaskRunner
from catdesk.ui.trial.translator.page import TranslatorPage, confirm_finish
from catdesk.ui.trial.translator.terms import TermEntryTable
from catdesk.ui.widgets.layouts import named
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress

_PHRASES_OFFERED = 100


def step_page(run: TrialRun, work: TaskRunner) -> TranslatorPage:
    steps = run.task.condition.steps
    above = tr("Step {0} of {1}").format(steps.index(work.step) + 1, len(steps))
    wide = work.step not in (Phase.TEXT_ENTRY, Phase.MACHINE_TRANSLATION)
    page = TranslatorPage(tr(PHASE_NAMES[work.step]), above, wide=wide)
    _FILLERS[work.step](page, run, work)
    return page


def _text_entry(page: TranslatorPage, run: TrialRun, work: TaskRunner) -> None:
    page.say(
        tr(
            "The text has been imported from its file, and the time that took is on the log form. "
            "If the brief asks you to key it in, scan it or convert it, do that now."
        )
    )
    page.offer(tr("Next step"), work.finish_step, main=True)


def _pre_editing(page: TranslatorPage, run: TrialRun, work: TaskRunner) -> None:
    page.say(tr("Tick the segments that are not to be translated, such as code and addresses."))
    segments = work.segments
    listing = _ticks(page, ((str(each.source), not each.translatable) for each in segments))
    listing.itemChanged.connect(
        lambda item: work.leave_untranslated(segments[listing.row(item)].id, _is_ticked(item))
    )
    page.offer(tr("Next step"), work.finish_step, main=True)


def _vocabulary_search(page: TranslatorPage, run: TrialRun, work: TaskRunner) -> None:
    asked = (work.segments, glossary_of(run.project).current, run.session.memories.known)
    found = run_with_progress(
        QApplication.activeWindow(),
        tr("Searching…"),
        lambda progress: search_vocabulary(*asked, None, _PHRASES_OFFERED, progress),
    )
    if found is None:
        page.say(tr("The search was cancelled."))
        page.offer(tr("Search again"), run.changed.emit, main=True)
        page.offer(tr("Skip this step"), work.finish_step)
        return
    page.say(
        tr("These recur in the text, and the glossary lacks them. Tick those worth an entry.")
        if found
        else tr("The search found no recurring words that the glossary lacks.")
    )
    wanted = dict(run.record.wanted)
    listing = _ticks(
        page, ((f"{each.source}  ×{each.count}", each.source in wanted) for each in found)
    )
    listing.itemChanged.connect(
        lambda: work.want_terms(
            [(c.source, c.proposal) for row, c in enumerate(found) if _is_ticked(listing.item(row))]
        )
    )
    page.offer(tr("Next step"), work.finish_step, main=True)


def _dictionary_update(page: TranslatorPage, run: TrialRun, work: TaskRunner) -> None:
    first = work.step is Phase.FIRST_DICTIONARY_UPDATE
    page.say(
        tr("Give the terms their translations, and add any others. Rows without one are dropped.")
        if first
        else tr("Add the terms that you wish you had had. They serve later texts done this way.")
    )
    table = TermEntryTable(work.segments, run.record.wanted, work.want_terms)
    page.body.addWidget(table, 1)
    page.setFocusProxy(table)

    def update() -> None:
        if first or confirm_finish(page):
            work.update_dictionary(table.terms())

    page.offer(tr("Next step") if first else tr("Finish"), update, main=True)


def _machine_translation(page: TranslatorPage, run: TrialRun, work: TaskRunner) -> None:
    def translate() -> None:
        sources = [each.source for each in work.segments if each.translatable]
        started, predictor = run.project.clock.now_ms(), run.session.predictor
        aids = run.session.editor.aids
        guide = aids if aids.learning else None
        raws = run_with_progress(
            page,
            tr("Translating…"),
            lambda step: machine_translate(predictor, sources, step, guide),
        )
        if raws is not None:
            work.take_translation(raws, started)

    page.say(tr("The model now translates the text. Post-editing starts as soon as it is done."))
    page.offer(tr("Translate"), translate, main=True)


def _ticks(page: TranslatorPage, rows: Iterable[tuple[str, bool]]) -> QListWidget:
    listing = named(QListWidget(), page.title)
    listing.setWordWrap(True)
    listing.setSpacing(3)
    for text, ticked in rows:
        state = Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
        QListWidgetItem(text, listing).setCheckState(state)
    listing.setCurrentRow(0)
    page.body.addWidget(listing, 1)
    page.setFocusProxy(listing)
    return listing


def _is_ticked(item: QListWidgetItem) -> bool:
    return item.checkState() is Qt.CheckState.Checked


_FILLERS: dict[Phase, Callable[[TranslatorPage, TrialRun, TaskRunner], None]] = {
    Phase.TEXT_ENTRY: _text_entry,
    Phase.PRE_EDITING: _pre_editing,
    Phase.VOCABULARY_SEARCH: _vocabulary_search,
    Phase.FIRST_DICTIONARY_UPDATE: _dictionary_update,
    Phase.MACHINE_TRANSLATION: _machine_translation,
    Phase.SECOND_DICTIONARY_UPDATE: _dictionary_update,
}
