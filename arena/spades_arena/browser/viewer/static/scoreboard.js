// Above the felt: each side's contract, tricks, bags and total.

import { el } from "./dom.js";
import { SEATS, SIDES, SIDE_NAMES, number, sideOf } from "./words.js";

function standing(game, { hand, frame }, side) {
  const last = hand ?? game.hands.at(-1);
  const isScored = !hand || frame.at === "score";
  return (isScored && last?.score?.[side]) || last?.before[side] || { total: 0, bags: 0 };
}

export function scoreboard({ match }, game, moment) {
  const { frame, isOver } = moment;
  return SIDES.map((side, index) => {
    const team = game.teams[side];
    const { total, bags } = standing(game, moment, side);
    const [one, other] = frame?.taken.filter((_, seat) => sideOf(SEATS[seat]) === side) ?? [];
    const hasWon = isOver && match.winners[game.number - 1] === team;
    const beads = Array.from({ length: match.bag_limit }, (_, n) =>
      el("i", { class: n < bags && "is-full" }),
    );
    const fact = (label, ...value) => el("span", {}, `${label} `, el("b", {}, value), " ");
    return el(
      "div",
      { class: `v-side v-team-${team}` },
      el(
        "p",
        { class: "v-team" },
        el("span", {}, `${SIDE_NAMES[side]} `),
        el("b", { title: match.teams[team], "data-side": side }, match.teams[team]),
      ),
      el("p", { class: ["v-total", hasWon && "is-winner"] }, number(total)),
      el(
        "p",
        { class: "v-facts" },
        frame && fact("Contract", frame.contracts[index]),
        frame && fact("Tricks", one + other),
        fact("Bags", bags),
        el("span", { class: "v-beads" }, beads),
      ),
    );
  });
}
