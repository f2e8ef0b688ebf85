"""The table's page, and the routes that it asks."""

import re
import threading

from spades_arena.playing.matches.cores import usable_cores
from spades_arena.replays.encoder import to_json
from spades_arena.replays.replay import Replay
from spades_arena.workbench.analysis.replays import analyse

from ..local_server import HTML, JSON, Answer, LocalServer
from ..viewer.display import overview
from ..viewer.server import ViewerServer
from . import PAGE, STATIC
from .hints import hint_for
from .sitting import Sitting


class TableServer(LocalServer):
    def __init__(self, sitting: Sitting, port: int) -> None:
        self._sitting, self._person = sitting, sitting.person
        self._analysing, self._viewer = threading.Lock(), ""
        super().__init__(STATIC, port)

    def get(self, route: str) -> Answer | None:
        if not route:
            return Answer(HTML, PAGE.read_bytes())
        if route == "setting":
            return _json(self._sitting.setting)
        if found := re.fullmatch(r"news/([0-9]{1,9})?", route):
            return _json(self._person.news(int(found[1]) if found[1] else None))
        if found := re.fullmatch(r"hint/([0-9]{1,9})", route):
            view = self._person.view_at(int(found[1]))
            return _json(hint_for(view) if view else [])
        return None

    def post(self, route: str) -> Answer | None:
        if found := re.fullmatch(r"move/([0-9]{1,9})/([\w-]+)", route):
            return _json({"made": self._person.move(int(found[1]), found[2])})
        if route == "leave":
            self._person.is_leaving = True
            return _json({})
        if route == "analysis" and self._person.news(None)["ending"]:
            return _json({"url": self._analysed()})
        return None

    def _analysed(self) -> str:
        """The address of a viewer. The analysis is kept in the replay's file."""
        with self._analysing:
            if not self._viewer:
                analyse(self._sitting.out, cores=usable_cores(), out=self._sitting.out)
                replay = Replay(self._sitting.out)
                viewer = ViewerServer(replay, overview(replay))
                threading.Thread(target=viewer.serve_forever, daemon=True).start()
                self._viewer = viewer.url
            return self._viewer


def _json(value: object) -> Answer:
    return Answer(JSON, to_json(value))
