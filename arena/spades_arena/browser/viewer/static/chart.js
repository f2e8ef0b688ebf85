// A game, hand by hand: both totals, or if it is analysed the chance of winning. The band between
// two points is a hand, and a click opens it.

import { chancePlot, costRows, luckAndSkill } from "./chances.js";
import { button, el, fill, keyed, svg } from "./dom.js";
import { momentAt } from "./position.js";
import { SIDES, SIDE_NAMES, number } from "./words.js";

const AXIS = 18;
const MARGIN = 8;
const MOST_LABELS = 12;

/** A plot has its height, range and levels, words for each hand and for the whole, and draws its lines. */
function scorePlot(match, game) {
  const scored = game.hands.filter((hand) => hand.score);
  const series = SIDES.map((side) => [0, ...scored.map((hand) => hand.score[side].total)]);
  const low = Math.min(...series.flat());
  const levels = [match.target, 0, match.losing_score ?? -Infinity].filter((level) => level >= low);
  const said = SIDES.map((side, n) => `${SIDE_NAMES[side]}: ${series[n].join(", ")}`).join(". ");
  return {
    height: 132,
    low,
    high: Math.max(match.target, ...series.flat()),
    levels: levels.map((level) => ({ level, text: number(level), isEnd: level !== 0 })),
    label: `Totals. ${said}.`,
    after: ({ score }) => SIDES.map((side) => score && `, ${SIDE_NAMES[side]} ${score[side].total}`),
    draw: ({ line }) => series.map((totals, side) => line(totals, game.teams[SIDES[side]])),
  };
}

/** How far across so many of the game's hands reach, in percent. */
const across = (game) => (hands) => 13 + (85 * hands) / Math.max(game.hands.length, 1);

function draw(plot, game, go) {
  const { height } = plot;
  const count = Math.max(game.hands.length, 1);
  const x = (hands) => `${across(game)(hands)}%`;
  const y = (value) =>
    MARGIN + ((plot.high - value) / (plot.high - plot.low)) * (height - AXIS - 2 * MARGIN);

  const rules = plot.levels.map(({ level, text, isEnd }) => [
    svg("line", {
      class: ["v-level", isEnd && "is-end"],
      x1: x(0),
      x2: x(count),
      y1: y(level),
      y2: y(level),
    }),
    svg("text", { x: "11%", y: y(level) + 4, "text-anchor": "end" }, text),
  ]);
  const line = (values, team) =>
    svg(
      "g",
      { class: `v-line v-team-${team}` },
      values
        .slice(1)
        .map((value, n) => svg("line", { x1: x(n), y1: y(values[n]), x2: x(n + 1), y2: y(value) })),
      values.map((value, n) => svg("circle", { cx: x(n), cy: y(value), r: count > 25 ? 2 : 3 })),
    );
  const bands = game.hands.map((hand) => {
    const size = { x: x(hand.number - 1), width: `${85 / count}%`, height, rx: 4 };
    return svg(
      "rect",
      { class: "v-band", ...size, onclick: () => go({ hand: hand.number, order: 0 }) },
      svg("title", {}, `Hand ${hand.number}`, plot.after(hand)),
    );
  });
  const labels = game.hands
    .filter((_, n) => n % Math.ceil(count / MOST_LABELS) === 0)
    .map(({ number: n }) =>
      svg("text", { x: x(n - 0.5), y: height - 4, "text-anchor": "middle" }, n),
    );
  const cursor = svg("line", { class: "v-cursor", y1: 0, y2: height - AXIS });
  const attributes = { width: "100%", height, role: "img", "aria-label": plot.label };

  function mark({ position }) {
    const { hand, past } = momentAt(game, position);
    const now = x(
      hand ? hand.number - 1 + (past.length - 1) / (hand.frames.length - 1 || 1) : count,
    );
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, now);
    bands.forEach((band, n) => band.classList.toggle("is-current", n + 1 === position.hand));
  }

  return [svg("svg", attributes, bands, rules, labels, cursor, plot.draw({ line })), mark];
}

export function createChart(actions) {
  const node = el("section", { class: "v-box v-chart" });
  let prefersScore = false;
  return keyed(
    node,
    (_, game) => game,
    (first, game) => {
      const [heading, body] = [el("h2"), el("div")];
      const keys = el("span", { class: "v-legend" });
      const swap = game.analysis && button({ onclick: () => show(!prefersScore) });
      let view = first;
      let mark, chart;

      function show(wantsScore) {
        prefersScore = wantsScore;
        const isScore = wantsScore || !game.analysis;
        const team = view.pair.own_team ?? "a";
        const plot = isScore ? scorePlot(view.match, game) : chancePlot(game, team);
        [chart, mark] = draw(plot, game, actions.go);
        const key = (side) => el("span", { class: `v-key v-team-${game.teams[side]}` }, side);
        fill(heading, `${isScore ? "Score of" : "Chance of winning"} game ${game.number}`);
        fill(keys, SIDES.filter((side) => isScore || game.teams[side] === team).map(key));
        const rows = !isScore && costRows(view.match, game, across(game), actions.go);
        fill(body, chart, rows, !isScore && luckAndSkill(view.match, game, team));
        if (swap) fill(swap, isScore ? "Chance" : "Score");
        mark(view);
      }

      fill(node, el("div", { class: "v-head" }, heading, keys, swap), body);
      show(prefersScore);
      return (next) => mark((view = next));
    },
  );
}
