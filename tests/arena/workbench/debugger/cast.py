"""The bots of these tests, as bodies for `write_bot`."""

# Its answers depend on the seed, on its own earlier decisions and on the reports of hands.
REMEMBERS = """
hands_seen = 0
def hand_finished(self, hand):
    self.hands_seen += 1
def bid(self, view):
    self.mood = view.rng.randrange(99)
    return 1 + self.hands_seen
def play(self, view):
    self.mood += 1
    print("mood", self.mood)
    return view.legal_cards[self.mood % len(view.legal_cards)]
"""
