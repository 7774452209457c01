"""A visitor without a browser, who speaks Streamlit's own protocol: thirty browsers would measure the browsers."""

import time
from typing import Any

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol


class Visitor:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.query, self.page_hash = socket, "", ""
        self.sliders: dict[str, Any] = {}
        self.positions: dict[str, str] = {}
        self.errors: list[str] = []

    @classmethod
    async def arrive(cls, url: str) -> "Visitor":
        address = url.replace("http", "ws", 1) + "/_stcore/stream"
        return cls(await connect(address, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None))

    async def open(self, link: str) -> float:
        page, _, self.query = link.partition("?")
        self.page_hash = ""
        self.positions.clear()
        request = BackMsg()
        request.rerun_script.page_name = page
        return await self._answer(request)

    async def slide(self, label: str, by: int) -> float:
        slider, request = self.sliders[label], BackMsg()
        stops = list(slider.options)
        here = stops.index(self.positions[label]) if label in self.positions else int(slider.default[0])
        self.positions[label] = stops[here + by if 0 <= here + by < len(stops) else here - by]
        request.rerun_script.widget_states.widgets.add(id=slider.id).string_array_value.data.append(
            self.positions[label]
        )
        before, seconds = self.query, await self._answer(request)
        if self.query == before:
            self.errors.append(f"{label} did not move")
        return seconds

    async def _answer(self, request: BackMsg) -> float:
        """Seconds until the whole page has arrived."""
        request.rerun_script.query_string, request.rerun_script.page_script_hash = self.query, self.page_hash
        started, charts = time.perf_counter(), 0
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            kind, element = message.WhichOneof("type"), message.delta.new_element
            if kind == "page_info_changed":
                self.query = message.page_info_changed.query_string
            elif kind == "navigation":
                self.page_hash = message.navigation.page_script_hash
            elif element.HasField("slider"):
                self.sliders[element.slider.label] = element.slider
            elif element.HasField("exception") or element.alert.format in (Alert.ERROR, Alert.WARNING):
                self.errors.append(element.exception.message or element.alert.body)
            elif element.bidi_component.component_name == "pb_chart":
                charts += 1
            elif kind == "script_finished" and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                self.errors += [] if charts else ["no chart"]
                return time.perf_counter() - started
