// The list of a game's sets, nils, bag penalties, faults, findings and graded moves.

import { button, el, fill, keyed, markCurrent } from "./dom.js";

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

/** In the order of play. With a kind, only those of that kind. */
export function momentsOf(games, kind) {
  return games
    .flatMap((game) => game.hands)
    .flatMap((hand) => hand.moments.map((moment) => ({ ...moment, hand: hand.number })))
    .filter((moment) => !kind || moment.kind === kind)
    .sort((a, b) => a.hand - b.hand || a.order - b.order);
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
    (_, game) => {
      const moments = momentsOf([game]);
      const filters = Object.entries(KINDS).flatMap(([kind, label]) => {
        const count = moments.filter((moment) => moment.kind === kind).length;
        const attributes = { "data-kind": kind, onclick: () => actions.filter(kind) };
        return count ? [button(attributes, `${label} ${count}`)] : [];
      });
      const buttons = moments.map(({ hand, order, kind, side, text }) =>
        button(
          { class: `v-team-${game.teams[side]}`, onclick: () => actions.go({ hand, order }) },
          el("small", {}, `Hand ${hand} `),
          el("span", {}, `${text} `),
          el("span", { class: "v-kind", "data-kind": kind }, kind),
        ),
      );
      const list = el(
        "ol",
        {},
        buttons.map((each) => el("li", {}, each)),
      );
      fill(
        node,
        el("h2", {}, `Moments of game ${game.number}`),
        el("div", { class: "v-filters" }, filters),
        moments.length
          ? list
          : el("p", { class: "muted" }, "No set, nil, bag penalty, fault or finding."),
      );

      let followed;
      return ({ position, kind }) => {
        for (const each of filters) each.setAttribute("aria-pressed", each.dataset.kind === kind);
        moments.forEach((moment, n) => {
          buttons[n].parentNode.hidden = Boolean(kind) && moment.kind !== kind;
          markCurrent(buttons[n], moment.hand === position.hand && moment.order === position.order);
        });
        const next = moments.findIndex(
          (moment) => (moment.hand - position.hand || moment.order - position.order) >= 0,
        );
        if (followed !== (followed = next) && next >= 0) keepInSight(list, buttons[next]);
      };
    },
  );
}
