// The score sheet: a row for each hand, with its arithmetic.

import { button, el, fill, keyed, markCurrent, spoken } from "./dom.js";
import { SIDES, SIDE_NAMES, number, signed } from "./words.js";

export function arithmetic({ parts }) {
  const part = ({ label, points }) =>
    el("span", { class: points < 0 && "is-loss" }, `${label} `, el("b", {}, signed(points)), " ");
  return el("span", { class: "v-parts" }, parts.map(part));
}

function cells(line) {
  return [
    el(
      "td",
      {},
      el("span", { class: "v-bids" }, `Bid ${line.bids}, took ${line.tricks} `),
      arithmetic(line),
    ),
    el(
      "td",
      { class: "number" },
      el("span", { class: "v-bids" }, `${signed(line.points)} `),
      el("b", { class: "v-sum" }, number(line.total)),
    ),
  ];
}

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
            ? SIDES.map((side) => cells(score[side]))
            : el("td", { colspan: 4 }, frames.at(-1).text),
        ),
      );
      const headings = SIDES.map((side) => [
        el(
          "th",
          { scope: "col", class: `v-team-${game.teams[side]}` },
          el("b", {}, `${SIDE_NAMES[side]} `),
          match.teams[game.teams[side]],
        ),
        el("th", { scope: "col", class: "number" }, "Total"),
      ]);
      fill(
        node,
        el("h2", {}, `Score sheet of game ${game.number}`),
        el(
          "table",
          {},
          el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Hand"), headings)),
          el("tbody", {}, rows),
        ),
        el("p", { class: "v-outcome" }, game.outcome),
      );
      return ({ position }) => rows.forEach((row, n) => markCurrent(row, n + 1 === position.hand));
    },
  );
}
