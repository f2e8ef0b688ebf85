// A game's score sheet, whose rows lead to their hands.

import { button, el, fill, keyed, markCurrent, spoken } from "./dom.js";
import { scoreCells, scoreTable } from "./scores.js";
import { SIDES, SIDE_NAMES } from "./words.js";

export function createSheet(actions) {
  const node = el("section", { class: "v-box v-sheet" });
  return keyed(
    node,
    (_, game) => game,
    ({ match }, game) => {
      const rows = game.hands.map(({ number: hand, score, frames }) =>
        el(
          "tr",
          { onclick: () => actions.go({ hand, order: 0 }) },
          el("th", { scope: "row" }, button({}, spoken("Hand "), hand)),
          score
            ? SIDES.map((side) => scoreCells(score[side]))
            : el("td", { colspan: 4 }, frames.at(-1).text),
        ),
      );
      const heading = (side) => [game.teams[side], SIDE_NAMES[side], match.teams[game.teams[side]]];
      fill(
        node,
        el("h2", {}, `Score sheet of game ${game.number}`),
        scoreTable(SIDES.map(heading), rows),
        el("p", { class: "v-outcome" }, game.outcome),
      );
      return ({ position }) => rows.forEach((row, n) => markCurrent(row, n + 1 === position.hand));
    },
  );
}
