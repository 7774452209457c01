"""A dashboard on loopback and a browser to drive it, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parent.parent
RELEASE = "d1f5de8"
MIB = 2**20


class Server(NamedTuple):
    url: str
    pid: int


def streamlit_run(script: Path) -> list[str]:
    return [sys.executable, "-m", "streamlit", "run", str(script), "--server.port"]


@contextmanager
def serve(
    command: Sequence[str] = (), cwd: Path = ROOT, env: Mapping[str, str] | None = None, port: int = 0
) -> Iterator[Server]:
    """Start `command`, followed by a free port. By default that is this checkout's dashboard."""
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    process = subprocess.Popen(
        [*(command or streamlit_run(ROOT / "app.py")), str(port)],
        cwd=cwd,
        env={**os.environ, "STREAMLIT_SERVER_HEADLESS": "true", **(env or {})},
        stdout=subprocess.DEVNULL,
    )
    try:
        for _ in range(600):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            if process.poll() is not None:
                raise RuntimeError("the server stopped before it listened")
            time.sleep(0.1)
        yield Server(f"http://127.0.0.1:{port}", process.pid)
    finally:
        process.kill()
        process.wait()


@contextmanager
def released() -> Iterator[Path]:
    """A copy of the released commit. Python imports from it when it is the working directory."""
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)


@contextmanager
def chromium(preferred: str = "chromium") -> Iterator[Browser]:
    """The browser in $CHROMIUM, or on the PATH, or else Playwright's own."""
    names = (os.environ.get("CHROMIUM", preferred), "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, names)), None))


@contextmanager
def memory_trace(pid: int | None = None) -> Iterator[list[float]]:
    """The resident memory of a process and its children in MiB, sampled every 50 ms."""
    samples: list[float] = []
    process, finished = psutil.Process(pid), threading.Event()

    def watch() -> None:
        while not finished.wait(0.05):
            with suppress(psutil.Error):
                samples.append(sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]) / MIB)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        finished.set()
        watcher.join()


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
