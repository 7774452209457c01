"""A visitor without a browser, who asks as the page's script does: thirty browsers would measure the browsers."""

import json
import secrets
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode, urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect
from websockets.typing import Subprotocol


class Visitor:
    def __init__(self, url: str) -> None:
        self.host, self.headers = urlsplit(url).netloc, {"X-Visitor": secrets.token_hex(16)}
        self.errors: list[str] = []

    def ask(self, route: str, body: bytes | None = None, **query: str) -> Iterator[dict[str, Any]]:
        connection = HTTPConnection(self.host)
        try:
            connection.request("POST", f"/pb/{route}?{urlencode(query)}", body, self.headers)
            yield from map(json.loads, connection.getresponse())
        finally:
            connection.close()

    def turn_to(self, page: str) -> None:
        """Streamlit's share of a change of page."""
        request = BackMsg()
        request.rerun_script.page_name = page
        with connect(f"ws://{self.host}/_stcore/stream", subprotocols=[Subprotocol("streamlit")], proxy=None) as socket:
            socket.send(request.SerializeToString())
            while ForwardMsg.FromString(socket.recv(decode=False)).WhichOneof("type") != "script_finished":
                pass

    def look(self, link: str, stay: float = 3600, **query: str) -> float:
        """Seconds until the first picture. The visitor waits for the final one for at most `stay` seconds more."""
        started, first = time.perf_counter(), 0.0
        for message in self.ask("view", None, link=link, **query):
            now = time.perf_counter() - started
            first = first or now * ("picture" in message)
            if fault := message.get("error") or "cannot be drawn" in message.get("picture", {}).get("warnings", ""):
                self.errors.append(f"{link}: {fault}")
            if first and now >= first + stay:
                break
        return first
