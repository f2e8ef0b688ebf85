// An analysed game: the chance of winning, with a mark for each graded move.

import { el, svg } from "./dom.js";
import { SEAT_NAMES, percent, sideOf, trickName } from "./words.js";

const MARK_SIZES = { inaccuracy: 2, mistake: 3, blunder: 5 };

/** In the order of play. `through` is how much of its hand had been played, from 0 to 1. */
export function gradedMoves(games) {
  return games
    .flatMap((game) => game.hands)
    .flatMap(({ number: hand, frames }) =>
      frames.map((frame, n) => ({ hand, order: frame.order, frame, through: n / frames.length })),
    )
    .filter(({ frame }) => frame.judged?.grade)
    .sort((a, b) => a.hand - b.hand || a.order - b.order);
}

/** The team's own marks lie along the foot of the chart, and its opponents' along the top. */
export function chancePlot(game, team) {
  const chances = game.analysis.chances.map((chance) => (team === "a" ? chance : 1 - chance));

  function mark({ hand, order, frame, through }, { x, y, go }) {
    const { grade, cost } = frame.judged;
    const isOwn = game.teams[sideOf(frame.seat)] === team;
    const place = { cx: x(hand - 1 + through), cy: y(isOwn ? 0 : 1), r: MARK_SIZES[grade] };
    const where = `Hand ${hand}, ${trickName(frame.trick).toLowerCase()}`;
    return svg(
      "circle",
      { class: "v-mark", "data-grade": grade, ...place, onclick: () => go({ hand, order }) },
      svg("title", {}, `${where}: ${SEAT_NAMES[frame.seat]}'s ${grade} costs ${percent(cost)}`),
    );
  }

  const cheapestFirst = gradedMoves([game]).sort((a, b) => a.frame.judged.cost - b.frame.judged.cost);
  return {
    low: 0,
    high: 1,
    levels: [0, 0.5, 1].map((level) => ({ level, text: percent(level, 0), isEnd: level !== 0.5 })),
    label: `Chance of winning: ${chances.map((chance) => percent(chance, 0)).join(", ")}.`,
    after: ({ number }) => number in chances && `, then ${percent(chances[number], 0)}`,
    draw: (tools) => [tools.line(chances, team), cheapestFirst.map((move) => mark(move, tools))],
  };
}

export function luckAndSkill(match, game, team) {
  const [skill, luck] = [game.analysis.skill, game.analysis.luck].map((forTeamA) => {
    const share = Math.round(100 * (team === "a" ? forTeamA : -forTeamA)) / 100;
    return `${share > 0 ? "+" : ""}${percent(share, 0)}`;
  });
  return el("p", { class: "v-luck muted" }, `${match.teams[team]}: skill ${skill}, luck ${luck}`);
}
