"""The one table of settings. It drives validation, the dashboard's controls, its URLs and the CLI."""

from typing import Any

from pbcore.settings import learning
from pbcore.settings.kinds import Setting

SETTINGS: dict[str, Setting] = {setting.name: setting for setting in learning.SETTINGS}


def check(name: str, value: Any) -> Any:
    return SETTINGS[name].check(value)


def check_all(**values: Any) -> dict[str, Any]:
    return {name: check(name, value) for name, value in values.items()}
