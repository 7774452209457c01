"""A scene is one link's picture, and its pictures at some positions of its controls, computed ahead."""

import itertools
import math
from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlencode

from pbcore.workers import HOST, Progress, Task, recalled
from pbviews import links
from pbviews.links import State
from pbviews.render.plotly_figure import Json
from pbviews.settings import KINDS
from ui import answers
from ui.lesson_files import Step
from ui.machine import Remembering, TooSlowError
from ui.site.packing import Pieces, thinned

ADVICE = "The full program has it: install PAC-Bayes Explorer, and run pac-bayes."
_MOST_PICTURES = {1: 56, 2: 250, 3: 450}
"""By the number of controls that move together."""
_SECONDS, _BYTES = 3.0, 700_000
"""What such a group may cost. The seconds are the tasks' own estimates, so that every machine makes the same site."""
_SHARE_IF_KNOWN, _FEWEST_POSITIONS = 0.1, 4
_SEEDS = 9


class Plan(NamedTuple):
    link: str
    step: Step | None = None
    following: str = ""
    """The lesson that comes after this one on the site."""


class Scene(NamedTuple):
    script: bytes
    faults: list[str]


class _Ledger(Remembering):
    """Adds up the work, and refuses a picture that needs more than its patience."""

    def __init__(self) -> None:
        self.known: set[Hashable] = set()
        self.seconds, self.patience = 0.0, math.inf

    def run(self, tasks: Sequence[Task], progress: Progress | None) -> list[Any]:
        seconds = sum(task.seconds * (_SHARE_IF_KNOWN if task.key in self.known else 1) for task in tasks)
        if seconds > self.patience:
            raise TooSlowError(seconds)
        self.seconds += seconds
        self.known |= {task.key for task in tasks}
        return [recalled(task.key, partial(task.work, float)) for task in tasks]


def made(plans: Sequence[Plan]) -> list[Scene]:
    """Scenes that share much of their work, such as a step's question and its reveal."""
    token = HOST.set(ledger := _Ledger())
    try:
        return [_Maker(plan, ledger).scene() for plan in plans]
    finally:
        HOST.reset(token)


class _Axis(NamedTuple):
    control: Json
    texts: dict[str, str]
    """For each position of the site's control, the setting's text in the dashboard's link."""
    needed: list[str]

    def spread(self, level: int) -> list[str]:
        """Both ends, and evenly spaced positions. Each level has those of the one before, and about as many more."""
        every, own = list(self.texts), self.control["default"]
        if self.control["type"] == "choice":
            return every
        numbers = [text for text in every if text != "auto"]
        stride = 2 ** max(round(math.log2(len(numbers) / _FEWEST_POSITIONS)) - level, 0)
        inside = numbers[numbers.index(own) % stride if own in numbers else 0 :: stride]
        return [text for text in every if text in {numbers[0], *inside, numbers[-1], *self.needed}]


def _axis(control: Json, state: State, goal: Mapping[str, Any]) -> _Axis:
    name, kind = control["name"], KINDS[control["name"]]
    now = getattr(state.settings, name)
    if control["type"] == "choice":
        return _Axis(control | {"default": now}, {key: key for key, _ in control["options"]}, [now])
    needed = [now, goal.get(name, now)]
    if control["type"] == "span":  # one slider moves the range as a whole
        low, ratio = control["stops"][0], now[0] / now[1]
        values = {top: (max(low, 2 * round(top * ratio / 2)), top) for top in control["stops"] if top >= 5 * low}
        values, needed = values | {ends[1]: ends for ends in needed}, [ends[1] for ends in needed]
        control = control | {"label": "Largest n"}
    elif control["type"] == "number":
        values = {seed: seed for seed in (*range(_SEEDS), *needed)}
    else:
        values = {value: value for value in (*control["stops"], *needed)}
    order = sorted(values, key=lambda value: -math.inf if value is None else value)
    control = control | {"type": "slider", "only": True, "default": _text(needed[0]), "optional": now is None}
    return _Axis(control, {_text(value): kind.format(values[value]) for value in order}, list(map(_text, needed)))


def _text(value: float | None) -> str:
    return "auto" if value is None else f"{value:.15g}"


