// One table: the scoreboard, the felt, and under them a button for each trick.

import { centre } from "./centre.js";
import { button, el, fill, keyed, markCurrent } from "./dom.js";
import { corners } from "./felt.js";
import { momentAt } from "./position.js";
import { scoreboard } from "./scoreboard.js";
import { createSeat } from "./seats.js";
import { suitSign } from "./suits.js";
import { SEATS, SEAT_NAMES, sideOf, trickName } from "./words.js";

const TRICKS = Array.from({ length: 13 }, (_, index) => index + 1);

function stageOf(frame) {
  if (frame.at === "score") return "Score";
  return frame.seat ? trickName(frame.trick) : "Deal";
}

function createTrickStrip(actions) {
  const node = el("div", { class: "v-tricks", role: "group", "aria-label": "Tricks of this hand" });
  return keyed(
    node,
    ({ position }, game) => `${game.number} ${position.hand}`,
    ({ position }, game) => {
      const frames = game.hands[position.hand - 1]?.frames ?? [];
      const stages = [
        ["Deal"],
        ["Bidding", "Bids"],
        ...TRICKS.map((n) => [trickName(n), n]),
        ["Score"],
      ];
      const buttons = stages.map(([stage, text = stage]) => {
        const own = frames.filter((frame) => stageOf(frame) === stage);
        const winner = own.find((frame) => frame.card === 4)?.winning;
        const breaks = own.some((frame) => frame.breaks);
        const label = [
          typeof text === "number" ? stage : text,
          winner && `won by ${SEAT_NAMES[winner]}`,
          breaks && "spades broken",
        ]
          .filter(Boolean)
          .join(", ");
        const go = ({ position: { seat } }) => ({
          order: (own.findLast((frame) => frame.seat === seat) ?? own.at(-1)).order,
        });
        const each = button(
          {
            class: winner && `v-team-${game.teams[sideOf(winner)]}`,
            title: label,
            "aria-label": label,
            onclick: () => actions.go(go),
          },
          el("span", {}, text),
          winner && el("small", {}, winner, breaks && suitSign("S")),
        );
        each.disabled = !own.length;
        return each;
      });
      fill(node, buttons);
      return (view, _, { frame }) =>
        buttons.forEach((each, n) => markCurrent(each, frame && stageOf(frame) === stages[n][0]));
    },
  );
}

function captions({ position }, game, { past, frame }) {
  const broke = past.find((each) => each.breaks);
  return [
    corners(
      `Game ${game.number} · Hand ${position.hand}`,
      frame && stageOf(frame),
      broke && `Spades broke at trick ${broke.trick}`,
    ),
    position.seat && el("p", { class: "v-watching" }, `As ${SEAT_NAMES[position.seat]} saw it`),
  ];
}

export function createTable(actions) {
  const board = el("div", { class: "v-board" });
  const labels = el("div");
  const middle = el("div", { class: "v-centre" });
  const seats = SEATS.map((seat) => createSeat(seat, actions));
  const strip = createTrickStrip(actions);
  const felt = el(
    "div",
    { class: "v-felt" },
    labels,
    seats.map((seat) => seat.node),
    middle,
  );
  const node = el("section", { class: "v-table" }, board, felt, strip.node);
  return {
    node,
    update(view, game) {
      const moment = momentAt(game, view.position);
      node.setAttribute("aria-label", `Table of game ${game.number}`);
      fill(board, scoreboard(view, game, moment));
      fill(labels, captions(view, game, moment));
      fill(middle, centre(view, game, moment));
      for (const part of [...seats, strip]) part.update(view, game, moment);
    },
  };
}
