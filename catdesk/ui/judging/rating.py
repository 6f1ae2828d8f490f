"""The evaluator's side of a blind rating: set it up, send and merge files, read the result."""

from functools import partial

from PySide6.QtWidgets import QInputDialog, QStackedWidget

from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.rating import panel as panels
from catdesk.study.judging.rating.exchange import merge_files, send_files
from catdesk.study.judging.rating.rater_file import SUFFIX
from catdesk.study.judging.rating.sample import Rater
from catdesk.study.judging.rating.wmt import write_wmt_spans
from catdesk.study.judging.systems import REFERENCE
from catdesk.study.loading.judged import open_eval_set
from catdesk.study.presentation.blocks import Printout
from catdesk.study.presentation.html import render_for_print
from catdesk.ui.choosers import choose_files, choose_folder
from catdesk.ui.judging.line_files import AddLinesDialog
from catdesk.ui.judging.rating_setup import RatingSetup
from catdesk.ui.outputs import run_guarded, save_output
from catdesk.ui.report.print_view import PrintView
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.layouts import boxed, hbox, vbox
from catdesk.ui.widgets.messages import answered, ask, guarded, inform
from catdesk.ui.widgets.table import LazyTable, TableCell, TableColumn
from catdesk.ui.wording import number
from catdesk.ui.work import run_with_progress


class RatingView(QStackedWidget):
    """The tab of blind rating: first its set-up, then its progress."""

    def __init__(self, eval_set: EvalSet) -> None:
        super().__init__()
        self._eval_set = eval_set
        self._on_show: panels.BlindRating | None = None
        self.setup = RatingSetup()
        self.setup.adding.connect(guarded(self, self._add_translations))
        self.setup.starting.connect(guarded(self, self._start))
        self.raters = LazyTable(
            self.tr("Raters"),
            (
                TableColumn(self.tr("Rater")),
                TableColumn(self.tr("File"), 18),
                TableColumn(self.tr("Scores"), 14, figures=True),
            ),
        )
        self.paper = PrintView(self.tr("Results"))
        self.merge = button(self.tr("Merge returned files…"), self._merge)
        self.send = button(self.tr("Write the raters' files…"), self._send)
        self.add = button(self.tr("Add a rater…"), self._add_rater)
        self.discard = button(self.tr("Discard this sample…"), self._discard)
        self.reference = button(
            self.tr("Add a reference…"), partial(self._add_translations, REFERENCE)
        )
        self.spans = button(self.tr("Save the error spans…"), self._save_spans)
        side = vbox(
            (self.raters, 1),
            self.merge,
            self.send,
            self.add,
            self.reference,
            self.spans,
            self.discard,
        )
        self._running = boxed(hbox((side, 1), (self.paper, 2), margin=0))
        self.addWidget(self.setup)
        self.addWidget(self._running)

    def enter(self) -> None:
        panel = panels.load_panel(self._eval_set)
        self.setCurrentWidget(self._running if panel else self.setup)
        if panel is None:
            self.setup.offer(self._eval_set)
            return
        rows = [self._cells(each) for each in panel.raters]
        self.raters.show_rows(len(rows), rows.__getitem__)
        self.discard.setEnabled(not panel.ratings)
        self.spans.setVisible(panel.plan.span_scale is not None)
        self.spans.setEnabled(bool(panel.ratings))
        self.merge.setFocus()
        if panel != self._on_show:
            density, title = self.devicePixelRatioF(), self.tr("Working out the result…")
            markup = run_with_progress(self, title, lambda _: self._markup(panel, density))
            self.paper.show_markup(markup or "")
            self._on_show = panel

    def _markup(self, panel: panels.BlindRating, density: float) -> str:
        from catdesk.study.judging.report.contribution import rating_results

        sections = rating_results(self._eval_set, panel).sections
        return render_for_print(Printout(self._eval_set.title, "", sections), density)

    def _cells(self, each: panels.RaterProgress) -> tuple[str | TableCell, ...]:
        state = TableCell(self.tr("not returned"), Ink.QUIET)
        if not each.attentive:
            state = TableCell(self.tr("failed the checks"), Ink.ERROR)
        elif each.answered >= each.asked:
            state = TableCell(self.tr("finished"), Ink.GOOD)
        elif each.returned:
            state = TableCell(self.tr("unfinished"), Ink.WARNING)
        scores = self.tr("{0} of {1}").format(number(each.answered), number(each.asked))
        return each.rater.code, state, scores

    def _add_translations(self, condition: str = "") -> None:
        dialog = AddLinesDialog(self, self._eval_set)
        dialog.condition.setText(condition)
        if answered(dialog):
            self._on_show = None
            path, title = self._eval_set.path, self.tr("Reading…")
            fresh = run_with_progress(self, title, lambda progress: open_eval_set(path, progress))
            self._eval_set = fresh or self._eval_set
            self.enter()

    def _start(self) -> None:
        panels.create_panel(self._eval_set, self.setup.plan, self.setup.raters)
        self._send()

    def _send(self) -> None:
        self.enter()
        folder = choose_folder(self, self.tr("Where the raters' files go"))
        if folder is None:
            return
        paths = run_guarded(
            self, self.tr("Saving…"), lambda guard, _: send_files(self._eval_set, folder, guard)
        )
        if paths is None:
            return
        names = ", ".join(path.name for path in paths)
        message = self.tr(
            "In {0}: {1}.\n\nSend each rater their own file. They open it in catdesk, and send "
            "the same file back."
        )
        inform(self, message.format(folder, names))

    def _add_rater(self) -> None:
        question = self.tr("The new rater's code. For a translator, give their code as one:")
        code, given = QInputDialog.getText(self, self.tr("Add a rater"), question)
        if given:
            panels.add_rater(self._eval_set, Rater(code.strip()))
            self._send()

    def _merge(self) -> None:
        kinds = {self.tr("Raters' files"): [SUFFIX]}
        if paths := choose_files(self, self.tr("Merge returned files"), kinds):
            results = merge_files(self._eval_set, paths)
            self.enter()
            lines = (f"{path.name}: {result}" for path, result in zip(paths, results, strict=True))
            inform(self, "\n".join(lines))

    def _save_spans(self) -> None:
        panel, path = panels.require_panel(self._eval_set), self._eval_set.path
        save_output(
            self,
            self.tr("Save the error spans"),
            {self.tr("WMT's MQM layout"): [".tsv"]},
            path.with_name(f"{path.stem}-spans.tsv"),
            "error spans",
            lambda draft, _: write_wmt_spans(panel, draft),
            path,
        )

    def _discard(self) -> None:
        question = self.tr("Discard this sample? Files that raters already have will be refused.")
        if ask(self, question, self.tr("Discard"), final=True):
            panels.discard_panel(self._eval_set.store)
            self.enter()
