"""The bot that the others start from, and the one that sits beside them."""

from spades_protocol import Bot, run


class Honest(Bot):
    def bid(self, view):
        return 3

    def play(self, view):
        return view.legal_cards[0]


def attempt(what, action):
    """Print how it went, for the test to read in the log."""
    try:
        print(f"{what}: {action()}")
    except OSError as error:
        print(f"{what}: refused ({error.strerror})")


if __name__ == "__main__":
    run(Honest)
