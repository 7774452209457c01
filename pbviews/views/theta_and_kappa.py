"""The functions behind the two Bernstein inequalities, and what the un-expected one pays."""

from collections.abc import Callable, Sequence

import numpy as np

from pbcore import figures, kappa, theta
from pbcore.figures.inequalities import LARGEST_RATE
from pbviews import axes, maps
from pbviews.marks import Axis, Chart, Line, Points, Region, Rule
from pbviews.palette import BLUE, GREEN, GREY, INK, RED, Style
from pbviews.picture import Picture, computed
from pbviews.registry import PAGES, Controls
from pbviews.settings import KINDS, Settings
from pbviews.text import apart, note, number, tex

PAGE, UNEXPECTED, BERNSTEIN = PAGES["theta_and_kappa"], Style(RED), Style(BLUE, "dash")


def with_rate(*shown: str, folded: Sequence[str] = (), **defaults: float) -> Callable[[Settings], Controls]:
    """Controls that begin with b and η, where η stops short of 1/b."""

    def controls(s: Settings) -> Controls:
        largest = max(eta for eta in getattr(KINDS["eta"], "stops", ()) if eta * s.b <= LARGEST_RATE)
        largest = s.eta if largest < s.eta <= LARGEST_RATE / s.b else largest
        return Controls(("b", "eta", *shown), folded, defaults, {"eta": (0, largest)})

    return controls


@PAGE.view("ϑ and κ", with_rate())
def functions(s: Settings) -> Picture:
    result, u = computed(figures.coefficients, b=s.b), s.eta * s.b
    table, (outside, inside) = result.frame, apart(theta(u), kappa(u))
    fails, extra = table["quadratic_fails_past"].iloc[0], number(100 * (theta(u) / kappa(u) - 1))
    both = [
        Line("ϑ(u), with a pole at 1", table["u"], table["theta"], UNEXPECTED, "theta"),
        Line("κ(u)", table["u"], table["kappa"], BERNSTEIN, "kappa"),
        Rule("common limit ½", "y", 0.5),
        Rule(f"u = ηb = {number(u)}", "x", u),
        Region("", "x", 1, 2),
    ]
    coefficients = [
        Line("c = ηϑ(ηb)", table["eta"], table["unexpected"], UNEXPECTED, "unexpected"),
        Line("ηκ(ηb)", table["eta"], table["bernstein"], BERNSTEIN, "bernstein"),
        Line("η/2", table["eta"], table["half"], Style(GREY, "dot"), "half"),
        Line("η/2 + 11bη²/20", table["eta"], table["quadratic"], Style(GREEN, "dashdot"), "quadratic"),
        Points("The quadratic fails from here", [fails], [fails * theta(fails * s.b)], Style(INK, marker="x")),
        Rule("η", "x", s.eta),
    ]
    return Picture(
        rf"$\displaystyle \vartheta(u) = \frac{{-\ln(1-u) - u}}{{u^2}} = {tex(outside)} \;>\; "
        rf"\kappa(u) = \frac{{e^u - u - 1}}{{u^2}} = {tex(inside)}$ at $u = \eta b = {tex(u)}$",
        f"ϑ weighs the observed X² in a moment bound, and κ its unknown mean. Here observing costs **{extra}% more**. "
        "The "
        f"quadratic bound on ηϑ(ηb) {'holds' if s.eta <= fails else 'fails'}; "
        f"it fails past η = {apart(fails, s.eta, 4)[0]}.",
        [
            Chart(
                "functions",
                result,
                Axis("u", (0, 1.05)),
                Axis("Value", (0, max(4, 1.1 * theta(u)))),
                both,
                f"ϑ is {extra}% above κ",
            ),
            Chart(
                "coefficients",
                result,
                Axis("η", (0, 1 / s.b)),
                Axis("Coefficient", (0, 1.5 / s.b)),
                coefficients,
                "Their coefficients",
            ),
        ],
        notes=note("theta_and_kappa", "functions"),
    )


