// The list of a game's sets, nils, bag penalties, faults, findings and graded moves.

import { button, el, fill, keyed, markCurrent } from "./dom.js";
import { SIDES } from "./words.js";

const KINDS = {
  blunder: "Blunders",
  mistake: "Mistakes",
  inaccuracy: "Inaccuracies",
  set: "Sets",
  nil: "Nils",
  bags: "Bags",
  fault: "Faults",
  coach: "Coach",
};

/** In the order of play. With a kind or a team, only its moments. */
export function momentsOf(games, { kind, team } = {}) {
  const placed = (game, hand) =>
    hand.moments.map((moment) => ({ ...moment, hand: hand.number, team: game.teams[moment.side] }));
  return games
    .flatMap((game) => game.hands.flatMap((hand) => placed(game, hand)))
    .filter((moment) => isWanted(moment, { kind, team }))
    .sort((a, b) => a.hand - b.hand || a.order - b.order);
}

function isWanted(moment, { kind, team }) {
  return (kind ?? moment.kind) === moment.kind && (team ?? moment.team) === moment.team;
}

function keepInSight(list, item) {
  const top = item.offsetTop;
  const isOut =
    top < list.scrollTop || top + item.offsetHeight > list.scrollTop + list.clientHeight;
  // Not scrollIntoView, which would move the page too.
  if (isOut) list.scrollTop = top - list.clientHeight / 3;
}

export function createMoments(actions) {
  const node = el("section", { class: "v-box v-moments" });
  return keyed(
    node,
    (_, game) => game,
    ({ match }, game) => {
      const moments = momentsOf([game]);
      const toggles = [];
      function toggle(name, value, attributes, label) {
        const node = button({ ...attributes, onclick: () => actions.filter(name, value) }, label);
        toggles.push({ node, name, value });
        return node;
      }
      const teams = SIDES.map((side) => {
        const team = game.teams[side];
        return toggle("team", team, { title: `Only ${match.teams[team]}` }, side);
      });
      const sorter = game.analysis && toggle("byCost", true, {}, "Costliest first");
      const kinds = Object.keys(KINDS)
        .filter((kind) => moments.some((moment) => moment.kind === kind))
        .map((kind) => toggle("kind", kind, { "data-kind": kind }));
      const buttons = moments.map(({ hand, order, kind, team, text }) =>
        button(
          { class: `v-team-${team}`, onclick: () => actions.go({ hand, order }) },
          el("small", {}, `Hand ${hand} `),
          el("span", {}, `${text} `),
          el("span", { class: "v-kind", "data-kind": kind }, kind),
        ),
      );
      const items = buttons.map((each) => el("li", {}, each));
      const cost = (item) => moments[items.indexOf(item)].cost ?? -1;
      const costliest = [...items].sort((a, b) => cost(b) - cost(a));
      const list = el("ol");
      const heading = el("h2", {}, `Moments of game ${game.number}`);
      fill(
        node,
        el("div", { class: "v-head" }, heading, el("div", { class: "v-filters" }, teams, sorter)),
        el("div", { class: "v-filters" }, kinds),
        moments.length
          ? list
          : el("p", { class: "muted" }, "No set, nil, bag penalty, fault or finding."),
      );

      let followed, shown;
      return ({ position, filters }) => {
        for (const { node, name, value } of toggles) {
          node.setAttribute("aria-pressed", filters[name] === value);
          if (name !== "kind") continue;
          const wanted = moments.filter((moment) => isWanted(moment, { ...filters, kind: value }));
          fill(node, `${KINDS[value]} ${wanted.length}`);
        }
        if (shown !== (shown = filters.byCost && sorter ? costliest : items)) {
          fill(list, shown).scrollTop = 0;
        }
        moments.forEach((moment, n) => {
          items[n].hidden = !isWanted(moment, filters);
          markCurrent(buttons[n], moment.hand === position.hand && moment.order === position.order);
        });
        const next = moments.findIndex(
          (moment) => (moment.hand - position.hand || moment.order - position.order) >= 0,
        );
        const follows = followed !== (followed = next) && next >= 0 && shown === items;
        if (follows) keepInSight(list, buttons[next]);
      };
    },
  );
}
