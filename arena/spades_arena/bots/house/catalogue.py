"""Which house bots there are, and the files of each."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Final

from spades_arena.errors import UsageError
from spades_protocol import Bot

from ..archives.judge_use import JUDGE_FOLDER

OWNER: Final = "house"
ANCHOR: Final = ("textbook", 1)
"""The name and version whose rating is fixed."""

_PLAYERS: Final = Path(__file__).parent / "players"
_ARRAYS: Final = ("history.py", "playouts.py", "scoring.py", "slots.py")


@dataclass(frozen=True)
class HouseBot:
    """Raise `version` whenever the bot's play changes: a server rates each version by itself."""

    name: str
    version: int
    class_name: str
    summary: str
    uses: tuple[str, ...] = ()
    """The other packages under `players` that it imports."""

    @property
    def label(self) -> str:
        return f"{OWNER}/{self.name}@{self.version}"

    def load(self) -> type[Bot]:
        """Its class, to play in this process."""
        bot: type[Bot] = vars(import_module(f".players.{self.name}", __package__))[self.class_name]
        return bot

    def files(self) -> dict[str, bytes]:
        """The contents of its archive, by path."""
        sources = [_PLAYERS / "__init__.py"]
        for package in (self.name, *self.uses):
            sources += sorted((_PLAYERS / package).rglob("*.py"))
        entry_point = (
            f"from players.{self.name} import {self.class_name}\n"
            "from spades_protocol import run\n\n"
            f"run({self.class_name})\n"
        )
        files = {"bot.py": entry_point.encode()}
        for path in sources:
            code = path.read_bytes().replace(b"from spades_arena.judge.", b"from ..arrays.")
            files[path.relative_to(_PLAYERS.parent).as_posix()] = code
        # These are not public, so an archive that may be stored for years has its own copy.
        if any(b"from ..arrays." in code for code in files.values()):
            files |= {
                f"players/arrays/{name}": (JUDGE_FOLDER / name).read_bytes() for name in _ARRAYS
            }
        return files


HOUSE_BOTS: Final = {
    bot.name: bot
    for bot in (
        HouseBot("random", 1, "RandomBot", "Plays any legal card, and bids 1 to 4."),
        HouseBot(
            "novice", 1, "Novice", "Sensible, but makes the five common mistakes.", ("textbook",)
        ),
        HouseBot("textbook", 1, "Textbook", "Bids and plays by the book, with no search."),
        HouseBot("search", 1, "Search", "Samples the hidden cards and simulates.", ("textbook",)),
        HouseBot("champion", 1, "Champion", "Plays the move that the judge finds best."),
    )
}
"""From the weakest to the strongest."""


def house_bot(name: str) -> HouseBot | None:
    """None unless the name is of the form `house/NAME`, which never means a path."""
    owner, slash, rest = name.partition("/")
    if owner != OWNER or not slash:
        return None
    for bot in HOUSE_BOTS.values():
        if rest == bot.name or name == bot.label:
            return bot
    known = ", ".join(f"{OWNER}/{each}" for each in HOUSE_BOTS)
    raise UsageError(f"There is no house bot {name}. The house bots are: {known}.")
