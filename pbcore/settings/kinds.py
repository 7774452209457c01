"""The kinds of setting. Each checks a value, and reads and writes it as text for URLs and the CLI."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from pbcore.arrays import checked


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    default: Any
    help: str

    def check(self, value: Any) -> Any:
        """Return the value in its plain form, or raise ValueError naming the setting and its range."""
        raise NotImplementedError

    def parse(self, text: str) -> Any:
        return self.check(text)

    def format(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Number(Setting):
    low: float
    high: float
    stops: tuple[float, ...] = ()
    """A slider's positions. Links may hold any value between the first and the last."""
    ends: str = "[]"
    whole: bool = False
    optional: bool = False
    """Whether None is allowed, written "auto"."""

    def check(self, value: Any) -> Any:
        if value is None and self.optional:
            return None
        number = checked(self.name, value, self.low, self.high, ends=self.ends, whole=self.whole)
        if number.ndim or isinstance(value, bool):
            raise ValueError(f"{self.name} must be one number, got {value!r:.60}")
        return int(number) if self.whole else float(number)

    def parse(self, text: str) -> Any:
        if self.optional and text.strip().lower() == "auto":
            return None
        try:
            number = float(text)
        except ValueError:
            return self.check(text)
        return self.check(number)

    def format(self, value: Any) -> str:
        return "auto" if value is None else repr(value).removesuffix(".0")


@dataclass(frozen=True)
class Span(Number):
    """Two numbers in rising order, written "low,high"."""

    def check(self, value: Any) -> Any:
        if value is None and self.optional:
            return None
        if np.shape(value) != (2,):
            raise ValueError(f"{self.name} must be two numbers, got {value!r:.60}")
        low, high = (Number.check(self, end) for end in value)
        if low > high:
            raise ValueError(f"{self.name} must give its lower end first, got {low:g}, {high:g}")
        return low, high

    def parse(self, text: str) -> Any:
        if self.optional and text.strip().lower() == "auto":
            return None
        try:
            ends = [float(end) for end in text.split(",")]
        except ValueError:
            raise ValueError(f"{self.name} must be two numbers, got {text!r:.60}") from None
        return self.check(ends)

    def format(self, value: Any) -> str:
        return "auto" if value is None else ",".join(Number.format(self, end) for end in value)


@dataclass(frozen=True)
class Choice(Setting):
    options: Mapping[str, str]
    """Each key with its label. Only keys appear in URLs."""

    def check(self, value: Any) -> Any:
        if not isinstance(value, str) or value not in self.options:
            raise ValueError(f"{self.name} must be one of {', '.join(self.options)}; got {value!r:.60}")
        return value

    def parse(self, text: str) -> Any:
        return self.check(text.strip().lower())


@dataclass(frozen=True)
class Choices(Choice):
    """Any number of the options, written with commas between them."""

    def check(self, value: Any) -> Any:
        if isinstance(value, str) or not np.iterable(value):
            raise ValueError(f"{self.name} must be a list of keys, got {value!r:.60}")
        return tuple(dict.fromkeys(Choice.check(self, key) for key in value))

    def parse(self, text: str) -> Any:
        return self.check(text.lower().replace(",", " ").split())

    def format(self, value: Any) -> str:
        return ",".join(value)


def even_stops(low: float, high: float, step: float) -> tuple[float, ...]:
    return tuple(round(low + i * step, 10) for i in range(round((high - low) / step) + 1))


def log_stops(low: float, high: float, digits: tuple[float, ...] = (1, 2, 5)) -> tuple[float, ...]:
    """Round numbers from low to high: `digits` times each power of ten."""
    stops = (float(f"{digit}e{power}") for power in range(-15, 10) for digit in digits)
    return tuple(stop for stop in stops if low <= stop <= high)
