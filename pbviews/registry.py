"""The pages, and how a view declares itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pbviews.picture import Picture
from pbviews.settings import Settings


@dataclass(frozen=True)
class Controls:
    """The settings that a view depends on."""

    shown: Sequence[str] = ()
    folded: Sequence[str] = ()
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """Where they differ from those of `Settings`."""
    limits: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    options: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """These two narrow a setting to what the view can use."""
    panel: Sequence[str] = ()
    """Those that belong under the picture, behind one button."""
    unseen: Sequence[str] = ()
    """Those that have no control here."""
    has_quick_look: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return *self.shown, *self.folded, *self.panel, *self.unseen


class View(NamedTuple):
    label: str
    draw: Callable[[Settings], Picture]
    controls: Callable[[Settings], Controls]
    presets: Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Page:
    group: str
    title: str
    tab: str = ""
    """The parameter that picks one of its views."""
    views: dict[str, View] = field(default_factory=dict)

    def view(
        self,
        label: str,
        controls: Controls | Callable[[Settings], Controls],
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        key: str = "",
    ) -> Callable[[Callable[[Settings], Picture]], Callable[[Settings], Picture]]:
        """Declare a view. Its function's name is its key in links, and the first is the page's default."""

        def declare(draw: Callable[[Settings], Picture]) -> Callable[[Settings], Picture]:
            dynamic = controls if callable(controls) else lambda _: controls
            self.views[key or draw.__name__] = View(label, draw, dynamic, presets or {})
            return draw

        return declare


MAIN = "bounds_against_n"
PAGES = {
    MAIN: Page("", "Bounds against n"),
    "lessons": Page("Learn", "Lessons"),
    "playground": Page("Learn", "Playground"),
    "finite_classes": Page("Learn", "Finite classes", "finite_view"),
    "break_a_bound": Page("Learn", "Break a bound"),
    "anatomy": Page("Learn", "Anatomy of a bound"),
    "glossary": Page("Learn", "Glossary"),
    "theta_and_kappa": Page("Explore", "ϑ and κ", "theta_view"),
    "lemma13": Page("Explore", "Lemma 13 is tight", "lemma_view"),
    "ratios": Page("Explore", "Complexity-term ratios", "ratio_view"),
    "coverage": Page("Explore", "Coverage lab"),
    "terms": Page("Explore", "Terms and trade-offs", "terms_view"),
    "rates": Page("Explore", "Rates", "rates_view"),
    "mean_and_variance": Page("Explore", "Mean and variance bounds"),
    "votes": Page("Explore", "Majority votes", "vote_view"),
    "networks": Page("Explore", "Neural networks", "network_view"),
    "published": Page("The two papers", "Published results", "result"),
    "proofs": Page("The two papers", "How the proofs go", "proof_view"),
    "regression": Page("The two papers", "Regression", "regression_view"),
    "repairs": Page("The two papers", "Published and repaired", "repair_view"),
    "certify": Page("Your own data", "Certify your data", "certify_view"),
}
"""In the order of the navigation. Their addresses are public."""
