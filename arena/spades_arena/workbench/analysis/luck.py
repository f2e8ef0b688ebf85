"""A game's result, split as backgammon programs do: skill is the costs, and luck is the rest."""

from collections.abc import Iterator, Sequence

from spades_arena.judge import chance_of_winning, chances_of_winning
from spades_arena.replays.game_record import GameRecord
from spades_arena.stats.point_sources import leads_by_source
from spades_engine import EndReason, Game, Hand, Side
from spades_engine.scores import BLIND_NIL_POINTS, NIL_POINTS

from .records import Event, JudgedDecision, LuckAndSkill


def luck_and_skill(
    record: GameRecord, game: Game, decisions: Sequence[JudgedDecision]
) -> LuckAndSkill:
    side = Side.NS if record.north_south == "a" else Side.EW
    start = chance_of_winning(game.rules, (0, 0), (0, 0), game.first_dealer, side=side)
    chances = _chances_after([(hand, side, 0) for hand in game.hands if hand.is_over])
    result = {"a": 1.0, None: 0.5, "b": 0.0}[record.winning_team]
    skill = sum(
        each["cost"] if each["team"] == "b" else -each["cost"]
        for each in decisions
        if each["hand"] <= len(chances)
    )
    if record.result.reason is EndReason.FORFEIT or not chances:
        # A forfeit is no bad luck: it throws away all the chance that its hand began with.
        skill += result - [start, *chances][-1]
        chances.append(result)
    chances[-1] = result
    start, skill = round(start, 5), round(skill, 5)
    return LuckAndSkill(
        game=record.number,
        start=start,
        chances=[round(chance, 5) for chance in chances],
        luck=round(result - start - skill, 5),
        skill=skill,
        sources=leads_by_source(game.hands, side)._asdict(),
    )


def nils_and_sets(game: Game) -> Iterator[tuple[Side, Event, float, int]]:
    """Each that really happened, with what its points did to its side's chance of winning."""
    events = [
        (hand, side, event, points)
        for hand in game.hands
        if hand.is_over
        for side in Side
        for event, points in _events(hand, side)
    ]
    chances = _chances_after(
        [(hand, side, less) for hand, side, _, points in events for less in (0, points)]
    )
    for place, (_, side, event, points) in enumerate(events):
        yield side, event, chances[2 * place] - chances[2 * place + 1], points


def _events(hand: Hand, side: Side) -> Iterator[tuple[Event, int]]:
    score = hand.scores()[side]
    for seat in side.seats:
        if (bid := hand.bids[seat]) is not None and bid.is_nil:
            stake = BLIND_NIL_POINTS if bid.is_blind else NIL_POINTS
            is_set = hand.tricks_taken[seat] > 0
            yield ("nils set", -stake) if is_set else ("nils made", 0 if score.revoked else stake)
    if score.contract < 0:
        yield "contracts set", score.contract


def _chances_after(cases: Sequence[tuple[Hand, Side, int]]) -> list[float]:
    """A side's chance after each finished hand, had that side scored so many points less."""
    if not cases:
        return []
    hands = [hand for hand, _, _ in cases]
    chances = chances_of_winning(
        hands[0].rules,
        [[hand.scores()[s].total - less * (s is side) for s in Side] for hand, side, less in cases],
        [[score.bags for score in hand.scores()] for hand in hands],
        [hand.dealer.left for hand in hands],
        hand_number=[hand.number + 1 for hand in hands],
    )
    return [
        chance if side is Side.NS else 1 - chance
        for chance, (_, side, _) in zip(chances.tolist(), cases, strict=True)
    ]
