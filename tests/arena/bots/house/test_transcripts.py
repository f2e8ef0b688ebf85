"""Stored games, which fail when the engine or a bot drifts.

`house/textbook@1` anchors every rating, so a difference here is a bug, and never a reason to
write the files again. A new game is stored by saving what `transcript` returns.
"""

from hashlib import sha256
from pathlib import Path

import pytest

from spades_engine import Rules, Seat, Side, format_cards
from tests.arena.bots.house.games import play_game

FOLDER = Path(__file__).parent / "transcripts"
RULES = {
    "standard": Rules.named("standard"),
    "short": Rules.named("short"),
    "classic": Rules.named("classic"),
    "variations": Rules(
        target=350,
        blind_nil=True,
        blind_nil_behind=100,
        failed_nil_helps=True,
        diamond_two_trump=True,
        low_club_opening=True,
    ),
}
SEEDS = {"standard": 8, "short": 7, "classic": 1, "variations": 20}


def transcript(game):
    lines = []
    for hand in game.hands:
        lines.append(f"Hand {hand.number}, dealt by {hand.dealer}")
        for seat in Seat:
            cards = format_cards(sorted(trick.card_of(seat) for trick in hand.tricks))
            lines.append(f"  {seat}  {cards}  bids {hand.bids[seat]}")
        for number, trick in enumerate(hand.tricks, 1):
            cards = format_cards(trick.cards)
            lines.append(f"  {number:2}. {trick.leader} leads {cards}, {trick.winner} wins")
        for side, score in zip(Side, hand.scores(), strict=True):
            lines.append(f"  {side} {score.points:+}, total {score.total}, bags {score.bags}")
        lines.append("")
    return "\n".join([*lines, f"{game.result.winner} wins: {game.result.reason}", ""])


def digest(north_south, east_west):
    games = (
        play_game(north_south, east_west, seed, rules)
        for rules in RULES.values()
        for seed in range(100, 115)
    )
    return sha256("".join(map(transcript, games)).encode()).hexdigest()


@pytest.mark.parametrize("name", RULES)
def test_textbook_plays_the_stored_game(name):
    game = play_game("textbook", "textbook", SEEDS[name], RULES[name])
    assert transcript(game) == (FOLDER / f"{name}.txt").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("opponent", ["textbook", pytest.param("random", marks=pytest.mark.full)])
def test_textbook_plays_sixty_more_games_as_it_always_has(opponent):
    """Rare positions need more games than anyone would read, so these are stored as a hash."""
    stored = dict(line.split() for line in (FOLDER / "digests.txt").read_text().splitlines())
    assert digest("textbook", opponent) == stored[opponent]
