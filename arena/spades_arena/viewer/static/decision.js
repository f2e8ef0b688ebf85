// The move just made: what was legal, how long it took, the bot's note and the coach's word.

import { cardChip } from "./cards.js";
import { button, el, fill } from "./dom.js";
import { momentAt } from "./position.js";
import { SEAT_NAMES, duration, sideOf } from "./words.js";

function shellWord(path) {
  const word = path.startsWith("-") ? `./${path}` : path;
  return /^[\w./@%+:,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function moveChip(move, state) {
  const isCard = /^.[CDHS]$/.test(move);
  return isCard ? cardChip(move, state) : el("span", { class: ["v-chip", state] }, move);
}

function details(frame) {
  const row = (label, ...value) => [el("dt", {}, label), el("dd", {}, value)];
  const text = (words) => el("pre", { tabindex: 0 }, words);
  const chip = (card) => cardChip(card, card === frame.played && "is-chosen");
  const time = frame.cpu_us !== undefined && [
    duration(frame.cpu_us),
    el("span", { class: "muted" }, " (CPU, its request's average)"),
  ];
  return [
    (frame.legal || frame.legal_bids) && row("Legal", frame.legal?.map(chip) ?? frame.legal_bids),
    frame.forced && row("Time", "None: the referee plays a forced card."),
    time && row("Time", time),
    frame.finding && row("Coach", frame.finding.why, " Better: ", moveChip(frame.finding.better)),
    frame.note && row("Note", text(frame.note)),
    frame.error && row("Error", text(frame.error)),
  ];
}

export function createDecision(actions) {
  const heading = el("h2");
  const said = el("p", { class: "v-said" });
  const facts = el("dl");
  const command = el("code");
  const copyButton = button({ title: "Put your bot in place of BOT", onclick: copy }, "Copy");
  const debug = el("div", { class: "v-debug" }, command, copyButton);
  const node = el("section", {}, heading, said, facts, debug);

  async function copy() {
    if (debug.hidden) return;
    try {
      await navigator.clipboard.writeText(command.textContent);
    } catch {
      // A site on plain HTTP has no clipboard object, but may copy what is selected.
      getSelection().selectAllChildren(command);
      if (!document.execCommand("copy")) return actions.announce("Selected. Press Ctrl-C to copy.");
    }
    copyButton.textContent = "Copied";
    actions.announce("Copied. Put your bot in place of BOT.");
  }

  function update({ position, file }, game) {
    const { frame, isOver } = momentAt(game, position);
    const seat = frame?.seat;
    const isKnown = seat && (position.seat ?? seat) === seat;
    node.className = `v-box v-decision ${seat ? `v-team-${game.teams[sideOf(seat)]}` : ""}`;
    fill(heading, position.both && `Game ${game.number}: `, seat ? game.bots[seat] : "The table");
    fill(said, frame?.text, isOver && ` ${game.outcome}`);
    fill(facts, isKnown && details(frame));
    if (seat && !isKnown) {
      const hidden = `${SEAT_NAMES[position.seat]} could not see ${SEAT_NAMES[seat]}'s choices.`;
      said.append(" ", el("span", { class: "muted" }, hidden));
    }
    debug.hidden = !isKnown || frame.forced || !(frame.legal || frame.legal_bids);
    copyButton.textContent = "Copy";
    const place = { game: game.number, hand: position.hand, trick: frame?.trick, seat };
    const flags = Object.entries(place).map(([flag, value]) => [
      " ",
      el("span", {}, `--${flag} ${value}`),
    ]);
    fill(command, !debug.hidden && [`arena debug ${shellWord(file)} BOT`, flags]);
  }

  return { node, update, copy };
}
