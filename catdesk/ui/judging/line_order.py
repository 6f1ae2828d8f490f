"""Importing line-aligned translations whose order may be wrong."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from catdesk.errors import Cancelled
from catdesk.study.judging.line_order import LineOrderError
from catdesk.ui.widgets.messages import ask
from catdesk.ui.wording import tr

Result = TypeVar("Result")


def order_checked(parent: QWidget, take: Callable[[bool], Result]) -> Result:
    """`take` is told whether to trust the order, which only the user can say."""
    try:
        return take(False)
    except LineOrderError as error:
        if ask(parent, str(error), tr("The order is right: import"), final=True):
            return take(True)
        raise Cancelled from error
