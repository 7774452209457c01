import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """Public data and reference values, which are kept beside the checkout and not in it."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "reference").is_dir():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("../shared, with the UCI files, is absent")
    return folder
