"""The option of every command that takes line-aligned translations."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from catdesk.errors import CatdeskError
from catdesk.study.judging.line_order import LineOrderError


def order_checked(handler: Callable[..., None]) -> Callable[..., None]:
    """Adds --trust-order, and names it when a file is refused."""

    @click.option("--trust-order", is_flag=True, help="Take lines that seem shifted or shuffled.")
    @wraps(handler)
    def run(**arguments: Any) -> None:
        try:
            handler(**arguments)
        except LineOrderError as error:
            raise CatdeskError(f"{error} If the order is right, add --trust-order.") from error

    return run
