// A tournament on a projector: each fixture's deciding game plays, and then the bracket moves on.

import { el, fill, svg } from "../viewer/dom.js";
import { felt } from "../viewer/scene.js";
import { number, percent } from "../viewer/words.js";

const TRICK_MS = 220;
const MOVE_MS = 450;
const REST_MS = 4000;
const LOOK_MS = 2000;

const part = (id) => document.getElementById(id);
const state = (name) => Number(part("standing").dataset[name]);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let isPlaying = false;
let isSkipped = false;

async function fetched(address) {
  for (;;) {
    const response = await fetch(address).catch(() => null);
    part("offline").hidden = Boolean(response?.ok);
    if (response?.ok) return response;
    await pause(LOOK_MS);
  }
}

async function showBracket(shown) {
  const html = await (await fetched(`?shown=${shown}`)).text();
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("standing");
  if (!fresh.isEqualNode(part("standing"))) part("standing").replaceWith(fresh);
  part("viewer").hidden = true;
}

/** The line has room for a long game from the start, so that it does not show how near the end is. */
function chart(chances, sides) {
  const hands = Math.max(12, chances.length - 1);
  const points = chances.map((chance, n) => `${(100 * n) / hands},${60 * (1 - chance)}`).join(" ");
  const label = (n, share) => el("p", { class: `v-team-${"ab"[n]}` }, `${sides[n]} ${percent(share, 0)}`);
  return [
    label(0, chances.at(-1)),
    svg("svg", { viewBox: "-1 -1 102 62", "aria-hidden": true }, svg("path", { d: "M0 30H100" }), svg("polyline", { points })),
    label(1, 1 - chances.at(-1)),
  ];
}

async function playGame({ scenes, setting, sides, chances, outcome }) {
  part("standing").hidden = true;
  part("viewer").hidden = part("skip").hidden = isSkipped = false;
  fill(part("said"));
  for (const scene of scenes) {
    fill(part("felt"), felt(scene, setting));
    const total = (side) => number(scene.sheet.at(-1)?.[side].total ?? 0);
    const line = (side, n) => el("p", { class: `v-team-${"ab"[n]}` }, `${sides[n]} `, el("b", {}, total(side)));
    fill(part("score"), ["NS", "EW"].map(line));
    fill(part("chances"), chart(chances.slice(0, scene.sheet.length + 1), sides));
    if (!isSkipped) await pause(scene.hand === scenes.at(-1).hand ? MOVE_MS : TRICK_MS);
  }
  part("skip").hidden = true;
  fill(part("said"), outcome);
  await pause(REST_MS);
}

/** Until it is asked to play, it only keeps the bracket up to date. */
async function follow() {
  let shown = null;
  for (;;) {
    if (isPlaying) shown ??= state("roundBegan");
    await showBracket(shown ?? "");
    await pause(isPlaying && shown < state("revealed") ? REST_MS : LOOK_MS);
    if (shown === null) continue;
    shown = Math.min(shown, state("revealed"));
    if (shown < state("revealed")) {
      const game = await (await fetched(`games/${shown++}/`)).json();
      if (game.scenes.length) await playGame(game);
    }
  }
}

part("show").addEventListener("click", () => {
  isPlaying = part("show").hidden = true;
  document.documentElement.requestFullscreen?.().catch(() => {});
});
part("skip").addEventListener("click", () => (isSkipped = true));
follow();
