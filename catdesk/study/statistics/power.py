"""What saving a design could detect, before any data exist."""

import math

from scipy.optimize import brentq
from scipy.special import nctdtr, stdtrit

from catdesk.study.statistics.estimate import ALPHA

POWER = 0.8

# Standard deviations of log time. The segment's is of the size seen in Toral, Wieling and Way
# (2018); the others are assumptions.
TRANSLATOR_BY_CONDITION = 0.07
TEXT_BY_CONDITION = 0.15
TASK = 0.12
SEGMENT = 1.0
# No variance is estimated below zero, so the interval is this much wider than it need be.
_WIDER = 1.08


def detectable_saving(
    translators: int, texts: int, conditions: int, segments_per_text: float
) -> float | None:
    """The smallest share of time saved that the total-time ratio's interval shows four times in
    five, in a Latin square over the measured texts. None where there can be no interval."""
    if translators < 2 or not 2 <= conditions <= texts or segments_per_text <= 0:
        return None
    tasks = translators * texts / conditions
    variance = (TASK**2 + SEGMENT**2 / segments_per_text) / tasks
    variance += TRANSLATOR_BY_CONDITION**2 / translators + TEXT_BY_CONDITION**2 / texts
    error, freedom = _WIDER * math.sqrt(2 * variance), min(translators, texts) - 1
    critical = stdtrit(freedom, 1 - ALPHA / 2)
    shift = brentq(lambda shift: 1 - nctdtr(freedom, shift, critical) - POWER, 0, 2 * critical)
    return 1 - math.exp(-shift * error)
