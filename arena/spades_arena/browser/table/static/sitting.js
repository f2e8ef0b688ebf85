// The person's side of the game. The command holds all of its state, so a reload loses nothing.

import { listen, options, settle } from "./choosing.js";
import { button, el, fill } from "./dom.js";
import { ask, insist, pause } from "./requests.js";
import * as draw from "./scene.js";
import { SEAT_NAMES, signed } from "./words.js";

const IS_CALM = matchMedia("(prefers-reduced-motion: reduce)").matches;
const MOVE_MS = IS_CALM ? 0 : 450;
const TRICK_MS = IS_CALM ? 0 : 1100;
const PROMPTS = {
  "blind-nil": "Bid blind nil, or look at your cards first.",
  bid: "Your bid.",
  play: "Your card.",
};

const part = (id) => document.getElementById(id);
const say = (text = prompt) => fill(part("status"), text);
const percent = (share) => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;

const setting = await insist("setting");
let count = null;
let prompt = "";
let skipPause = () => {};

function show(scene, isAsked) {
  fill(part("totals"), draw.totals(scene));
  fill(part("felt"), draw.felt(scene, setting));
  fill(part("holding"), draw.holding(scene, setting, isAsked && scene.phase === "play", choose));
  fill(part("last-trick"), draw.lastTrick(scene));
  fill(part("sheet"), draw.sheet(scene));
  fill(part("action"), isAsked && button({ id: "hint", onclick: hint }, "Hint"));
  fill(part("choices"), isAsked && draw.bids(scene, choose));
  const winner = scene.trick?.winner;
  const taken = winner ? `${winner === "S" ? "You take" : `${SEAT_NAMES[winner]} takes`} it. ` : "";
  say((prompt = taken + (isAsked ? PROMPTS[scene.phase] : "")));
  if (isAsked) settle();
}

function choose(move, refusal) {
  if (refusal) return say(refusal);
  for (const option of options()) option.setAttribute("aria-disabled", (option.disabled = true));
  fill(part("action"));
  say("");
  insist(`move/${count}/${move}`, "POST");
}

function tellChoice({ target }) {
  if (!target.matches(":focus-visible") || !options().includes(target)) return;
  say(`Press Enter to choose ${draw.moveName(target.dataset.move)}.`);
}

/** It chooses nothing, or an Enter that was on its way would make the judge's move. */
async function hint() {
  const asker = part("hint");
  if (!asker) return;
  say("The judge is thinking.");
  const values = await ask(`hint/${count}`).catch((error) => error);
  if (!asker.isConnected) return;
  if (!values.length) return say(values.message);
  const [best] = values;
  const offered = new Map(options().map((option) => [option.dataset.move, option]));
  for (const { move, cost } of values) {
    offered.get(move)?.setAttribute("data-cost", cost < 0.0005 ? "best" : `−${percent(cost)}`);
  }
  say(`The judge chooses ${draw.moveName(best.move)}. Each figure is chance of winning lost.`);
}

function afterTheHand(scene) {
  const { NS, EW } = scene.sheet.at(-1);
  say(`Your side scores ${signed(NS.points)}, and theirs ${signed(EW.points)}.`);
  return new Promise((resolve) => {
    skipPause = resolve;
    const next = button({ class: "primary", id: "next", onclick: resolve }, "Next hand");
    fill(part("action"), next);
    next.focus();
  });
}

function end({ outcome, log, replay }) {
  async function onclick() {
    open.disabled = true;
    say("Analysing, which takes a few seconds…");
    try {
      location.assign(`${(await ask("analysis", "POST")).url}#game=1&seat=S`);
    } catch (error) {
      say(error.message);
    }
    open.disabled = false;
  }
  const open = button({ class: "primary", id: "analyse", onclick }, "Open the analysis");
  say(outcome);
  fill(part("action"));
  fill(
    part("ending"),
    el("p", {}, open),
    log && el("pre", { tabindex: 0 }, log),
    el("p", {}, "The replay is saved as ", el("code", {}, replay), "."),
  );
  part("leave").hidden = true;
  open.focus();
}

async function follow() {
  for (let last; ; ) {
    const news = await insist(`news/${count ?? ""}`);
    for (const [n, scene] of news.scenes.entries()) {
      const isLast = n === news.scenes.length - 1;
      if (isLast) count = news.count;
      show((last = scene), isLast && !news.ending);
      if (isLast || part("leave").disabled) continue;
      await (scene.turn ? pause(scene.trick?.winner ? TRICK_MS : MOVE_MS) : afterTheHand(scene));
    }
    if (news.ending) {
      // A person who leaves makes no new scene, but their cards must stop being on offer.
      if (last) show(last, false);
      return end(news.ending);
    }
  }
}

listen(say, hint);
part("game").addEventListener("focusin", tellChoice);
part("leave").addEventListener("click", () => {
  if (!confirm("Leave the game? It is saved as far as it has gone, as a loss.")) return;
  part("leave").disabled = true;
  skipPause();
  insist("leave", "POST");
});
fill(part("rules"), `Rules: ${setting.rules}. The first side to ${setting.target} wins.`);
follow();
