"""Curves, captions and formulas for a table with one row for each x and bound, such as `pbcore.sweep` gives."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import pandas as pd
import streamlit as st

from pbcore.arrays import Array
from pbcore.bounds import BOUNDS, POSTERIOR
from ui.marks import Axis, Band, Line, Mark, Region
from ui.palette import GREY, INK, Style, bound_style
from ui.text import asset, listed, number

VACUOUS = Region("Vacuous: no risk exceeds 1", "y", 1, np.inf)


def _wide(frame: pd.DataFrame) -> dict[str, Array]:
    """Each column as a matrix, with one row for each x and one column for each bound."""
    columns = {str(name): values.to_numpy() for name, values in frame.items()}
    if "held_out_error" in columns:
        columns["true_risk"] = columns["held_out_error"]
    bounds = len(set(columns["bound"]))
    return {name: values.reshape(-1, bounds) for name, values in columns.items()}


def _by_bound(wide: dict[str, Array]) -> Iterator[tuple[str, dict[str, Array]]]:
    for i, key in enumerate(wide["bound"][0]):
        yield key, {name: values[:, i] for name, values in wide.items()}


def n_axis(sizes: Sequence[float], log: bool) -> Axis:
    low, high = min(sizes), max(sizes)
    if log:
        return Axis("Sample size n", (low / 1.06, high * 1.06), log)
    margin = 0.02 * (high - low) or 0.05 * low
    return Axis("Sample size n", (low - margin, high + margin))


def curves(frame: pd.DataFrame, x: str = "n", gap: bool = False, risk_name: str = "True risk") -> list[Mark]:
    """Each bound, or its gap, with a band of one standard deviation; and under the bounds, their risk."""
    bands: list[Mark] = []
    lines: list[Mark] = []
    for key, rows in _by_bound(wide := _wide(frame)):
        label, style = BOUNDS[key].label, bound_style(key)
        y, std = (rows["gap"], rows["gap_std"]) if gap else (rows["mean"], rows["std"])
        notes = [
            f"{risk_name} {risk:.4f}" + (f", σ² {number(sigma2)}" if sigma2 > 0 else "")
            for risk, sigma2 in zip(rows["true_risk"], rows.get("sigma2", 0 * y), strict=True)
        ]
        bands.append(Band(label, rows[x], y - std, y + std, style.colour))
        lines.append(Line(label, rows[x], y, style, key, notes))
    if not gap:
        risks, at = wide["true_risk"], wide[x][:, 0]
        lowest, highest = np.fmin.reduce(risks, axis=1), np.fmax.reduce(risks, axis=1)
        bands.append(Band(risk_name, at, lowest, highest, GREY))
        lines.append(Line(risk_name, at, lowest, Style(INK), "true_risk"))
    return [*bands, *lines]


def tightest_where(frame: pd.DataFrame) -> str:
    """Which bound has the lowest mean at which n."""
    wide = _wide(frame)
    sizes, keys, means = wide["n"][:, 0], wide["bound"][0], wide["mean"]
    means = np.where(np.isnan(means), np.inf, means)
    if np.isinf(means).all():
        return "None of the chosen bounds applies here."
    winners = [keys[row.argmin()] if row.min() < 1 else None for row in means]
    if not any(winners):
        return "Every bound shown is **vacuous** at every n: none says more than that the risk is at most 1."
    stretches = [
        (key, [n for _, n in group]) for key, group in groupby(zip(winners, sizes, strict=True), lambda p: p[0])
    ]

    def where(span: list[int]) -> str:
        return f"at n = {span[0]:,}" if len(span) == 1 else f"from n = {span[0]:,} to {span[-1]:,}"

    def name(key: str | None) -> str:
        return f"**{BOUNDS[key].label}**" if key else "no bound under 1"

    if len(keys) == 1:
        text = f"{name(keys[0])} is the only bound shown"
    elif len(stretches) == 1:
        text = f"{name(winners[0])} is the tightest at every n shown"
    elif len(stretches) <= 3:
        text = "Tightest: " + "; ".join(f"{name(key)} {where(span)}" for key, span in stretches)
    else:
        (first, start), (last, end) = stretches[0], stretches[-1]
        text = f"The lead changes {len(stretches) - 1} times: {name(first)} {where(start)}, {name(last)} {where(end)}"
    if winners[-1] is None:
        return f"{text}."
    best = means[-1].argmin()
    risk = wide["true_risk"][-1, best]
    kind = "held-out error" if "held_out_error" in wide else "true risk"
    return f"{text}. At n = {sizes[-1]:,} it certifies {means[-1, best]:.3f} for a {kind} of {risk:.3f}."


def caveats(frame: pd.DataFrame, x: str = "n") -> list[str]:
    """Words for each curve that is missing, vacuous, or about another predictor."""
    notes, vacuous = [], []
    for key, rows in _by_bound(_wide(frame)):
        bound, missing = BOUNDS[key], rows["reason"] != ""
        if missing.any():
            where = "" if missing.all() else f" at {x} = {listed(map(number, rows[x][missing]))}"
            notes.append(f"{bound.label} is not drawn{where}: it {rows['reason'][missing][0]}.")
        if bound.certifies != POSTERIOR and not missing.all():
            notes.append(f"{bound.label} bounds {bound.certifies}, not the posterior.")
        if rows["vacuous"].any():
            vacuous.append(f"{bound.label} ({rows['vacuous'].sum()} of {len(missing)} points)")
    return notes + ([f"Vacuous, at 1 or more: {listed(vacuous)}."] if vacuous else [])


def formulas(keys: Sequence[str]) -> None:
    """Formula, source and assumptions of each bound. Typesetting is slow, so it waits for the click."""
    panel = st.expander("Formulas, sources and assumptions", key="formulas", on_change="rerun")
    if not panel.open:
        return
    with panel:
        for bound in (BOUNDS[key] for key in keys):
            st.markdown(f"**{bound.label}** · {bound.source}")
            st.latex(bound.latex)
            st.caption(f"The rows are i.i.d. {bound.assumptions} It certifies {bound.certifies}.")
        st.markdown(asset("symbols.md"))
        st.markdown(asset("constants.md"))
