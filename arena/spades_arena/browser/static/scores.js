// The score sheet: a row for each hand, with its arithmetic.

import { el } from "./dom.js";
import { number, signed } from "./words.js";

export function arithmetic({ parts }) {
  const part = ({ label, points }) =>
    el("span", { class: points < 0 && "is-loss" }, `${label} `, el("b", {}, signed(points)), " ");
  return el("span", { class: "v-parts" }, parts.map(part));
}

/** One side's half of a row. */
export function scoreCells(line, remark) {
  const small = (...words) => el("span", { class: "v-bids" }, words, " ");
  const [bid, took] = [`Bid ${line.bids},`, `took ${line.tricks}`].map((w) => el("span", {}, w));
  const total = el("b", { class: "v-sum" }, number(line.total));
  return [
    el("td", {}, small(bid, " ", took), arithmetic(line), remark && small(remark)),
    el("td", { class: "number" }, small(signed(line.points)), total),
  ];
}

/** Each of `sides` is a team, the side's name, and perhaps the team's. */
export function scoreTable(sides, rows) {
  const headings = sides.map(([team, side, name]) => [
    el("th", { scope: "col", class: `v-team-${team}` }, el("b", {}, `${side} `), name),
    el("th", { scope: "col", class: "number" }, "Total"),
  ]);
  return el(
    "table",
    { class: "v-scores" },
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Hand"), headings)),
    el("tbody", {}, rows),
  );
}
