"""Lessons are YAML files. A fault is reported with its file and line."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from ui.navigation import MAIN, PAGES
from ui.settings import LESSON, parse
from ui.text import ASSETS

_MAX_BYTES = 200_000


class Step(NamedTuple):
    page: str
    settings: dict[str, Any]
    ask: str
    choices: list[str]
    answer: int | None
    """The right choice, counted from 1."""
    then: dict[str, Any]
    """Settings that change at the reveal. Without any, the curves are hidden until then."""
    explain: str
    checks: list[str]
    """The step's claims, for the test suite. The dashboard never evaluates them."""


class Lesson(NamedTuple):
    title: str
    summary: str
    steps: list[Step]


def paths() -> dict[str, Path]:
    """Each lesson's file by its name in links, which leaves out a leading number such as 01-."""
    own = os.environ.get("PAC_BAYES_LESSONS")
    folders = [ASSETS / "lessons", *([Path(own).expanduser()] if own else [])]
    files = (path for folder in folders for path in sorted(folder.glob("*")))
    return {
        path.stem.lstrip("0123456789-_ ").lower() or path.stem: path
        for path in files
        if path.suffix.lower() in (".yaml", ".yml")
    }


def load(path: Path) -> Lesson:
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise ValueError(f"it is larger than {_MAX_BYTES:,} bytes")
        return _lesson(path.read_bytes())
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = "Check the indentation, and put quotes around a text that holds a colon"
        raise ValueError(f"{path.name}, line {line}: {error.problem}. {hint}") from None
    except yaml.YAMLError:
        raise ValueError(f"{path.name}, it is not text in UTF-8: save it in that encoding") from None
    except (ValueError, OSError) as error:
        raise ValueError(f"{path.name}, {error}") from None


def _fault(node: Any, problem: object) -> ValueError:
    return ValueError(f"line {node.start_mark.line + 1}: {problem}")


def _fields(node: Any, needed: Sequence[str] = (), optional: Sequence[str] | None = None) -> dict[str, Any]:
    if not isinstance(node, yaml.MappingNode):
        raise _fault(node, "expected entries of the form name: value")
    fields: dict[str, Any] = {}
    for key, value in node.value:
        if (name := _text(key).lower()) in fields:
            raise _fault(key, f"{name} is given twice")
        if optional is not None and name not in (*needed, *optional):
            raise _fault(key, f"{name} is unknown; there are {', '.join([*needed, *optional])}")
        fields[name] = value
    if missing := [name for name in needed if name not in fields]:
        raise _fault(node, f"{missing[0]} is missing")
    return fields


def _text(node: Any) -> str:
    if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
        raise _fault(node, "expected a text; put quotes around one that holds a colon")
    return node.value.strip()


def _items(node: Any) -> list[Any]:
    return node.value if isinstance(node, yaml.SequenceNode) else [] if node is None else [node]


def _settings(node: Any) -> dict[str, Any]:
    values = {}
    for name, value in (_fields(node) if node else {}).items():
        text = ",".join(map(_text, _items(value)))
        try:
            if name in LESSON:
                raise ValueError(f"a step cannot set {name}")
            values[name] = parse(name, text)
        except ValueError as error:
            raise _fault(value, error) from None
    return values


def _step(node: Any) -> Step:
    fields = _fields(node, ("ask", "explain"), ("page", "set", "choices", "answer", "then", "check"))
    page = _text(fields["page"]).strip("/").lower() or MAIN if "page" in fields else MAIN
    if page not in PAGES:
        raise _fault(fields["page"], f"page must be one of {', '.join(PAGES)}; got {page}")
    choices, checks = ([_text(item) for item in _items(fields.get(name))] for name in ("choices", "check"))
    answer = _text(fields["answer"]) if "answer" in fields else None
    if answer and answer not in [str(i + 1) for i in range(len(choices))]:
        raise _fault(fields["answer"], f"answer must be the number of one of the {len(choices)} choices; got {answer}")
    settings, then = _settings(fields.get("set")), _settings(fields.get("then"))
    ask, explain = _text(fields["ask"]), _text(fields["explain"])
    return Step(page, settings, ask, choices, int(answer) if answer else None, then, explain, checks)


@lru_cache(maxsize=64)
def _lesson(content: bytes) -> Lesson:
    # Nodes keep their lines, and leave `no` and `1e-6` as the text that a link would hold.
    if (root := yaml.compose(content, yaml.SafeLoader)) is None:
        raise ValueError("it is empty")
    fields = _fields(root, ("title", "steps"), ("summary",))
    if not (steps := _items(fields["steps"])):
        raise _fault(fields["steps"], "a lesson needs a step")
    summary = _text(fields["summary"]) if "summary" in fields else ""
    return Lesson(_text(fields["title"]), summary, [_step(step) for step in steps])
