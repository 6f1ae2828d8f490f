"""The judgements as tidy tables. They join on post_edit, the number of a post-edited segment."""

from collections.abc import Iterator, Sequence

from catdesk.study.judging.corpus import PostEdit
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.operations.alignment import EditType
from catdesk.study.judging.operations.counts import Counts
from catdesk.study.judging.rating.panel import BlindRating, Rating
from catdesk.study.judging.versions.comparison import Comparison
from catdesk.study.presentation.tidy import Column, Dtype, TidyTable, Value

_POST_EDIT = Column("post_edit", Dtype.INTEGER, "Number of the segment in post_edits.")
_WHOSE = (
    Column("translator", Dtype.LABEL, "The translator's code."),
    Column("condition", Dtype.LABEL, "How the translation was made."),
    Column("segment", Dtype.NAME, "The segment, the same for every translator."),
)
_BEFORE_AND_AFTER = (
    Column("before", Dtype.TEXT, "The words in the machine translation."),
    Column("after", Dtype.TEXT, "The words in the post-edit."),
)
_CATEGORY = Column("category", Dtype.LABEL, "Code and name of the error's category.")
_IMPACT = Column("impact", Dtype.LABEL, "minor, major or critical.")
_VERSION = Column("version", Dtype.NAME, "The other version or system.")


def post_edit_tables(pairs: Sequence[PostEdit], counts: Sequence[Counts]) -> list[TidyTable]:
    def segments() -> Iterator[Sequence[Value]]:
        for pair, each in zip(pairs, counts, strict=True):
            own = pair.translation
            yield (
                *(pair.number, own.translator, own.condition, own.segment),
                *(pair.source_words if own.source else None, *map(each.of, EditType)),
                *(each.operations, each.hter, own.seconds, own.source, own.machine, own.text),
            )

    def operations() -> Iterator[Sequence[Value]]:
        for pair in pairs:
            for number, each in enumerate(pair.alignment.operations, 1):
                yield pair.number, number, str(each.change), each.old, each.new

    return [
        TidyTable(
            "post_edits",
            "One translator's post-edit of one machine-translated segment.",
            (
                Column(
                    "post_edit", Dtype.INTEGER, "The row's number, which other tables refer to."
                ),
                *_WHOSE,
                Column("source_words", Dtype.INTEGER, "Words in the source."),
                *(Column(str(c), Dtype.INTEGER, f"Words and marks {c}.") for c in EditType),
                Column("operations", Dtype.INTEGER, "The sum of those four."),
                Column("hter", Dtype.NUMBER, "TER against the post-edit, without case, at most 1."),
                Column("seconds", Dtype.NUMBER, "Post-editing time, where it is known and counts."),
                Column("source", Dtype.TEXT, "The source, without tags."),
                Column("machine_translation", Dtype.TEXT, "The raw machine translation."),
                Column("target", Dtype.TEXT, "The post-edit."),
            ),
            segments,
        ),
        TidyTable(
            "operations",
            "One post-editing operation.",
            (
                _POST_EDIT,
                Column("operation", Dtype.INTEGER, "Its number within the segment."),
                Column("change", Dtype.LABEL, "modified, deleted, displaced or inserted."),
                *_BEFORE_AND_AFTER,
            ),
            operations,
        ),
    ]


def errors_table(classifiers: Sequence[Classifier]) -> TidyTable:
    def rows() -> Iterator[Sequence[Value]]:
        for classifier in classifiers:
            for each in classifier.corrections:
                label, alignment = each.label, each.pair.alignment
                if category := classifier.taxonomy.get(label.category):
                    yield (
                        each.pair.number,
                        alignment.operations.index(each.operations[0]) + 1,
                        *(len(each.operations), classifier.analyst, classifier.taxonomy.name),
                        *(str(category), category.group, label.impact and str(label.impact)),
                        *(label.dictionary_fix, classifier.taxonomy.title(label.proposed) or None),
                        *(*alignment.quote(each.operations), label.note),
                    )

    return TidyTable(
        "errors",
        "One error, as one analyst classified it in one taxonomy.",
        (
            _POST_EDIT,
            Column("operation", Dtype.INTEGER, "Number of its first operation in the segment."),
            Column("operations", Dtype.INTEGER, "How many operations the analyst joined into it."),
            Column("analyst", Dtype.INTEGER, "1 or 2."),
            Column("taxonomy", Dtype.LABEL, "The taxonomy's name."),
            _CATEGORY,
            Column("category_group", Dtype.LABEL, "The category's group."),
            _IMPACT,
            Column("dictionary_fix", Dtype.BOOLEAN, "Whether a dictionary entry could fix it."),
            Column("proposed", Dtype.LABEL, "The category that catdesk had proposed, if any."),
            *_BEFORE_AND_AFTER,
            Column("note", Dtype.TEXT, "The analyst's note."),
        ),
        rows,
    )


