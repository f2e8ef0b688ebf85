// Choosing a game, and what concerns the whole match.

import { button, el, fill, keyed, markCurrent } from "./dom.js";
import { pairOf } from "./position.js";

const GAMES_IN_SIGHT = 12;

function createGameStrip(match, open) {
  const node = el("div", { class: "v-games", role: "group", "aria-label": "Games" });
  const pageOf = ({ game }) => Math.floor((game - 1) / GAMES_IN_SIGHT);
  return keyed(node, pageOf, (position) => {
    const before = pageOf(position) * GAMES_IN_SIGHT;
    const buttons = [...match.winners.slice(before, before + GAMES_IN_SIGHT)].map((winner, n) => {
      const game = before + n + 1;
      const isForfeit = match.forfeits.includes(game);
      const result = winner in match.teams ? `won by ${match.teams[winner]}` : "drawn";
      const label = `Game ${game}, ${result}${isForfeit ? " by forfeit" : ""}`;
      const kinds = [`v-team-${winner}`, isForfeit && "is-forfeit"];
      return button(
        { class: kinds, title: label, "aria-label": label, onclick: () => open(game) },
        game,
      );
    });
    fill(node, buttons);
    return ({ game, both }) =>
      buttons.forEach((each, n) =>
        markCurrent(each, both ? pairOf(before + n + 1) === pairOf(game) : before + n + 1 === game),
      );
  });
}

export function createToolbar(match, actions) {
  const open = (game) => actions.go({ game, hand: 1, order: 0 });
  const count = match.winners.length;
  const chosen = el("input", { type: "number", min: 1, max: count, inputmode: "numeric" });
  chosen.addEventListener("change", () => chosen.value && open(Math.round(chosen.valueAsNumber)));
  const strip = createGameStrip(match, open);
  const both = button({ onclick: actions.toggleBoth }, "Both tables");
  const node = el(
    "div",
    { class: "v-toolbar" },
    el("label", {}, "Game ", chosen, ` of ${count.toLocaleString("en")}`),
    strip.node,
    el(
      "div",
      { class: "v-tools" },
      both,
      button({ onclick: actions.download }, "Download"),
      button({ class: "v-keys", onclick: actions.help }, "Keys"),
    ),
  );
  return {
    node,
    update(position) {
      // Autoplay must not wipe out a number that is being typed.
      if (chosen.defaultValue !== String(position.game) || document.activeElement !== chosen) {
        chosen.value = chosen.defaultValue = position.game;
      }
      both.setAttribute("aria-pressed", position.both);
      strip.update(position);
    },
  };
}
