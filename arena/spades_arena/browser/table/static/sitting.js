// A person's side of the game, or a spectator's.
// The command or the server holds all of its state, so a reload loses nothing.

import { listen, options, settle } from "./choosing.js";
import { button, el, fill } from "./dom.js";
import { ask, insist, pause } from "./requests.js";
import * as draw from "./scene.js";
import { signed } from "./words.js";

const IS_CALM = matchMedia("(prefers-reduced-motion: reduce)").matches;
const MOVE_MS = IS_CALM ? 0 : 450;
const TRICK_MS = IS_CALM ? 0 : 1100;
const HAND_MS = 3000;
/** A spectator asks no more often than this, since there may be a room full of them. */
const WATCHING_MS = 5000;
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
let dueAt = null;
let skipPause = () => {};

function show(scene, isAsked) {
  fill(part("totals"), draw.totals(scene, setting));
  fill(part("felt"), draw.felt(scene, setting));
  fill(part("holding"), draw.holding(scene, setting, isAsked && scene.phase === "play", choose));
  fill(part("last-trick"), draw.lastTrick(scene, setting));
  fill(part("sheet"), draw.sheet(scene, setting));
  fill(part("action"), isAsked && setting.has_hints && button({ id: "hint", onclick: hint }, "Hint"));
  fill(part("choices"), isAsked && draw.bids(scene, choose));
  const winner = scene.trick?.winner;
  const takes = winner === setting.seat ? "take" : "takes";
  const taken = winner ? `${draw.seatName(winner, setting)} ${takes} it. ` : "";
  say((prompt = taken + (isAsked ? PROMPTS[scene.phase] : "")));
  if (isAsked) settle();
}

function choose(move, refusal) {
  if (refusal) return say(refusal);
  for (const option of options()) option.setAttribute("aria-disabled", (option.disabled = true));
  fill(part("action"));
  dueAt = null;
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
  const [[own, ours], [other, theirs]] = draw.sides(setting);
  const points = (side) => signed(scene.sheet.at(-1)[side].points);
  say(`${ours} scores ${points(own)}, and ${setting.seat ? "theirs" : theirs} ${points(other)}.`);
  if (!setting.seat) return pause(HAND_MS);
  return new Promise((resolve) => {
    skipPause = resolve;
    const next = button({ class: "primary", id: "next", onclick: resolve }, "Next hand");
    fill(part("action"), next);
    next.focus();
  });
}

function end({ outcome, log, replay, match }) {
  async function onclick() {
    open.disabled = true;
    say("Analysing, which takes a few seconds…");
    try {
      location.assign(`${(await ask("analysis", "POST")).url}#game=1&seat=${setting.seat ?? "S"}`);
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
    (replay || match) && el("p", {}, open),
    log && el("pre", { tabindex: 0 }, log),
    replay && el("p", {}, "The replay is saved as ", el("code", {}, replay), "."),
    match && el("p", {}, el("a", { href: match }, "The game's page"), " has its replay."),
  );
  part("leave").hidden = true;
  open.focus();
}

/** A server's table has a clock, and may wait for friends. */
function showLiveParts({ names, seconds_left: seconds, is_waiting: isWaiting, invitation }) {
  setting.names = names ?? setting.names;
  dueAt = seconds ? Date.now() + 1000 * seconds : null;
  part("waiting").hidden = !isWaiting;
  part("invitation").hidden = !invitation;
  if (part("link").textContent !== invitation) fill(part("link"), invitation);
  if (isWaiting) say("Waiting for friends to take their seats.");
}

function showClock() {
  const left = Math.max(0, Math.round((dueAt - Date.now()) / 1000));
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  fill(part("clock"), dueAt && `${time} left for this move`);
}

async function follow() {
  for (let last; ; ) {
    const news = await insist(`news/${count ?? ""}`);
    const rest = pause(setting.seat ? 0 : WATCHING_MS);
    // Whoever has left a game that goes on may still watch it.
    if (setting.seat && news.seat === null && !news.ending) return location.reload();
    showLiveParts(news);
    if (news.is_waiting) await pause(1000);
    for (const [n, scene] of news.scenes.entries()) {
      const isLast = n === news.scenes.length - 1;
      if (isLast) count = news.count;
      show((last = scene), isLast && news.is_asked);
      // Where other people move, more scenes may follow one that ends a hand or a trick.
      if ((isLast && (news.is_asked || news.ending)) || part("leave").disabled) continue;
      await (scene.turn ? pause(scene.trick?.winner ? TRICK_MS : MOVE_MS) : afterTheHand(scene));
    }
    if (news.ending) {
      // A person who leaves makes no new scene, but their cards must stop being on offer.
      if (last) show(last, false);
      return end(news.ending);
    }
    await rest;
  }
}

listen(say, hint);
part("game").addEventListener("focusin", tellChoice);
part("leave").addEventListener("click", () => {
  const cost = setting.cost_of_leaving ?? "It is saved as far as it has gone, as a loss.";
  if (!confirm(`Leave the game? ${cost}`)) return;
  part("leave").disabled = true;
  skipPause();
  insist("leave", "POST");
});
part("start").addEventListener("click", () => insist("start", "POST"));
part("leave").hidden = part("keys").hidden = !setting.seat;
part("hint-key").hidden = !setting.has_hints;
part("home").hidden = !setting.title;
if (setting.title) fill(part("title"), (document.title = setting.title));
setInterval(showClock, 500);
fill(part("rules"), `Rules: ${setting.rules}. The first side to ${setting.target} wins.`);
follow();
