"""One sample in two dimensions, and the same story in weight space."""

import numpy as np

from pbcore import figures
from pbviews import axes
from pbviews.marks import Axis, Chart, Line, Mark, Points
from pbviews.palette import BLUE, GREEN, GREY, INK, ORANGE, PINK, PURPLE, RED, Style
from pbviews.picture import Picture, computed
from pbviews.plane import boundaries, circles
from pbviews.registry import PAGES, Controls
from pbviews.settings import SWEEP_FOLDED, Settings
from pbviews.text import fixed, note, number, tex

FITS = {
    "fit": ("ĥ", "Posterior, at ĥ", Style(INK)),
    "first_fit": ("ĥ₁", "Prior at ĥ₁", Style(GREEN, "dash")),
    "second_fit": ("ĥ₂", "Prior at ĥ₂", Style(PURPLE, "dashdot")),
}


@PAGES["anatomy"].view(
    "",
    Controls(("n", "noise", "lam", "sigma2", "delta"), SWEEP_FOLDED[1:], {"n": 80, "sigma2": 0.05}, {"n": (20, 2000)}),
)
def anatomy(s: Settings) -> Picture:
    options = s.learner()
    options["d"] = 2
    result = computed(figures.anatomy, n=s.n, constants=s.constants, **options)
    table, numbers = {name: column.to_numpy() for name, column in result.frame.items()}, result.frame.iloc[0]
    points = np.c_[table["x1"], table["x2"]]
    at = {kind: points[table["kind"] == kind] for kind in (*FITS, "draw")}
    risk, truth, v, v_prime, value = (fixed(numbers[name]) for name in ("risk", "true_risk", "v", "v_prime", "value"))
    kl, comp = ("0" if numbers[name] < 1e-6 else number(numbers[name]) for name in ("kl", "comp"))

    sample: list[Mark] = [boundaries("Posterior draws", at["draw"], Style(GREY), width=0.6)]
    for label, colour in ((1, BLUE), (0, ORANGE)):
        for half, shape in ((1, "circle"), (2, "square")):
            x1, x2 = points[(table["half"] == half) & (table["label"] == label)].T
            sample.append(
                Points(f"Class {label}", x1, x2, Style(colour, marker=shape), 7, f"Class {label}" * (half - 1))
            )
    share = np.abs(table["p"] - table["r"])
    unstable, wrong, rings = points[share > 0.02].T, points[table["r"] == 1].T, 10 + 16 * np.sqrt(share[share > 0.02])
    sample += [
        *(boundaries(name, at[kind], style) for kind, (name, _, style) in FITS.items()),
        Points("In Vₙ", unstable[0], unstable[1], Style(RED, marker="circle-open"), rings),
        Points("In V′ₙ", wrong[0], wrong[1], Style(PINK, marker="diamond-open"), 15),
    ]

    full, path = at["fit"][0], np.concatenate([at["first_fit"], at["fit"], at["second_fit"]])
    space = [
        circles("Fixed prior", np.zeros(2), s.prior_sigma2**0.5, Style(GREY, "dot")),
        *(circles(name, at[kind][0], numbers["sigma2"] ** 0.5, style) for kind, (_, name, style) in FITS.items()),
        Line("Distance in KL", [0, full[0]], [0, full[1]], Style(GREY, marker="circle")),
        Line("Distances in COMP", path[:, 0], path[:, 1], Style(RED, marker="circle")),
    ]
    reach = axes.round_range(np.abs(np.concatenate([np.r_[line.x, line.y] for line in space])), tight=True)[1]
    relation = r"\le" if numbers["true_risk"] <= numbers["value"] else ">"
    planes = Axis("h₁", (-reach, reach)), Axis("h₂", (-0.75 * reach, 0.75 * reach))
    return Picture(
        rf"$\text{{true risk }} {tex(truth)} \;{relation}\; \text{{empirical risk }} {tex(risk)} + "
        rf"\text{{charge}}(\mathrm{{COMP}}, V_n, V'_n) = {tex(value)}$",
        f"The posterior errs on **L = {risk}** of these rows, and on {truth} of new ones. "
        f"It lies **KL = {kl}** from the "
        f"fixed prior, and **COMP = {comp}** from the halves' priors. With **Vₙ = {v}** and **V′ₙ = {v_prime}**, the "
        f"un-expected Bernstein bound is **{value}**{', which is vacuous' * bool(numbers['value'] >= 1)}.",
        [
            Chart(
                "sample",
                result,
                Axis("x₁", (-4, 4)),
                Axis("x₂", (-3, 3)),
                sample,
                f"The sample: Vₙ = {v}, V′ₙ = {v_prime}",
                square=True,
            ),
            Chart(
                "weights",
                result,
                *planes,
                space,
                f"Weight space at σ² = {number(numbers['sigma2'])}: KL = {kl}, COMP = {comp}",
                square=True,
            ),
        ],
        ["Round points are the first half of the rows, and square ones the second."],
        text=note("why", "anatomy"),
    )
