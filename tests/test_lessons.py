"""Each lesson's claims, against the tables that its pages get from pbcore; and faulty lessons."""

import re

import numpy as np
import pytest

from tests import views
from ui import display, lesson_files

LESSONS = {name: lesson_files.load(path) for name, path in lesson_files.paths().items()}
STEPS = [(name, number) for name, lesson in LESSONS.items() for number in range(1, len(lesson.steps) + 1)]


def reader(monkeypatch, name, number, phase):
    """Open a step, and return `read(column, **filters)` over the tables that it draws."""
    frames, show = [], display.show
    with monkeypatch.context() as patch:
        patch.setattr(display, "show", lambda r, *more, **named: frames.append(r.frame) or show(r, *more, **named))
        app = views.run("lessons", {"lesson": name, "step": str(number), "phase": phase})
    assert not app.warning
    assert not app.error
    assert not any("left the path" in element.value for element in app.markdown)

    def read(column, **filters):
        frame = next(frame for frame in reversed(frames) if {column, *filters} <= set(frame))
        for by, value in filters.items():
            frame = frame[frame[by] == value if isinstance(value, str | bool) else np.isclose(frame[by], value, atol=0)]
        values = frame[column].to_numpy()
        assert values.size, (column, filters)
        return values[0] if (values == values[0]).all() and values.dtype != bool else values

    return read


@pytest.mark.parametrize(("name", "number"), STEPS)
def test_a_steps_claims_hold(monkeypatch, name, number):
    step = LESSONS[name].steps[number - 1]
    names = {"was": reader(monkeypatch, name, number, "ask"), "now": reader(monkeypatch, name, number, "reveal")}
    assert step.checks
    for check in step.checks:
        assert eval(check, names), check
    for figure in re.findall(r"\d+\.\d+|\d+(?=%)", step.explain):
        assert figure in " ".join(step.checks), f"no check mentions {figure}"


GOOD = "title: Mine\nsteps:\n  - ask: Up?\n    choices: [yes, no]\n    answer: 2\n    set: {d: 5}\n    explain: No.\n"


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.setenv("PAC_BAYES_LESSONS", str(tmp_path))
    return tmp_path / "3 Mine.YML"


def test_a_lecturers_own_lesson_runs(own):
    own.write_text(GOOD, encoding="utf-8-sig")
    app = views.run("lessons", {"lesson": "mine", "phase": "reveal"})
    assert app.query_params["d"] in ("5", ["5"])
    assert any(element.value == "**no.** No." for element in app.markdown)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("d: 5", "d: 900", "line 6: d must be in"),
        ("d: 5", "colour: red", "line 6: there is no setting called colour"),
        ("d: 5", "step: 2", "line 6: a step cannot set step"),
        ("answer: 2", "answer: 3", "line 5: answer must be the number of one of the 2 choices"),
        ("answer", "anser", "line 5: anser is unknown"),
        ("answer: 2", "page: nowhere", "line 5: page must be one of"),
        ("answer: 2", "ask: Again?", "line 5: ask is given twice"),
        ("    explain: No.\n", "", "line 3: explain is missing"),
        ("No.", "Note: no.", "line 7: mapping values are not allowed"),
        (GOOD, "", "it is empty"),
    ],
)
def test_a_faulty_lesson_gets_a_message_with_its_place(own, old, new, message):
    own.write_text(GOOD.replace(old, new))
    app = views.run("lessons", {})
    assert f"3 Mine.YML, {message}" in app.error[0].value
    assert sum(button.label.startswith("Start") for button in app.button) == len(LESSONS)


@pytest.mark.parametrize("query", [{"lesson": "none-such"}, {"lesson": "confidence", "step": "99"}])
def test_a_link_to_no_step_gets_a_notice(query):
    app = views.run("glossary", query)
    assert "The lesson cannot be opened" in app.warning[0].value
    assert not {"lesson", "step"} & set(app.query_params)
