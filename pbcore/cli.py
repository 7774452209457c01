"""The `pac-bayes` command: the dashboard, and tables on standard output."""

import argparse
import inspect
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

import pbcore
from pbcore.settings import SETTINGS
from pbcore.settings.kinds import Choice, Number

_PORT = Number("port", "Port", None, "The port to serve on: the first free one from 8501.", 1, 65535, whole=True)
_FIGURE1_SIZES = range(800, 8001, 800)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def _add_settings(parser: argparse.ArgumentParser, function: Callable[..., Any], skip: Sequence[str] = ()) -> None:
    """One flag for each of the function's options that is in the table of settings."""
    for name, parameter in inspect.signature(function).parameters.items():
        if name in SETTINGS and name not in skip:
            setting = SETTINGS[name]
            default = "all that apply" if name == "bounds" else setting.format(parameter.default)
            keys = f" Keys: {', '.join(setting.options)}." if isinstance(setting, Choice) else ""
            parser.add_argument(
                f"--{name.replace('_', '-')}",
                nargs="+" if name == "bounds" else None,
                help=f"{setting.help}{keys} Default: {default}.".replace("%", "%%"),
            )


def _settings(arguments: argparse.Namespace) -> dict[str, Any]:
    given = {name: text for name, text in vars(arguments).items() if name in SETTINGS and text is not None}
    return {name: SETTINGS[name].parse(",".join(text) if name == "bounds" else text) for name, text in given.items()}


def _sweep(arguments: argparse.Namespace) -> None:
    words = " ".join(arguments.sizes).replace(",", " ").split()
    frame = pbcore.sweep(n=[SETTINGS["n"].parse(word) for word in words], **_settings(arguments))
    frame.to_csv(sys.stdout, index=False, lineterminator="\n")


def _serve(arguments: argparse.Namespace) -> None:
    from streamlit.web.cli import main as streamlit

    # A wheel carries the dashboard inside the package; a checkout has it beside the package.
    package = Path(__file__).parent
    app = package / "_app" / "app.py" if (package / "_app").is_dir() else package.parent / "app.py"
    flags = ["--server.address", arguments.host]
    if arguments.port is not None:
        flags += ["--server.port", str(_PORT.parse(arguments.port))]
    if arguments.host in ("0.0.0.0", "::"):
        # Without a name to print, Streamlit asks an outside host for this machine's public address.
        flags += ["--browser.serverAddress", "localhost"]
    streamlit(["run", str(app), *flags], prog_name="pac-bayes")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="pac-bayes", description="PAC-Bayes Explorer. Alone, it serves the dashboard.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=pbcore.__version__)
    parser.add_argument("--port", help=_PORT.help)
    parser.add_argument("--host", default="127.0.0.1", help="The address to listen on. Default: loopback.")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands")

    def command(run: Callable[[argparse.Namespace], None], summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(run.__name__[1:], help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(run=run)
        return added

    sweep = command(_sweep, "Print bounds against n as CSV.")
    sweep.add_argument(
        "--n",
        dest="sizes",
        metavar="N",
        nargs="+",
        default=[str(n) for n in _FIGURE1_SIZES],
        help="Sample sizes, with spaces or commas between them. Default: 800, 1600, …, 8000.",
    )
    _add_settings(sweep, pbcore.sweep, skip=["n"])
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        arguments = _parser().parse_args(argv)
        arguments.run(arguments)
        sys.stdout.flush()
    except ValueError as error:
        print(f"pac-bayes: {' '.join(str(error).split())}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
