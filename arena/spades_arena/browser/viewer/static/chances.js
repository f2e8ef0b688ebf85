// An analysed game: the chance of winning, and under it a row of each team's graded moves.

import { el, svg } from "./dom.js";
import { SEAT_NAMES, SIDES, percent, sideOf, trickName } from "./words.js";

const ROW_HEIGHT = 26;
const LEAST_BAR = 2;
/** A bar's room, as a share of the game, unless its hand has too many bars for that. */
const BAR_ROOM = 1 / 45;
/** The least cost that fills a row, so that a game of small slips does not look like a rout. */
const LEAST_SCALE = 0.1;

/** In the order of play. `through` is how much of its hand had been played, from 0 to 1. */
export function gradedMoves(games) {
  return games
    .flatMap(({ hands, teams }) => hands.map((hand) => ({ ...hand, teams })))
    .flatMap(({ number: hand, frames, teams }) =>
      frames.flatMap((frame, n) => {
        const place = { hand, order: frame.order, through: n / frames.length };
        return frame.judged?.grade ? { ...place, frame, team: teams[sideOf(frame.seat)] } : [];
      }),
    )
    .sort((a, b) => a.hand - b.hand || a.order - b.order);
}

export function chancePlot(game, team) {
  const chances = game.analysis.chances.map((chance) => (team === "a" ? chance : 1 - chance));
  return {
    height: 96,
    low: 0,
    high: 1,
    levels: [0, 0.5, 1].map((level) => ({ level, text: percent(level, 0), isEnd: level !== 0.5 })),
    label: `Chance of winning: ${chances.map((chance) => percent(chance, 0)).join(", ")}.`,
    after: ({ number }) => number in chances && `, then ${percent(chances[number], 0)}`,
    draw: ({ line }) => line(chances, team),
  };
}

/** One hand's moves, each as near its moment as it can be without covering another. */
function sideBySide(moves, widest) {
  const room = Math.min(widest, 1 / moves.length);
  let free = 0;
  return moves.map((move, n) => {
    const from = Math.min(Math.max(move.through - room / 2, free), 1 - room * (moves.length - n));
    free = from + room;
    return { ...move, from: move.hand - 1 + from, room };
  });
}

/** A bar's height is its move's cost, on one scale for both rows. `x` places so many hands, in %. */
export function costRows(match, game, x, go) {
  const moves = gradedMoves([game]);
  const scale = Math.max(LEAST_SCALE, ...moves.map(({ frame }) => frame.judged.cost));

  function bar({ hand, order, frame, from, room }) {
    const { grade, cost } = frame.judged;
    const width = x(room) - x(0);
    const height = Math.max(LEAST_BAR, (ROW_HEIGHT * cost) / scale);
    const where = `Hand ${hand}, ${trickName(frame.trick).toLowerCase()}`;
    const left = `${x(from)}%`;
    return svg(
      "g",
      { class: "v-mark", "data-grade": grade, onclick: () => go({ hand, order }) },
      svg("title", {}, `${where}: ${SEAT_NAMES[frame.seat]}'s ${grade} costs ${percent(cost)}`),
      svg("rect", { class: "v-reach", x: left, width: `${width}%`, height: ROW_HEIGHT }),
      svg("rect", { class: "v-cost", x: left, width: `${0.8 * width}%`, y: ROW_HEIGHT - height, height }),
    );
  }

  return SIDES.map((side) => {
    const [team, hands] = [game.teams[side], game.hands.length];
    const own = moves.filter((move) => move.team === team);
    const bars = game.hands.flatMap(({ number }) =>
      sideBySide(own.filter(({ hand }) => hand === number), BAR_ROOM * hands),
    );
    const label = `${own.length} graded moves, each as tall as its cost`;
    const foot = { x1: `${x(0)}%`, x2: `${x(hands)}%`, y1: ROW_HEIGHT, y2: ROW_HEIGHT };
    return el(
      "div",
      { class: `v-costs v-team-${team}` },
      el("p", { class: `v-key v-team-${team}` }, `${side} errors: ${match.teams[team]}`),
      svg(
        "svg",
        { width: "100%", height: ROW_HEIGHT, role: "img", "aria-label": label },
        svg("text", { x: "11%", y: 9, "text-anchor": "end" }, percent(scale, 0)),
        svg("line", { class: "v-level", ...foot }),
        bars.map(bar),
      ),
    );
  });
}

export function luckAndSkill(match, game, team) {
  const [skill, luck] = [game.analysis.skill, game.analysis.luck].map((forTeamA) => {
    const share = Math.round(100 * (team === "a" ? forTeamA : -forTeamA)) / 100;
    return `${share > 0 ? "+" : ""}${percent(share, 0)}`;
  });
  return el("p", { class: "v-luck muted" }, `${match.teams[team]}: skill ${skill}, luck ${luck}`);
}
