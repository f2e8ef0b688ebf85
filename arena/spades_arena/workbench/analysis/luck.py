"""A game's result, split as backgammon programs do: skill is the costs, and luck is the rest."""

from collections.abc import Sequence

from spades_arena.judge import chance_after, chance_of_winning
from spades_arena.replays.game_record import GameRecord
from spades_arena.stats.point_sources import leads_by_source
from spades_engine import EndReason, Game, Side

from .records import JudgedDecision, LuckAndSkill


def luck_and_skill(
    record: GameRecord, game: Game, decisions: Sequence[JudgedDecision]
) -> LuckAndSkill:
    side = Side.NS if record.north_south == "a" else Side.EW
    start = chance_of_winning(game.rules, (0, 0), (0, 0), game.first_dealer, side=side)
    chances = [chance_after(hand, side) for hand in game.hands if hand.is_over]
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
