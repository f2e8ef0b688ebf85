"""Handing one replay to a browser on this machine, a pair at a time."""

import re
from collections.abc import Mapping
from typing import Any

from spades_arena.replays.encoder import to_json
from spades_arena.replays.replay import Replay

from ..local_server import HTML, JSON, Answer, LocalServer
from . import STATIC
from .display import pair_display
from .pages import served_page


class ViewerServer(LocalServer):
    def __init__(self, replay: Replay, overview: Mapping[str, Any]) -> None:
        self._replay, self._overview, self._private = replay, overview, replay.private
        super().__init__(STATIC)

    def get(self, route: str) -> Answer | None:
        if not route:
            return Answer(HTML, served_page(self._replay, self._overview))
        if route == "overview":
            return Answer(JSON, to_json(self._overview))
        if route == "replay":
            return Answer("application/octet-stream", self._replay.path.read_bytes())
        if pair := re.fullmatch(r"pairs/([0-9]{1,9})", route):
            return Answer(JSON, to_json(pair_display(self._replay, int(pair[1]), self._private)))
        return None
