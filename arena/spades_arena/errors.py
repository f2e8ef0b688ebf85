"""The errors that reach a user. Each message names the cause and, where there is one, the fix."""


class ArenaError(Exception):
    """The thing checked or requested failed."""


class UsageError(ArenaError):
    """The request itself makes no sense, such as a path that does not exist."""


class ArchiveError(ArenaError):
    """A bot's files cannot be used as they are."""


class ReplayError(ArenaError):
    """A replay is damaged, or does not follow the rules."""


class HostError(ArenaError):
    """The machine or the arena failed. This is never a bot's loss."""