class _Maker:
    def __init__(self, plan: Plan, ledger: _Ledger) -> None:
        self.plan, self.ledger, self.pieces = plan, ledger, Pieces()
        self.state, self.frame = answers.opened(plan.link)
        self.answers: dict[str, Json] = {}
        self.is_reached = False

    def scene(self) -> Scene:
        self.ledger.patience, before = math.inf, self.ledger.seconds
        fault = self._add({}, {})
        self.ledger.patience = max(_SECONDS / 3, 1.3 * (self.ledger.seconds - before))
        step, axes = self.plan.step, [] if fault else self._axes()
        for group in [axes] if step and len(axes) in _MOST_PICTURES else [[axis] for axis in axes]:
            self._explore(group)
        controls = [control for axis in axes if (control := self._control(axis))]
        answers = dict(self.answers)
        if step and self.state.view and (not controls or self.state.page == "certify"):
            answers = {key: self._still(answer, bool(controls)) for key, answer in answers.items()}
        faults = [fault] * bool(fault)
        if step and step.goal and self.state.settings.phase == "ask" and not self.is_reached:
            faults.append("its goal is met at no position of its controls, not even at those of `then`")
        return Scene(self.pieces.script({"link": self.plan.link, "controls": controls, "answers": answers}), faults)

    def _axes(self) -> list[_Axis]:
        step, frame = self.plan.step, self.frame
        usable = [each for part in ("shown", "folded", "panel") for each in frame.get(part, ())]
        usable = [each for each in usable if each["type"] in ("slider", "span", "choice") or each["name"] == "seed"]
        usual = [each["name"] for each in usable if each in frame["shown"] and not each["name"].endswith("_set")]
        moved = step and [each["name"] for each in usable if each["name"] in step.then][:2]
        names = (step.controls or moved or usual[:2]) if step else usual
        return [_axis(each, self.state, step.then if step else {}) for each in usable if each["name"] in names]

    def _add(self, moves: Mapping[str, str], texts: Mapping[str, str]) -> str:
        """Compute the picture for these moves. Returns why it cannot be shown, if so."""
        if (key := urlencode(moves, safe="*")) in self.answers:
            return ""
        page, own = links.split(self.state.link())
        unset = {name for moved in moves for name in KINDS[moved].resets}
        state, frame = answers.opened(links.joined(page, {k: v for k, v in own.items() if k not in unset} | {**texts}))
        picture = answers.drawn(state) if state.view else None
        fault = ""
        if picture and not picture.charts and (picture.missing or picture.warnings):
            fault = f"it needs {', '.join(picture.missing)}: run `pac-bayes download`" if picture.missing else ""
            fault = fault or picture.warnings[0].replace("\\", "")
        if moves and (fault or frame["notices"]):
            return fault or frame["notices"][0]
        # Why a set is missing would name this machine's folders.
        shown = (
            answers.shown(thinned(picture), state) | {"missing": [], "exports": [], "actions": []} if picture else {}
        )
        self.is_reached |= bool((shown.get("goal") or {}).get("met"))
        if lesson := frame["lesson"]:
            frame = frame | {"tabs": [], "changed": [], "lesson": lesson | {"next": self.plan.following}}
        notices = [f"Some data sets are not on this site. {ADVICE}"] * bool(picture and picture.missing)
        kept = {name: frame[name] for name in ("page", "title", "tabs", "own", "changed", "lesson") if name in frame}
        self.answers[key] = {name: self.pieces.add(part) for name, part in (kept | {"picture": shown}).items()}
        self.answers[key]["notices"] = notices
        return fault

    def _tries(self, axes: Sequence[_Axis], positions: Sequence[str]) -> bool:
        pairs = [(axis, text) for axis, text in zip(axes, positions, strict=True) if text != axis.control["default"]]
        moves = {axis.control["name"]: text for axis, text in pairs}
        patience = self.ledger.patience
        if all(text in axis.needed for axis, text in pairs):
            self.ledger.patience = math.inf
        try:
            return not self._add(moves, {axis.control["name"]: axis.texts[text] for axis, text in pairs})
        except TooSlowError:
            return False
        finally:
            self.ledger.patience = patience

    def _affordable(self, axis: _Axis) -> _Axis:
        """Without the slider's top, where one picture would take too long."""
        texts = list(axis.texts)
        while axis.control["type"] == "slider" and texts[-1] not in axis.needed and not self._tries([axis], texts[-1:]):
            texts = [text for i, text in enumerate(texts) if i < len(texts) * 0.95 - 1 or text in axis.needed]
        return axis._replace(texts={text: axis.texts[text] for text in texts})

    def _explore(self, axes: Sequence[_Axis]) -> None:
        """Ever finer positions, for as long as the last ones suggest that the next can be afforded."""
        # The main page is what most visitors see, and a question that hides its curves has little to move.
        left = 0.0 if self.state.settings.reveal == 0 else 3.0 if self.plan.link == "/" else 1.0
        axes, done, each = [self._affordable(axis) for axis in axes], 0, 0.0
        for level in itertools.count():
            grid = list(itertools.product(*(axis.spread(level) for axis in axes)))
            if level and not (done < len(grid) <= _MOST_PICTURES[len(axes)] and (len(grid) - done) * each < left):
                return
            seconds, size = self.ledger.seconds, self.pieces.size
            for positions in grid:
                self._tries(axes, positions)
            spent = max((self.ledger.seconds - seconds) / _SECONDS, (self.pieces.size - size) / _BYTES)
            left, each, done = left - spent, spent / (len(grid) - done), len(grid)

    def _control(self, axis: _Axis) -> Json | None:
        name, own = axis.control["name"], axis.control["default"]
        texts = [text for text in axis.texts if text == own or urlencode({name: text}, safe="*") in self.answers]
        if len(texts) < 2:
            return None
        if axis.control["type"] == "choice":
            return axis.control | {"options": [option for option in axis.control["options"] if option[0] in texts]}
        return axis.control | {"stops": [float(text) for text in texts if text != "auto"]}

    def _still(self, answer: Json, has_controls: bool) -> Json:
        words = "Here you cannot bring a file of your own." if has_controls else "This is a still picture."
        return answer | {"notices": [*answer["notices"], f"{words} {ADVICE}"]}
