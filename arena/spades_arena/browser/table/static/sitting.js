// The person's side of the game. The command holds all of its state, so a reload loses nothing.

import { button, el, fill } from "./dom.js";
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
const say = (text) => fill(part("status"), text);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const options = () => [...part("game").querySelectorAll("[data-move]:not([aria-disabled=true])")];
const percent = (share) => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;

async function ask(route, method = "GET") {
  const response = await fetch(route, { method });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

const setting = await ask("setting");
let count = null;
let skipPause = () => {};

function show(scene, isAsked) {
  fill(part("felt"), draw.felt(scene, setting));
  fill(part("holding"), draw.holding(scene, setting, isAsked && scene.phase === "play", choose));
  fill(part("last-trick"), draw.lastTrick(scene));
  fill(part("sheet"), draw.sheet(scene));
  const hintButton = button({ id: "hint", onclick: () => hint().catch(lost) }, "Hint");
  fill(part("choices"), isAsked && [draw.bids(scene, choose), hintButton]);
  const winner = scene.trick?.winner;
  const taken = winner ? `${winner === "S" ? "You take" : `${SEAT_NAMES[winner]} takes`} it. ` : "";
  say(taken + (isAsked ? PROMPTS[scene.phase] : ""));
  if (isAsked && document.body.dataset.keys) options()[0].focus();
}

function choose(move, refusal) {
  if (refusal) return say(refusal);
  fill(part("choices"));
  for (const card of part("holding").children) card.disabled = true;
  ask(`move/${count}/${move}`, "POST").catch(lost);
}

async function hint() {
  const askedAt = count;
  say("The judge is thinking.");
  const [best, ...others] = await ask(`hint/${count}`);
  if (!best || askedAt !== count) return;
  const offered = new Map(options().map((option) => [option.dataset.move, option]));
  for (const { move, cost } of [best, ...others]) {
    offered.get(move)?.setAttribute("data-cost", cost < 0.0005 ? "best" : `−${percent(cost)}`);
  }
  offered.get(best.move)?.focus();
  say(`The judge chooses ${draw.moveName(best.move)}. Each figure is chance of winning lost.`);
}

function afterTheHand(scene) {
  const { NS, EW } = scene.sheet.at(-1);
  say(`Your side scores ${signed(NS.points)}, and theirs ${signed(EW.points)}.`);
  return new Promise((resolve) => {
    skipPause = resolve;
    const next = button({ class: "primary", id: "next", onclick: resolve }, "Next hand");
    fill(part("choices"), next);
    next.focus();
  });
}

function end({ outcome, log, replay }) {
  async function analyse() {
    open.disabled = true;
    fill(open, "Analysing, which takes a few seconds…");
    location.assign(`${(await ask("analysis", "POST")).url}#game=1&seat=S`);
  }
  const onclick = () => analyse().catch((error) => say(error.message));
  const open = button({ class: "primary", id: "analyse", onclick }, "Open the analysis");
  say(outcome);
  fill(part("choices"), open);
  fill(
    part("ending"),
    log && el("pre", { tabindex: 0 }, log),
    el("p", {}, "The replay is saved as ", el("code", {}, replay), "."),
  );
  part("leave").hidden = true;
  open.focus();
}

function lost() {
  say("The table has closed. The terminal says where the replay is saved.");
  fill(part("choices"));
}

async function follow() {
  for (;;) {
    const news = await ask(`news/${count ?? ""}`);
    for (const [n, scene] of news.scenes.entries()) {
      const isLast = n === news.scenes.length - 1;
      if (isLast) count = news.count;
      show(scene, isLast && !news.ending);
      if (isLast || part("leave").disabled) continue;
      await (scene.turn ? pause(scene.trick?.winner ? TRICK_MS : MOVE_MS) : afterTheHand(scene));
    }
    if (news.ending) {
      // A person who leaves makes no new scene, but their cards must stop being on offer.
      if (!news.scenes.length) show((await ask("news/")).scenes[0], false);
      return end(news.ending);
    }
  }
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  document.body.dataset.keys = "used";
  const all = options();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const named = { n: "0", b: "blind-nil", l: "look" }[event.key.toLowerCase()] ?? event.key;
  if (step && all.length) {
    const at = all.indexOf(document.activeElement);
    all.at((at < 0 ? Math.min(step, 0) : at + step) % all.length).focus();
    event.preventDefault();
  } else if (named.toLowerCase() === "h") part("hint")?.click();
  else all.find((option) => option.dataset.move === named)?.focus();
}

document.addEventListener("keydown", onKey);
part("leave").addEventListener("click", () => {
  if (!confirm("Leave the game? It is saved as far as it has gone, as a loss.")) return;
  part("leave").disabled = true;
  skipPause();
  ask("leave", "POST").catch(lost);
});
fill(part("rules"), `Rules: ${setting.rules}. The first side to ${setting.target} wins.`);
follow().catch(lost);
