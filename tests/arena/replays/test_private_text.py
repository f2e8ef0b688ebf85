"""Sharing a team's allowances between its seats and its games."""

import json
import pickle
import random
from collections import Counter

import pytest

from spades_arena.replays.encoder import to_json
from spades_arena.replays.gaps import GAMES_LISTED
from spades_arena.replays.private import LIMITS, PrivateText, TextSource

SECTIONS = list(LIMITS)


@pytest.fixture
def small(monkeypatch):
    for section in SECTIONS:
        monkeypatch.setitem(LIMITS, section, 40_000)


def written(games, section="notes", count=lambda game, partner: 20, text="x" * 100):
    """As a referee writes them: all the first games of the pairs, and then all the second."""
    private = PrivateText()
    for game in sorted(games, key=lambda game: game % 2 == 0):
        source = TextSource(game)
        for partner, seat in enumerate("NS" if game % 2 else "EW"):
            for n in range(count(game, partner)):
                place = {"game": game, "hand": n // 13 + 1, "trick": n % 13 + 1, "phase": "play"}
                private.add(section, place | {"seat": seat, "text": text}, source)
    return private


def test_a_teams_text_stays_under_5_mb_and_notes_cannot_crowd_out_errors():
    text = PrivateText()
    for section in SECTIONS:
        text.merge(written(range(1, 501), section, lambda game, partner: 1, "\x00" * 1024))
    kept = text.encode()
    assert len(to_json(kept)) < 5_000_000
    for section in SECTIONS:
        assert len(kept[section]) == 1000 - kept["dropped"][section] > 0


@pytest.mark.parametrize("section", SECTIONS)
def test_every_game_and_both_partners_keep_the_same_beginning(small, section):
    kept = written(range(1, 21), section).encode()
    counts = Counter((entry["game"], entry["seat"]) for entry in kept[section])
    assert (len(counts), set(counts.values())) == (40, {6})
    assert max(entry["trick"] for entry in kept[section]) == 6
    assert kept["dropped"] == {section: 800 - len(kept[section])}
    assert 39_500 < len(to_json(kept[section])) <= 40_001


def test_with_no_room_for_an_entry_from_every_game_whole_pairs_keep_theirs(small):
    kept = written(range(1, 101), "errors", lambda game, partner: 1, "x" * 1900).encode()
    assert Counter(error["game"] for error in kept["errors"]) == dict.fromkeys(range(1, 11), 2)


@pytest.mark.parametrize("quiet", [0, 1])
def test_a_quiet_partner_loses_nothing_and_the_other_gets_the_rest(small, quiet):
    def count(game, partner):
        return 100 if partner != quiet else 50 * (game == 20)

    kept = written(range(1, 21), count=count).encode()
    assert sum(note["seat"] == "EW"[quiet] for note in kept["notes"]) == 50
    assert 39_500 < len(to_json(kept["notes"])) <= 40_001
    losers = [gaps["seat"] for gaps in kept["gaps"] if gaps["dropped"]]
    assert losers == list("NE" if quiet else "SW")


def test_a_quiet_games_room_goes_to_the_others(small):
    kept = written(range(1, 21), count=lambda game, partner: 90 if game == 8 else 1).encode()
    assert "dropped" not in kept
    assert len(kept["notes"]) == 2 * (90 + 19)


@pytest.mark.parametrize("seed", range(10))
def test_the_outcome_is_the_same_on_any_number_of_cores(small, seed):
    def count(game, partner):
        return random.Random(f"{seed} {game} {partner}").choice([0, 1, 3, 10 * seed * partner, 60])

    def on_cores(cores):
        whole = PrivateText()
        for core in random.Random(seed).sample(range(cores), cores):
            games = [game for game in range(1, 29) if (game - 1) // 2 % cores == core]
            whole.merge(pickle.loads(pickle.dumps(written(games, count=count))))
        return json.dumps(whole.encode())

    assert "dropped" in on_cores(1)
    assert on_cores(1) == on_cores(2) == on_cores(3) == on_cores(14)


def test_what_is_held_does_not_grow_with_what_is_written(small):
    def held(games):
        later = range(GAMES_LISTED + 1, GAMES_LISTED + games)
        return len(pickle.dumps(written(later, count=lambda game, partner: 2)))

    assert held(200) < 3 * 40_000
    assert held(3000) < 3 * 40_000
