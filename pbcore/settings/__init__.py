"""The one table of settings. It drives validation, the dashboard's controls, its URLs and the CLI."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from pbcore.settings import datasets, explanations, inequalities, learning
from pbcore.settings.kinds import Setting

T = TypeVar("T")
SETTINGS: dict[str, Setting] = {
    setting.name: setting for part in (learning, inequalities, datasets, explanations) for setting in part.SETTINGS
}


def check(name: str, value: Any) -> Any:
    return SETTINGS[name].check(value)


def from_table(function: Callable[..., T]) -> Callable[..., T]:
    """Check each keyword argument that is a setting, and give it the table's default if it has none."""
    signature = inspect.signature(function)
    defaults = {
        name: SETTINGS[name].default if parameter.default is parameter.empty else parameter.default
        for name, parameter in signature.parameters.items()
        if name in SETTINGS
    }

    @wraps(function)
    def checked(**arguments: Any) -> T:
        settings = {name: check(name, arguments.get(name, default)) for name, default in defaults.items()}
        return function(**arguments | settings)

    parameters = [p.replace(default=defaults.get(name, p.default)) for name, p in signature.parameters.items()]
    checked.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    return checked
