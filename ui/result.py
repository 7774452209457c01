"""A table together with the public pbcore call that made it, which is what every export records."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

import pbcore
from pbcore.data.files.table import Table

VERSION = f"PAC-Bayes Explorer {pbcore.__version__}"


@dataclass(frozen=True)
class Result:
    frame: pd.DataFrame
    function: Callable[..., pd.DataFrame]
    arguments: dict[str, Any]
    pinned: "Result | None" = None
    """An earlier result that is drawn behind this one."""

    def call(self, lines: bool = False) -> str:
        """As Python, with the defaults written out. It is ASCII, and users' text is inside string literals."""
        parameters = inspect.signature(self.function).parameters.values()
        defaults = {p.name: p.default for p in parameters if p.default is not p.empty and p.name != "progress"}
        arguments = [f"{name}={_python(value)}" for name, value in (defaults | self.arguments).items()]
        module = "pbcore" if self.function.__name__ in pbcore.__all__ else "pbcore.figures"
        inside = "\n" + "".join(f"    {argument},\n" for argument in arguments) if lines else ", ".join(arguments)
        return f"{module}.{self.function.__name__}({inside})"

    def record(self) -> str:
        return f"{VERSION}: {self.call()}" + (f"; pinned: {self.pinned.call()}" if self.pinned else "")


def _python(value: Any) -> str:
    if isinstance(value, Table):
        options = "".join(f", {name}={option!a}" for name, option in value.options.items())
        return f"pbcore.read_table({value.name!a}{options})"
    return ascii(value if isinstance(value, str) or value is None else np.asarray(value).tolist())