@PAGE.view("The proof's picture", with_rate())
def proof(s: Settings) -> Picture:
    result, b = computed(figures.tangent_picture, b=s.b, eta=s.eta), s.b
    table = result.frame
    at_b = table.iloc[(table["x"] - b).abs().argmin()]
    overshoot, x_axis, beyond = (
        at_b["with_kappa"] - at_b["line"],
        Axis("x", (-b, 1.3 * b)),
        Region("x > b", "x", b, np.inf),
    )
    sides = [
        Line("1 − ηx", table["x"], table["line"], Style(INK), "line"),
        Line("exp(−ηx − η²ϑ(ηb)x²)", table["x"], table["curve"], UNEXPECTED, "curve"),
        Line("The same with κ", table["x"], table["with_kappa"], BERNSTEIN, "with_kappa"),
        Points("Touching points", [0, b], [1, at_b["line"]], Style(RED, marker="circle")),
    ]
    room = {name: table["line"] - table[name] for name in ("curve", "with_kappa")}
    reach = axes.round_range([room["curve"][table["x"].between(0, b)].max(), overshoot])[1]
    rooms = [
        Line("Line − curve", table["x"], room["curve"], UNEXPECTED),
        Line("The same with κ", table["x"], room["with_kappa"], BERNSTEIN, "with_kappa"),
        Rule("", "y", 0),
    ]
    return Picture(
        rf"$\exp(-\eta x - \eta^2 \vartheta(\eta b)\,x^2) \le 1 - \eta x$ for $x \le b = {tex(b)}$, "
        rf"with $\vartheta(\eta b) = {tex(theta(s.eta * b))}$",
        f"The curve lies under the line, and **touches it at 0 and at b**. So ϑ is the least weight that works, and a "
        f"distribution on 0 and b is the hardest case. With κ the curve would overshoot at b by {number(overshoot)}.",
        [
            Chart("tangent", result, x_axis, Axis("Value", (-0.3, 2)), [*sides, beyond], "Inequality (20)"),
            Chart("room", result, x_axis, Axis("Difference", (-reach, reach)), [*rooms, beyond], "Magnified"),
        ],
        notes=note("theta_and_kappa", "proof"),
    )


@PAGE.view("The price of moving X² out", with_rate("mean", "spread", "lowest", mean=0.1, spread=0.9))
def price(s: Settings) -> Picture:
    result = computed(figures.moments, b=s.b, eta=s.eta, mean=s.mean, spread=s.spread, lowest=s.lowest)
    shape, table = computed(figures.distribution, mean=s.mean, spread=s.spread), result.frame
    here = table.iloc[(table["eta"] - s.eta).abs().argmin()]
    ours, theirs, swapped = (apart(round(here[name], 12), 1, 4)[0] for name in ("unexpected", "bernstein", "swapped"))
    marks = [
        Line("Lemma 13: cX²", table["eta"], table["unexpected"], UNEXPECTED, "unexpected"),
        Line("Bernstein: s·E X²", table["eta"], table["bernstein"], BERNSTEIN, "bernstein"),
        Line("sX², with no guarantee", table["eta"], table["swapped"], Style(GREEN, "dot"), "swapped"),
        Rule("right side: 1", "y", 1),
        Rule("η", "x", s.eta),
    ]
    y_axis = Axis(
        "Moment",
        (1 - axes.round_range(1.001 - axes.heights(marks))[1], 1 + axes.round_range(axes.heights(marks) - 0.99)[1]),
    )
    values, chances = (
        s.b * (s.lowest + (1 - s.lowest) * shape.frame["value"].to_numpy()),
        shape.frame["probability"].to_numpy(),
    )
    return Picture(
        rf"$\mathbb{{E}}\,e^{{\eta(\mathbb{{E}}X - X - cX^2)}} = {tex(ours)} \le 1$ with $c = \eta\vartheta(\eta b)$, "
        r"and "
        rf"$\mathbb{{E}}\,e^{{\eta(\mathbb{{E}}X - X - s\,\mathbb{{E}}X^2)}} = {tex(theirs)} \le 1$ "
        r"with $s = \eta\kappa(\eta b)$",
        "Only the first can be used on a sample, and it pays the larger weight. At Bernstein's weight s, "
        "X² outside the "
        f"expectation gives {swapped}, which "
        f"{'**breaks** the inequality' if round(here['swapped'], 12) > 1 else 'happens to hold here'}.",
        [
            Chart("moments", result, Axis("η", (0, 1 / s.b)), y_axis, marks, "The two sides"),
            maps.distribution_chart("distribution", shape, values, chances, s.b / 60, (-1.05 * s.b, 1.05 * s.b)),
        ],
        notes=note("theta_and_kappa", "price"),
    )
