// The move just made: what was legal, how long it took, the bot's note and what it cost.

import { cardChip } from "./cards.js";
import { copyText } from "./clipboard.js";
import { button, el, fill } from "./dom.js";
import { momentAt } from "./position.js";
import { SEAT_NAMES, duration, percent, shortfall, sideOf } from "./words.js";

function shellWord(path) {
  const word = path.startsWith("-") ? `./${path}` : path;
  return /^[\w./@%+:,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function moveChip(move, state) {
  const isCard = /^.[CDHS]$/.test(move);
  return isCard ? cardChip(move, state) : el("span", { class: ["v-chip", state] }, move);
}

function verdict({ grade, cost, error, best, why }) {
  const price = `${percent(cost)} ± ${percent(error)} of the chance of winning`;
  if (grade) {
    const name = el("span", { class: "v-kind", "data-kind": grade }, grade);
    return [name, ` It costs ${price}. Better: `, moveChip(best), why && el("p", {}, why)];
  }
  if (cost < 0.0005) return "Nothing was better.";
  return `It may cost ${price}, too small or too unsure to grade.`;
}

/** Each move over what it loses against the best, in percent. */
function priced({ move, values }) {
  return values.map(([each, cost]) =>
    el(
      "span",
      { class: "v-priced" },
      moveChip(each, each === move && "is-chosen"),
      el("small", {}, shortfall(cost)),
    ),
  );
}

function details(frame) {
  const row = (label, ...value) => el("div", {}, el("dt", {}, label), el("dd", {}, value));
  const text = (words, kind) => el("pre", { class: kind, tabindex: 0 }, words.trimEnd());
  const missing = (words) => el("span", { class: "v-omission" }, words);
  const chip = (card) => cardChip(card, card === frame.played && "is-chosen");
  const time = frame.cpu_us !== undefined && [
    duration(frame.cpu_us),
    el("span", { class: "muted" }, " (CPU, its request's average)"),
  ];
  return [
    frame.judged && row("Judge", verdict(frame.judged)),
    frame.judged
      ? row("Values", priced(frame.judged))
      : (frame.legal || frame.legal_bids) &&
        row("Legal", frame.legal?.map(chip) ?? frame.legal_bids),
    frame.forced && row("Time", "None: the referee plays a forced card."),
    time && row("Time", time),
    frame.finding && row("Coach", frame.finding.why, " Better: ", moveChip(frame.finding.better)),
    frame.note && row("Note", text(frame.note)),
    frame.no_note && row("Note", missing(frame.no_note)),
    frame.error && row("Error", text(frame.error, "v-error")),
    frame.no_error && row("Error", missing(frame.no_error)),
  ];
}

/** `--fault` also finds a crash that came while another table, or another seat, was to move. */
function flags(game, hand, frame) {
  const place = frame.fault
    ? ["--fault"]
    : [`--hand ${hand}`, `--trick ${frame.trick}`, `--seat ${frame.seat}`];
  return [`--game ${game.number}`, ...place].map((flag) => [" ", el("span", {}, flag)]);
}

export function createDecision(actions) {
  let subject = null;
  const heading = el("h2");
  const said = el("p", { class: "v-said" });
  const facts = el("dl");
  const command = el("code");
  const copyButton = button({ title: "Put your bot in place of BOT", onclick: copy }, "Copy");
  const debug = el("div", { class: "v-debug" }, command, copyButton);
  const line = el("code");
  const lineButton = button({ title: "Copy this position's line", onclick: copyLine }, "Copy");
  // Only the site has a page for positions.
  const page = document.getElementById("viewer").dataset.positions;
  const ask = page && el("a", { class: "button", title: "Open this position" }, "Ask");
  const positionRow = el("div", { class: "v-line" }, line, ask, lineButton);
  const node = el("section", {}, heading, said, facts, debug, positionRow);

  async function copyLine() {
    if (!(await copyText(line))) return actions.tell("Selected. Press Ctrl-C to copy.");
    lineButton.textContent = "Copied";
    actions.tell("Copied the position, for arena ask or a suite.");
  }

  async function copy() {
    const { team, bot, game } = subject;
    actions.chooseTeam(team);
    if (!(await copyText(command))) return actions.tell("Selected. Press Ctrl-C to copy.");
    copyButton.textContent = "Copied";
    actions.tell(`Copied the command for ${bot} in game ${game}. Put your bot in place of BOT.`);
  }

  function update({ position, file }, game) {
    const { frame, isOver } = momentAt(game, position);
    const seat = frame?.seat;
    const team = seat && game.teams[sideOf(seat)];
    const isKnown = seat && (position.seat ?? seat) === seat;
    node.className = `v-box v-decision ${seat ? `v-team-${team}` : ""}`;
    node.classList.toggle("is-fault", Boolean(isKnown && frame.fault));
    fill(heading, position.both && `Game ${game.number}: `, seat ? game.bots[seat] : "The table");
    fill(said, frame?.text, isOver && ` ${game.outcome}`);
    fill(facts, isKnown && details(frame));
    if (seat && !isKnown) {
      const hidden = `${SEAT_NAMES[position.seat]} could not see ${SEAT_NAMES[seat]}'s choices.`;
      said.append(" ", el("span", { class: "muted" }, hidden));
    }
    const wasAsked = isKnown && (frame.fault || (!frame.forced && (frame.legal || frame.legal_bids)));
    subject = wasAsked ? { team, bot: game.bots[seat], game: game.number } : null;
    debug.hidden = !subject;
    copyButton.textContent = lineButton.textContent = "Copy";
    line.textContent = (isKnown && frame.line) || "";
    positionRow.hidden = !line.textContent;
    if (ask) ask.href = `${page}?${new URLSearchParams({ position: line.textContent })}`;
    fill(
      command,
      subject && [`arena debug ${shellWord(file)} BOT`, flags(game, position.hand, frame)],
    );
    // A traceback names its error last.
    const error = facts.querySelector(".v-error");
    if (error) error.scrollTop = error.scrollHeight;
  }

  return { node, update, copy, subject: () => (node.hidden ? null : subject) };
}
