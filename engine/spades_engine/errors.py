"""What the engine raises. Text that cannot be read and a move that breaks a rule differ."""


class SpadesError(ValueError):
    """The base of every error that the engine raises."""


class UnreadableError(SpadesError):
    """A value does not name a card, a bid or a seat."""


class IllegalMoveError(SpadesError):
    """A move that the rules do not allow here. The position is left as it was."""


class InvalidDealError(SpadesError):
    """The cards are not one pack, shared out as the position needs."""


class InvalidRulesError(SpadesError):
    """An unknown rule set or option, a bad value, or options that contradict each other."""
