// The middle of the felt: the bids, the trick, or the hand's score.

import { cardFace } from "./cards.js";
import { el } from "./dom.js";
import { placed } from "./felt.js";
import { arithmetic } from "./scores.js";
import { GRADES, SEAT_NAMES, SIDES, SIDE_NAMES, cardName, signed } from "./words.js";

function move(each, frame, view) {
  const isWinning = each.played && each.seat === frame.winning;
  const hasWon = isWinning && frame.card === 4;
  const isLatest = each.order === view.position.order;
  const differs = isLatest && view.differences.some(({ order }) => order === each.order);
  const marks = [
    each.played && each.card === 1 && ["is-lead", "led"],
    hasWon && ["is-winner", "wins"],
    each.revoke && ["is-fault", "revoke"],
    differs && ["is-different", "differs"],
  ].filter(Boolean);
  const word = each.fault ? "forfeit" : each.bid;
  const grade = (view.position.seat ?? each.seat) === each.seat && each.judged?.grade;
  const said = [each.played ? cardName(each.played) : word, ...marks.map(([, text]) => text)];
  if (grade) said.push(grade);
  const token = { class: ["v-token", isNaN(word) && "is-word", each.fault && "is-fault"] };
  return placed(
    {
      seat: each.seat,
      label: `${SEAT_NAMES[each.seat]}: ${said.join(", ")}`,
      states: [isWinning && "is-winning", isLatest && view.isStep && "is-arriving"],
      tags: marks,
    },
    each.played ? cardFace(each.played, view.match.extra_trumps) : el("span", token, word),
    grade && el("span", { class: "v-grade", "data-grade": grade }, GRADES[grade]),
  );
}

function score(game, { hand, isOver }) {
  return el(
    "div",
    { class: "v-slip" },
    SIDES.map((side) =>
      el(
        "div",
        { class: `v-team-${game.teams[side]}` },
        el(
          "p",
          {},
          el("b", {}, SIDE_NAMES[side]),
          " ",
          el("b", {}, signed(hand.score[side].points)),
        ),
        arithmetic(hand.score[side]),
      ),
    ),
    isOver && el("p", { class: "v-outcome" }, game.outcome),
  );
}

export function centre(view, game, moment) {
  const { hand, past, frame } = moment;
  if (!hand) {
    const text = `This game ended before hand ${view.position.hand}. ${game.outcome}`;
    return el("p", { class: "v-slip" }, text);
  }
  if (frame.at === "score") return score(game, moment);
  const moves = past.filter((each) => each.trick === frame.trick && each.seat && !each.at);
  // A seat that has played to this trick may still crash; its card stays in sight.
  const bySeat = new Map(moves.toReversed().map((each) => [each.seat, each]));
  const winning = moves.findLast((each) => each.played) ?? frame;
  return [...bySeat.values()].reverse().map((each) => move(each, winning, view));
}
