"""What saving a design could detect, before any data exist."""

import math

from scipy.optimize import brentq
from scipy.special import nctdtr, stdtrit

from catdesk.study.statistics.estimate import ALPHA

POWER = 0.8

# Standard deviations of log time. The segment's is of the size seen in Toral, Wieling and Way
# (2018); the other two are assumptions. A task's covers both its text and its session.
TRANSLATOR_BY_CONDITION = 0.07
TASK = 0.15
SEGMENT = 1.0


def detectable_saving(
    translators: int, tasks_per_condition: float, segments_per_task: float
) -> float | None:
    """The smallest share of time saved that the total time ratio's interval shows four times in
    five. `tasks_per_condition` is for each translator. None where there can be no interval."""
    if translators < 2 or tasks_per_condition <= 0 or segments_per_task <= 0:
        return None
    within = (TASK**2 + SEGMENT**2 / segments_per_task) / tasks_per_condition
    error = math.sqrt(2 * (TRANSLATOR_BY_CONDITION**2 + within) / translators)
    freedom = translators - 1
    critical = stdtrit(freedom, 1 - ALPHA / 2)
    shift = brentq(lambda shift: 1 - nctdtr(freedom, shift, critical) - POWER, 0, 2 * critical)
    return 1 - math.exp(-shift * error)
