"""What a visitor takes away, from every view."""

import io
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from ui.marks import Axis, Chart, Line
from ui.result import VERSION, Result

import pbcore
from pbcore import figures
from tests import views
from ui import bound_curves, display, exports, paper_figure

AWKWARD = ["=SUM(A1)", r"$x^$ \input{a} 50% #1 & _", "</script><b>", "[*] Größe ± δ 10⁻⁶ 日", 'a"b\nc']


def drawn(monkeypatch, page, query):
    charts, tables = [], []
    monkeypatch.setattr(display, "show", lambda result, chart, *_, **__: charts.append((result, chart)))
    monkeypatch.setattr(display, "table", lambda result, shown, _: tables.append((result, shown)))
    views.run(page, {"runs": "2", "n_range": "100,300", "samples": "20"} | query)
    return charts, tables


def compiles(fragment, folder):
    if not shutil.which("pdflatex"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("pdflatex is not installed")
    (folder / "table.tex").write_text(fragment, encoding="ascii")
    document = r"\documentclass{article}\begin{document}\input{table}\end{document}"
    run = subprocess.run(["pdflatex", "-halt-on-error", document], cwd=folder, capture_output=True, input=b"")
    assert run.returncode == 0, run.stdout.decode()[-1000:]


@pytest.mark.filterwarnings("error::UserWarning")  # a glyph that the fonts lack
@pytest.mark.parametrize(
    ("page", "view"), [*views.VIEWS, ("bounds_against_n", {"play": "delta", "pin": "d:2"})], ids=str
)
def test_every_view_exports(page, view, monkeypatch, tmp_path, capsys):
    charts, tables = drawn(monkeypatch, page, view)
    assert charts or (page, view) in views.WITHOUT_CHARTS
    for result, chart in charts:
        assert VERSION.encode() in paper_figure.image(chart, "svg", result.record())
    for result in {id(result): result for result, _ in charts + tables}.values():
        exec(exports.script(result), {})
        recomputed = pd.read_csv(io.StringIO(capsys.readouterr().out))
        saved = pd.read_csv(io.StringIO(exports.csv(replace(result, pinned=None))))
        assert saved.pop("made_by")[0].startswith(VERSION)
        pd.testing.assert_frame_equal(saved, recomputed)
    for result, shown in tables:
        compiles(exports.latex(result, shown), tmp_path)


@pytest.fixture
def sweep():
    arguments = {"n": [np.int64(100), 400], "runs": 2, "seed": 7, "bounds": ("maurer",)}
    return Result(pbcore.sweep(**arguments), pbcore.sweep, arguments)


def test_images_hold_the_curves_and_the_record(sweep):
    chart = Chart(bound_curves.n_axis([100, 400], log=True), Axis("Bound", (0, 1)), bound_curves.curves(sweep.frame))
    np.testing.assert_allclose(paper_figure.figure(chart).axes[0].lines[0].get_ydata(), sweep.frame["mean"])
    png = Image.open(io.BytesIO(paper_figure.image(chart, "png", sweep.record())))
    assert png.width > 1500
    assert png.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    assert all(words in png.info["Description"] for words in (VERSION, "seed=7", "delta=0.05", "n=[100, 400]"))
    pdf = paper_figure.image(chart, "pdf", sweep.record())
    assert b"seed=7" in pdf
    assert b"/Type3" not in pdf


def test_a_script_reads_the_users_file_as_the_page_did(tmp_path):
    rng, name = np.random.default_rng(0), 'it\'s "mine".csv'
    frame = pd.DataFrame({AWKWARD[0]: rng.normal(size=40), AWKWARD[1]: rng.choice(AWKWARD[:3], 40)})
    frame.to_csv(tmp_path / name, index=False)
    table = replace(pbcore.read_table(tmp_path / name, target=AWKWARD[1], positive=AWKWARD[2]), name=name)
    result = Result(figures.tightest_classifier(dataset=table), figures.tightest_classifier, {"dataset": table})
    (tmp_path / "figure.py").write_text(exports.script(result), encoding="ascii")
    output = subprocess.run([sys.executable, "figure.py"], cwd=tmp_path, capture_output=True, check=True).stdout
    np.testing.assert_allclose(pd.read_csv(io.BytesIO(output))["mean"], result.frame["mean"])
    assert pd.read_csv(io.StringIO(exports.csv(result)))["column"][0] == "'=SUM(A1)"


@pytest.mark.filterwarnings("ignore:Glyph")
def test_users_text_stays_text(sweep, tmp_path):
    chart = Chart(Axis(AWKWARD[1]), Axis(AWKWARD[2]), [Line(name, [0, 1], [0, 1]) for name in AWKWARD], AWKWARD[1])
    assert paper_figure.image(chart, "pdf", "").startswith(b"%PDF")
    assert "</script><b>" not in exports.html(sweep, chart)
    fragment = exports.latex(sweep, pd.DataFrame({AWKWARD[1]: AWKWARD, "n": [1.5, np.nan, 2, 3, 4]}))
    assert r"\input" not in fragment
    compiles(fragment, tmp_path)
