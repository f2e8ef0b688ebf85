"""How an operation says no. Pages, the API and commands each show the message as it is."""

from spades_arena.errors import ArenaError


class RefusedError(ArenaError):
    """The message names the cause and the fix."""
