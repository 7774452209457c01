"""What d1f5de8 released, recorded by running that commit: signatures, tables, flags, links and stored files."""

import inspect
import io
import json
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import pbcore
from benchmarks.files import certified
from pbcore import cli
from pbviews import drawing, links
from tests import views
from ui import answers

RELEASED = Path(__file__).parent / "released"
SIGNATURES, TABLES, FLAGS, CALLS = (
    json.loads((RELEASED / f"{name}.json").read_text(encoding="utf-8"))
    for name in ("signatures", "tables", "flags", "links")
)
_X = np.random.default_rng(0).normal(size=(200, 3))
NAMES = {"pbcore": pbcore, "X": _X, "y": _X[:, 0] + np.sin(9 * _X[:, 1]) > 0}


def assert_as_released(frame, call):
    """Five evenly spaced rows were kept of each table. Columns may be added after the released ones."""
    rows, columns = TABLES[call].values()
    assert (len(frame), list(frame)[: len(columns)]) == (rows, list(columns))
    kept = frame.iloc[np.unique(np.linspace(0, rows - 1, 5).astype(int))]
    for name, expected in columns.items():
        values = [None if pd.isna(value) else value for value in kept[name].tolist()]
        assert values == [pytest.approx(x, rel=1e-5, abs=1e-6) if isinstance(x, float) else x for x in expected], name


@pytest.mark.parametrize("name", SIGNATURES)
def test_every_argument_keeps_its_default(name):
    parameters = inspect.signature(eval(name, NAMES)).parameters
    now = {p.name: "required" if p.default is p.empty else p.default for p in parameters.values()}
    assert json.loads(json.dumps(now)).items() >= SIGNATURES[name].items()


@pytest.mark.parametrize("call", TABLES, ids=lambda call: call[7:70])
def test_every_table_keeps_its_columns_and_values(call):
    assert_as_released(eval(call, NAMES), call)


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag_is_still_there(command, capsys):
    with pytest.raises(SystemExit):
        cli.main([*command.split(), "--help"])
    assert set(capsys.readouterr().out.replace("[", " ").replace("]", " ").split()) >= set(FLAGS[command])


def test_an_exported_script_runs(capsys):
    names = runpy.run_path(RELEASED / "exported_script.py")
    np.testing.assert_allclose(pd.read_csv(io.StringIO(capsys.readouterr().out))["mean"], names["table"]["mean"])
    assert set(names["pinned"]["bound"]) == {"maurer", "catoni"}


def test_the_certificate_keeps_its_form():
    def form(value):
        if isinstance(value, dict):
            return {(key, *inner) for key, item in value.items() for inner in form(item)}
        return set().union(*map(form, value)) if isinstance(value, list) else {(type(value).__name__,)}

    before = json.loads((RELEASED / "certificate.json").read_text(encoding="utf-8"))
    now = certified(pd.read_csv(RELEASED.parent / "samples" / "rare_class.csv"))
    assert form(now) >= form(before)
    assert all(now[key] == before[key] for key in ("headline", "positive", "rows_used", "features"))


@pytest.mark.parametrize("link", (RELEASED / "links.txt").read_text(encoding="utf-8").split(), ids=lambda x: x[:60])
def test_a_link_still_means_what_it_did(link):
    (state, frame), texts = answers.opened(link), links.split(link)[1]
    assert not frame["notices"]
    for name in texts.keys() - state.place.keys():
        assert getattr(state.settings, name) == links.kind_of(name).parse(name, texts[name])
    if link in CALLS:
        # The release wrote every setting into its links. These are shorter, and some views now average fewer runs.
        state = (
            links.read(views.changed(link, runs=10)) if "runs=10" in CALLS[link] and "runs" in state.defaults else state
        )
        assert_as_released(views.frames(drawing.picture_of(state))[0], CALLS[link])
