import ast
import re
from pathlib import Path

import pytest
from ui.settings import SETTINGS

import pbcore
from pbcore.bounds import BOUNDS, STATISTICS

ROOT = Path(__file__).parent.parent
ABOVE_PBCORE = ("ui", "pages", "app", "streamlit", "plotly", "matplotlib")
ABOVE_LAYERS = (*ABOVE_PBCORE, "pbcore.experiments", "pbcore.cli")
FORBIDDEN = {
    "ui/**/*.py": ("pages", "app"),
    "pbcore/experiments/**/*.py": (*ABOVE_PBCORE, "pbcore.cli"),
    "pbcore/settings/*.py": ABOVE_LAYERS,
    "pbcore/bounds/*.py": (*ABOVE_LAYERS, "pbcore.problems", "pbcore.data"),
    "pbcore/problems/*.py": (*ABOVE_LAYERS, "pbcore.bounds", "pbcore.data"),
    "pbcore/data/**/*.py": (*ABOVE_LAYERS, "pbcore.bounds", "pbcore.problems"),
    "pbcore/concentration.py": (*ABOVE_LAYERS, "pbcore.bounds", "pbcore.problems", "pbcore.data"),
    "pbcore/numerics.py": (*ABOVE_LAYERS, "pbcore.bounds", "pbcore.problems", "pbcore.data"),
    "pbcore/cli.py": ("ui", "pages", "plotly"),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("pattern", FORBIDDEN)
def test_imports_go_one_way(pattern):
    paths = list(ROOT.glob(pattern))
    assert paths
    for path in paths:
        assert not [
            name for name in imports(path) if any(f"{name}.".startswith(f"{f}.") for f in FORBIDDEN[pattern])
        ], path


def test_the_docs_name_every_bound_statistic_setting_and_export():
    docs = " ".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    named = set(re.findall(r"`(?:pbcore\.)?(\w+)[`(]", docs))
    assert {*BOUNDS, *STATISTICS, *SETTINGS, *pbcore.__all__, *pbcore.figures.__all__} - named == set()


@pytest.mark.parametrize("name", SETTINGS)
def test_every_setting_survives_a_url(name):
    setting = SETTINGS[name]
    assert setting.parse(setting.format(setting.default)) == setting.default
