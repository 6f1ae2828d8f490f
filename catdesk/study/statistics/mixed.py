"""A linear mixed model of an outcome by condition, with crossed random intercepts."""

import math
import warnings
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import mixedlm
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from catdesk.study.statistics.estimate import Estimate

# A random effect's standard deviation below this share of the residual's is zero, as in lme4.
_ZERO = 1e-4
# A fit's time grows with all the levels times the square of those outside the largest grouping.
_MOST_WORK = 4.5e9


class CannotFitError(Exception):
    """The data do not determine the model. The message completes "not fitted, because ..."."""


@dataclass(frozen=True, slots=True)
class MixedFit:
    """A fitted linear mixed model."""

    conditions: tuple[str, ...]
    effects: NDArray[np.float64]
    """Of each condition against the first, whose own is zero."""
    covariance: NDArray[np.float64]
    covariates: tuple[str, ...]
    """Those that were fitted."""
    variances: Mapping[str, float]
    """Of each grouping that was fitted; exactly 0 at the boundary."""
    residual_variance: float
    omitted: Mapping[str, str]
    """Covariates and groupings that the data cannot support, each with the reason."""
    rows: int

    def difference(self, condition: str, baseline: str, freedom: float) -> Estimate:
        contrast = np.zeros(len(self.conditions))
        contrast[self.conditions.index(condition)] += 1
        contrast[self.conditions.index(baseline)] -= 1
        variance = float(contrast @ self.covariance @ contrast)
        return Estimate(float(contrast @ self.effects), math.sqrt(max(variance, 0)), freedom)


def fit_mixed(
    outcome: Sequence[float],
    conditions: Sequence[str],
    groupings: Mapping[str, Sequence[Hashable]],
    covariates: Mapping[str, Sequence[float]] | None = None,
    *,
    reml: bool = True,
) -> MixedFit:
    """Fit outcome ~ condition + covariates + (1 | grouping) + ...; every sequence has one entry
    a row. For an interaction, pass pairs as a grouping's levels."""
    names = tuple(dict.fromkeys(conditions))
    if len(names) < 2:
        raise CannotFitError("there is only one condition")
    omitted: dict[str, str] = {}
    codes = _coded(conditions)
    fixed = [(codes == index).astype(float) for index in range(1, len(names))]
    kept = _usable_covariates(covariates or {}, fixed, omitted)
    fixed += kept.values()
    groups = _usable_groupings(groupings, codes, omitted)
    response = np.asarray(outcome, dtype=float)
    if not groups or len(response) <= len(fixed) + 2:
        raise CannotFitError("there are too few observations")
    # mixedlm solves the first grouping in linear time, so that is to be the largest.
    ordered = sorted(groups, key=lambda name: -groups[name].max())
    sizes = [int(groups[name].max()) + 1 for name in ordered]
    if sum(sizes) * sum(sizes[1:]) ** 2 > _MOST_WORK:
        raise CannotFitError("it is too large for catdesk; the exported R script can fit it")
    design = np.column_stack([np.ones(len(response)), *fixed])
    if np.std(response - design @ np.linalg.lstsq(design, response)[0]) < 1e-9:
        raise CannotFitError("the observations do not vary")

    # mixedlm renames and reorders factor levels, so it is given numbers under names of our own.
    columns = {f"x{index}": column for index, column in enumerate(fixed)}
    levels = {f"g{index}": groups[name] for index, name in enumerate(ordered)}
    formula = "y ~ " + " + ".join([*columns, *(f"(1 | {name})" for name in levels)])
    try:
        with warnings.catch_warnings(), np.errstate(all="ignore"):
            warnings.simplefilter("ignore")
            result = mixedlm.lmer(
                formula, pd.DataFrame({"y": response, **columns, **levels}), REML=reml
            )
            covariance = np.array(result.vcov()[: len(names), : len(names)], dtype=float)
    except (ValueError, RuntimeError, np.linalg.LinAlgError) as error:
        raise CannotFitError("the fit failed numerically") from error
    if not (result.converged and np.isfinite(covariance).all()):
        raise CannotFitError("the fit did not converge")

    covariance[0, :] = covariance[:, 0] = 0
    scales = {
        structure.grouping_factor: abs(float(theta))
        for structure, theta in zip(result.matrices.random_structures, result.theta, strict=True)
    }
    thetas = {name: scales[f"g{ordered.index(name)}"] for name in groups}
    return MixedFit(
        conditions=names,
        effects=np.array([0, *result.beta[1 : len(names)]], dtype=float),
        covariance=covariance,
        covariates=tuple(kept),
        variances={
            name: (theta * result.sigma) ** 2 if theta >= _ZERO else 0.0
            for name, theta in thetas.items()
        },
        residual_variance=float(result.sigma) ** 2,
        omitted=omitted,
        rows=len(response),
    )


def _coded(levels: Sequence[Hashable]) -> NDArray[np.int64]:
    """Numbered by first appearance, so that two equal partitions of the rows get equal codes."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(level, len(numbers)) for level in levels], dtype=np.int64)


def _usable_covariates(
    covariates: Mapping[str, Sequence[float]],
    fixed: list[NDArray[np.float64]],
    omitted: dict[str, str],
) -> dict[str, NDArray[np.float64]]:
    kept: dict[str, NDArray[np.float64]] = {}
    for name, values in covariates.items():
        column = np.asarray(values, dtype=float)
        if np.ptp(column) == 0:
            omitted[name] = "it does not vary"
            continue
        column = (column - column.mean()) / column.std()
        design = np.column_stack([np.ones(len(column)), *fixed, *kept.values(), column])
        if np.linalg.matrix_rank(design, rtol=1e-8) < design.shape[1]:
            omitted[name] = "it follows from the other terms"
        else:
            kept[name] = column
    return kept


def _usable_groupings(
    groupings: Mapping[str, Sequence[Hashable]],
    conditions: NDArray[np.int64],
    omitted: dict[str, str],
) -> dict[str, NDArray[np.int64]]:
    kept: dict[str, NDArray[np.int64]] = {}
    for name, levels in groupings.items():
        codes = _coded(levels)
        earlier = {**kept, "condition": conditions}
        twin = next((other for other in earlier if np.array_equal(earlier[other], codes)), None)
        if codes.max() == 0:
            omitted[name] = "there is only one"
        elif codes.max() == len(codes) - 1:
            omitted[name] = "each occurs only once"
        elif twin:
            omitted[name] = f"it divides the data exactly as {twin} does"
        else:
            kept[name] = codes
    return kept
