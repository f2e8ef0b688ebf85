from hypothesis import given

from spades_engine import DECK, Deal, Game, Hand, IllegalMoveError, Phase, Seat
from tests.positions import any_rules, play_out, random_move, rngs


def midway(rules, rng):
    hand = Hand(rules, Deal.shuffled(rng), rng.choice(list(Seat)), totals=(0, 150))
    for _ in range(rng.randrange(55)):
        random_move(hand, rng)
    return hand


def views(hand):
    return [hand.view(seat) for seat in Seat]


@given(any_rules(), rngs)
def test_every_game_ends_and_its_books_balance(rules, rng):
    game = Game(rules, Seat.NORTH)
    while game.result is None:
        hand = play_out(game.start_hand(Deal.shuffled(rng)), rng)
        assert sorted(hand.played) == list(DECK)
        winners = [trick.winner for trick in hand.tricks]
        assert tuple(winners.count(seat) for seat in Seat) == hand.tricks_taken
    assert len(game.hands) <= rules.max_hands
    for side in (0, 1):
        scores = [hand.scores()[side] for hand in game.hands]
        assert sum(score.points for score in scores) == game.totals[side]
        assert sum(score.new_bags + score.penalty // 10 for score in scores) == scores[-1].bags


@given(any_rules(), rngs)
def test_exactly_the_legal_cards_and_standing_revokes_are_accepted(rules, rng):
    hand = midway(rules, rng)
    expected = set(hand.legal_cards)
    following = hand.phase is Phase.PLAY and hand.trick.cards
    opening = rules.low_club_opening and hand.trick_number == 1
    if rules.revoke == "no-score" and following and not opening:
        expected = set(hand.cards_of(hand.turn))
    accepted = set()
    for card in DECK:
        twin = hand.copy()
        try:
            twin.play(card)
            accepted.add(card)
        except IllegalMoveError:
            assert views(twin) == views(hand)
    assert accepted == expected


@given(any_rules(), rngs)
def test_a_copy_is_independent(rules, rng):
    hand = midway(rules, rng)
    before = views(hand)
    assert views(hand.copy()) == before
    play_out(hand.copy(), rng)
    assert views(hand) == before


@given(any_rules(), rngs)
def test_a_right_guess_rebuilds_the_position(rules, rng):
    hand = midway(rules, rng)
    rebuilt = Hand.from_view(hand.view(), [hand.cards_of(seat) for seat in Seat])
    assert views(rebuilt) == views(hand)
