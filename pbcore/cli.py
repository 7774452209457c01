"""The `pac-bayes` command: the dashboard, and tables on standard output."""

import argparse
import codecs
import inspect
import io
import json
import os
import sys
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

import pandas as pd

import pbcore
from pbcore.certify import report
from pbcore.data import store
from pbcore.data.catalogue import CATALOGUE
from pbcore.data.dataset import training_size
from pbcore.data.files.roles import ROLES
from pbcore.experiments import datasets
from pbcore.experiments.reproduce import sets_of
from pbcore.experiments.sweep import sizes_between
from pbcore.settings import SETTINGS
from pbcore.settings.kinds import Choice, Number

_PORT = Number("port", "Port", None, "The port to serve on: the first free one from 8501.", 1, 65535, whole=True)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def _keys(name: str) -> str:
    return ", ".join(getattr(SETTINGS[name], "options", ()))


def _add_settings(parser: argparse.ArgumentParser, function: Callable[..., Any], skip: Sequence[str] = ()) -> None:
    """One flag for each of the function's options that is in the table of settings."""
    for name, parameter in inspect.signature(function).parameters.items():
        if name in SETTINGS and name not in skip:
            setting = SETTINGS[name]
            default = "all that apply" if name == "bounds" else setting.format(parameter.default)
            keys = f" Keys: {_keys(name)}." if isinstance(setting, Choice) else ""
            parser.add_argument(
                f"--{name.replace('_', '-')}",
                nargs="+" if name == "bounds" else None,
                help=f"{setting.help}{keys} Default: {default}.".replace("%", "%%"),
            )


def _settings(arguments: argparse.Namespace) -> dict[str, Any]:
    given = {name: text for name, text in vars(arguments).items() if name in SETTINGS and text is not None}
    return {name: SETTINGS[name].parse(",".join(text) if name == "bounds" else text) for name, text in given.items()}


def _sweep(arguments: argparse.Namespace) -> None:
    sizes = [SETTINGS["n"].parse(word) for word in " ".join(arguments.sizes).replace(",", " ").split()]
    if not arguments.sizes and datasets.is_synthetic(arguments.dataset):
        sizes = sizes_between(800, 8000)
    elif not arguments.sizes:
        sizes = sizes_between(20, training_size(len(datasets.real(arguments.dataset, regression=False).y)))
    _print(pbcore.sweep(n=sizes, dataset=arguments.dataset, **_settings(arguments)))


def _reproduce(arguments: argparse.Namespace) -> None:
    settings = _settings(arguments)
    frame = pbcore.figures.reproduce(**settings)
    missing = [name for name in sets_of(settings["result"]) if not store.is_available(name)]
    how = f"left out {', '.join(missing)}: run `pac-bayes download`, or set PAC_BAYES_DATA to a folder of UCI files"
    if frame.empty:
        raise ValueError(how)
    _print(frame)
    if missing:
        print(f"pac-bayes: {how}", file=sys.stderr)


def _certify(arguments: argparse.Namespace) -> None:
    names = ("target", "positive", "header", "decimal", "sheet", "encoding", "incomplete")
    options = {name: getattr(arguments, name) for name in names}
    roles = {column: role for role in ROLES for column in getattr(arguments, role)}
    table, settings = pbcore.read_table(arguments.file, roles=roles, **options), _settings(arguments)
    result = report.as_json(table, settings)
    print(json.dumps(result, allow_nan=False) if arguments.json else report.as_text(result))


def _download(arguments: argparse.Namespace) -> None:
    if unknown := set(arguments.names) - set(CATALOGUE):
        raise ValueError(f"dataset must be one of {', '.join(CATALOGUE)}; got {min(unknown)}")
    for name in arguments.names or CATALOGUE:
        store.download(name)
        print(f"{name}: ready ({CATALOGUE[name].credit})")


def _print(frame: pd.DataFrame) -> None:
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
        default=[],
        help="Sample sizes, with spaces or commas between. Default: 800, 1600, …, 8000, or as far as a real set goes.",
    )
    sweep.add_argument("--dataset", default="synthetic", help=f"One of {_keys('classification_set')}.")
    _add_settings(sweep, pbcore.sweep, skip=["n"])

    reproduce = command(_reproduce, "Print a table or figure of the sources as CSV, beside the printed numbers.")
    reproduce.add_argument("result", metavar="NAME", help=f"One of {_keys('result')}.")
    _add_settings(reproduce, pbcore.figures.reproduce, skip=["result"])

    certify = command(_certify, "Certify a model on your own table: CSV or other delimited text, xlsx, ARFF or LIBSVM.")
    certify.add_argument("file", metavar="FILE")
    certify.add_argument(
        "--target", metavar="COLUMN", help="The column to predict, by name or number. Default: the last."
    )
    certify.add_argument("--positive", metavar="CLASS", help="The class to set against the rest.")
    certify.add_argument("--json", action="store_true", help="Print JSON, with the certified predictor.")
    for role in ROLES:
        certify.add_argument(
            f"--{role}", metavar="COLUMN", action="append", default=[], help="Give a column this role."
        )
    certify.add_argument("--header", metavar="LINE", type=int, help="The header's line, or 0 for none.")
    certify.add_argument("--decimal", metavar="MARK", help="A point or a comma.")
    certify.add_argument("--sheet", help="A workbook's sheet. Default: the first that holds a table.")
    certify.add_argument("--encoding", metavar="NAME", help="Such as gbk or cp1251. Unicode and cp1252 need none.")
    certify.add_argument("--incomplete", default="fill", metavar="fill|drop", help="Rows with gaps. Default: fill.")
    _add_settings(certify, pbcore.figures.certify)

    download = command(_download, "Download UCI data sets into your cache.")
    download.add_argument("names", metavar="DATASET", nargs="*", help="Default: all that are missing.")
    return parser


def _spelled_out(error: UnicodeError) -> tuple[str, int]:
    """For an output encoding that lacks them: δ as delta, and ² as 2."""
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    plain = unicodedata.normalize("NFKD", char).replace("−", "-").replace("⁄", "/")
    if "GREEK" in (name := unicodedata.name(char, "")):
        plain = name.removesuffix(" SYMBOL").split()[-1].lower()
    return plain.encode("ascii", "backslashreplace").decode(), error.start + 1


def main(argv: Sequence[str] | None = None) -> int:
    codecs.register_error("spelled_out", _spelled_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spelled_out")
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
