// Both totals, hand by hand. The band between two points is a hand, and a click opens it.

import { el, fill, keyed, svg } from "./dom.js";
import { momentAt } from "./position.js";
import { SIDES, SIDE_NAMES, number } from "./words.js";

const HEIGHT = 132;
const AXIS = 18;
const MARGIN = 8;
const MOST_LABELS = 12;

function draw(match, game, open) {
  const count = Math.max(game.hands.length, 1);
  const scored = game.hands.filter((hand) => hand.score);
  const series = SIDES.map((side) => [0, ...scored.map((hand) => hand.score[side].total)]);
  const high = Math.max(match.target, ...series.flat());
  const low = Math.min(...series.flat());
  const x = (hands) => `${11 + (87 * hands) / count}%`;
  const y = (total) => MARGIN + ((high - total) / (high - low)) * (HEIGHT - AXIS - 2 * MARGIN);

  const levels = [match.target, 0, match.losing_score ?? -Infinity].filter((level) => level >= low);
  const rules = levels.map((level) => [
    svg("line", {
      class: ["v-level", level && "is-end"],
      x1: x(0),
      x2: x(count),
      y1: y(level),
      y2: y(level),
    }),
    svg("text", { x: "9%", y: y(level) + 4, "text-anchor": "end" }, number(level)),
  ]);
  const lines = series.map((totals, side) =>
    svg(
      "g",
      { class: `v-line v-team-${game.teams[SIDES[side]]}` },
      totals
        .slice(1)
        .map((total, n) => svg("line", { x1: x(n), y1: y(totals[n]), x2: x(n + 1), y2: y(total) })),
      totals.map((total, n) => svg("circle", { cx: x(n), cy: y(total), r: count > 25 ? 2 : 3 })),
    ),
  );
  const bands = game.hands.map(({ number: hand, score }) => {
    const totals = SIDES.map((side) => score && `, ${SIDE_NAMES[side]} ${score[side].total}`);
    const size = { x: x(hand - 1), width: `${87 / count}%`, height: HEIGHT, rx: 4 };
    return svg(
      "rect",
      { class: "v-band", ...size, onclick: () => open(hand) },
      svg("title", {}, `Hand ${hand}`, totals),
    );
  });
  const labels = game.hands
    .filter((_, n) => n % Math.ceil(count / MOST_LABELS) === 0)
    .map(({ number: n }) =>
      svg("text", { x: x(n - 0.5), y: HEIGHT - 4, "text-anchor": "middle" }, n),
    );
  const cursor = svg("line", { class: "v-cursor", y1: 0, y2: HEIGHT - AXIS });
  const said = SIDES.map((side, n) => `${SIDE_NAMES[side]}: ${series[n].join(", ")}`).join(". ");
  const attributes = {
    width: "100%",
    height: HEIGHT,
    role: "img",
    "aria-label": `Totals. ${said}.`,
  };

  function mark({ position }) {
    const { hand, past } = momentAt(game, position);
    const now = x(
      hand ? hand.number - 1 + (past.length - 1) / (hand.frames.length - 1 || 1) : count,
    );
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, now);
    bands.forEach((band, n) => band.classList.toggle("is-current", n + 1 === position.hand));
  }

  return [svg("svg", attributes, bands, rules, labels, cursor, lines), mark];
}

export function createChart(actions) {
  const node = el("section", { class: "v-box v-chart" });
  return keyed(
    node,
    (_, game) => game,
    ({ match }, game) => {
      const [chart, mark] = draw(match, game, (hand) => actions.go({ hand, order: 0 }));
      const keys = SIDES.map((side) =>
        el("span", { class: `v-key v-team-${game.teams[side]}` }, side),
      );
      fill(
        node,
        el("div", { class: "v-head" }, el("h2", {}, `Score of game ${game.number}`), keys),
        chart,
      );
      return mark;
    },
  );
}
