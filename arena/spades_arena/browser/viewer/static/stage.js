// Everything under the toolbar, for one table or for two.

import { createChart } from "./chart.js";
import { createDifferences, createSwings } from "./comparison.js";
import { createDecision } from "./decision.js";
import { el } from "./dom.js";
import { createMoments } from "./moments.js";
import { createSheet } from "./sheet.js";
import { createTable } from "./table.js";

export function createStage(transport, actions) {
  const twins = [createTable, createDecision, createChart, createMoments, createSheet].map(
    (create) => [create(actions), create(actions)],
  );
  const [tables, decisions, charts, moments, sheets] = twins.map((parts) =>
    el(
      "div",
      { class: "v-twins" },
      parts.map((part) => part.node),
    ),
  );
  const comparisons = [createDifferences(actions), createSwings(actions)];
  const [differences, swings] = comparisons.map((part) => part.node);
  const node = el(
    "div",
    { class: "v-stage", hidden: "" },
    el("div", { class: "v-main" }, differences, tables, transport.node),
    el("div", { class: "v-aside" }, decisions, swings, charts, moments),
    sheets,
  );
  return {
    node,
    /** With both tables shown, a seat is one team's at the first and the other's at the second. */
    copy({ position, match }, team) {
      const offered = twins[1].filter((part) => part.subject());
      if (!offered.length) return actions.tell("No bot was asked at this step.");
      if (!position.both) return offered[0].copy();
      if (!team) return actions.tell("Press Copy under your bot's table. Then c follows its team.");
      const own = offered.filter((part) => part.subject().team === team);
      if (!own.length) return actions.tell(`${match.teams[team]} was not asked at this step.`);
      (own.find((part) => part.subject().game === position.game) ?? own[0]).copy();
    },
    update(view) {
      node.hidden = false;
      node.classList.toggle("is-both", view.position.both);
      node.classList.toggle("is-analysed", view.games.some((game) => game.analysis));
      for (const part of comparisons) {
        part.node.hidden = !view.position.both;
        if (view.position.both) part.update(view);
      }
      for (const parts of twins) {
        parts.forEach((part, n) => {
          part.node.hidden = !view.games[n];
          if (view.games[n]) part.update(view, view.games[n]);
        });
      }
      transport.update(view);
    },
  };
}
