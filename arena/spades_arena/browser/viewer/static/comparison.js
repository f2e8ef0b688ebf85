// With both tables shown: what each deal was worth over the two, and where their choices parted.

import { moveChip } from "./decision.js";
import { button, el, fill, keyed, markCurrent, spoken } from "./dom.js";
import { SEAT_NAMES } from "./words.js";

const gainer = (swing) => (swing > 0 ? "a" : "b");

export function differencesOf(pair) {
  return pair.deals.flatMap((deal, n) =>
    deal.differences.map((each) => ({ ...each, hand: n + 1 })),
  );
}

function verdict(match, deal) {
  if (!deal) return "Only one table played this deal.";
  if (deal.swing === null) return "A forfeit cut this deal short.";
  if (!deal.swing) return "Neither team gains over the two tables.";
  const team = gainer(deal.swing);
  const name = el("b", { class: `v-team-${team}` }, match.teams[team]);
  return [name, " gains ", el("b", {}, Math.abs(deal.swing)), " over the two tables."];
}

export function createDifferences(actions) {
  const node = el("section", {
    class: "v-box v-differences",
    "aria-label": "Where the tables differ",
  });
  return keyed(
    node,
    ({ pair, position }) => `${pair.pair} ${position.hand}`,
    ({ match, pair, position }) => {
      const deal = pair.deals[position.hand - 1];
      const differences = deal?.differences ?? [];
      const buttons = differences.map(({ order, trick, seat, moves }) =>
        button(
          { onclick: () => actions.go({ order }) },
          trick ? `${SEAT_NAMES[seat]}, trick ${trick} ` : `${SEAT_NAMES[seat]} bids `,
          moveChip(moves[0]),
          " or ",
          moveChip(moves[1]),
        ),
      );
      const same = deal && el("span", { class: "muted" }, "Every choice was the same.");
      fill(node, el("p", {}, verdict(match, deal)), el("div", {}, buttons.length ? buttons : same));
      return ({ position: { order } }) =>
        buttons.forEach((each, n) => markCurrent(each, differences[n].order === order));
    },
  );
}

export function createSwings(actions) {
  const node = el("section", { class: "v-box v-swings" });
  return keyed(
    node,
    ({ pair }) => pair,
    ({ match, pair }) => {
      const most = Math.max(1, ...pair.deals.map(({ swing }) => Math.abs(swing)));
      const buttons = pair.deals.map(({ swing, differences }, n) =>
        button(
          {
            class: swing && `v-team-${gainer(swing)}`,
            "--share": Math.abs(swing) / most,
            onclick: () => actions.go({ hand: n + 1, order: differences[0]?.order ?? 0 }),
          },
          el("b", {}, swing === null ? "–" : Math.abs(swing)),
          Boolean(swing) && spoken(` to ${match.teams[gainer(swing)]} in`),
          el("i"),
          el("small", {}, ` Hand ${n + 1}`),
        ),
      );
      const keys = Object.entries(match.teams).map(([team, name]) =>
        el("span", { class: `v-key v-team-${team}` }, name),
      );
      const head = el(
        "div",
        { class: "v-head" },
        el("h2", {}, "Points gained over the two tables"),
        keys,
      );
      fill(node, head, el("div", { class: "v-bars" }, buttons));
      return ({ position }) =>
        buttons.forEach((each, n) => markCurrent(each, n + 1 === position.hand));
    },
  );
}