def version_tables(pairs: Sequence[PostEdit], comparisons: Sequence[Comparison]) -> list[TidyTable]:
    def outputs() -> Iterator[Sequence[Value]]:
        for comparison in comparisons:
            for pair in pairs:
                if found := comparison.retranslations.get(pair.id):
                    count, text = len(found.alignment.operations), found.alignment.machine.text
                    yield comparison.version.name, pair.number, count, text

    def findings() -> Iterator[Sequence[Value]]:
        for comparison in comparisons:
            for each in comparison.findings:
                alignment = each.pair.alignment if each.earlier else each.retranslation.alignment
                yield (
                    *(comparison.version.name, each.pair.number, each.earlier),
                    alignment.operations.index(each.operations[0]) + 1,
                    *(str(each.automatic), str(each.outcome), each.verdict is not None),
                    comparison.taxonomy.title(each.label.category) or None,
                    each.label.impact and str(each.label.impact),
                    *alignment.quote(each.operations),
                )

    return [
        TidyTable(
            "version_outputs",
            "Another version's translation of one post-edited segment.",
            (
                _VERSION,
                _POST_EDIT,
                Column("operations", Dtype.INTEGER, "To the post-edit, which favours the first."),
                Column("output", Dtype.TEXT, "This version's translation."),
            ),
            outputs,
        ),
        TidyTable(
            "version_findings",
            "What became of one correction in another version, or one new difference.",
            (
                _VERSION,
                _POST_EDIT,
                Column("earlier", Dtype.BOOLEAN, "A correction, and not a new difference."),
                Column("operation", Dtype.INTEGER, "Number of its first operation, on its output."),
                Column("automatic", Dtype.LABEL, "By catdesk: fixed, persists, other wording."),
                Column("outcome", Dtype.LABEL, "After the analyst's verdict; may be new error."),
                Column("judged", Dtype.BOOLEAN, "Whether the analyst gave a verdict."),
                _CATEGORY,
                _IMPACT,
                *_BEFORE_AND_AFTER,
            ),
            findings,
        ),
    ]


def rating_tables(panel: BlindRating) -> Iterator[TidyTable]:
    left_out = {each.rater for each in panel.ratings} - {each.rater for each in panel.counted}

    def place(each: Rating) -> Sequence[Value]:
        own = each.translation
        return each.rater, each.position, each.item, own.translator, own.condition, own.segment

    def scores() -> Iterator[Sequence[Value]]:
        for each in panel.ratings:
            own, counted = each.translation, each.rater not in left_out
            yield *place(each), each.scale, each.score, own.source, own.text, own.document, counted

    def spans() -> Iterator[Sequence[Value]]:
        for each in panel.ratings:
            own = each.translation
            for span in each.spans:
                yield (
                    *(*place(each), "source" if span.in_source else "target"),
                    *(span.start, span.stop, str(span.severity), span.category or None),
                    *(span.weight if span.category else None, span.words(own.source, own.text)),
                    each.rater not in left_out,
                )

    where = (
        Column("rater", Dtype.NAME, "The rater's code."),
        Column("position", Dtype.INTEGER, "Where the translation came in this rater's order."),
        Column("item", Dtype.INTEGER, "The translation's number in the sample."),
        *_WHOSE,
    )
    counts = Column("counted", Dtype.BOOLEAN, "False for a rater left out by attention checks.")
    yield TidyTable(
        "ratings",
        "One rater's score for one translation on one scale.",
        (
            *where,
            Column("scale", Dtype.LABEL, "The scale's name."),
            Column("score", Dtype.NUMBER, "Higher is better: from 1; ESA 0 to 100; MQM up to 0."),
            Column("source", Dtype.TEXT, "The source, without tags."),
            Column("target", Dtype.TEXT, "The translation."),
            Column("text", Dtype.NAME, "The text that the segment is from."),
            counts,
        ),
        scores,
    )
    if panel.plan.span_scale:
        yield TidyTable(
            "spans",
            "One error that a rater marked. It joins ratings on rater and item.",
            (
                *where,
                Column("side", Dtype.LABEL, "target, or source for an omission in MQM."),
                Column("start", Dtype.INTEGER, "Characters before the span."),
                Column("stop", Dtype.INTEGER, "Characters to its end; start, if ESA's [MISSING]."),
                Column("severity", Dtype.LABEL, "minor or major."),
                Column("category", Dtype.LABEL, "In MQM."),
                Column("weight", Dtype.NUMBER, "In MQM: what it takes off the score."),
                Column("words", Dtype.TEXT, "What was marked."),
                counts,
            ),
            spans,
        )
