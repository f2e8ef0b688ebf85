// Drawing one scene. It holds no rules: Python has said what is legal, and why not.

import { cardBack, cardChip, cardFace } from "./cards.js";
import { button, el } from "./dom.js";
import { corners, placed, plateText } from "./felt.js";
import { scoreCells, scoreTable } from "./scores.js";
import { SEATS, SEAT_NAMES, SIDES, SIDE_NAMES, cardName, number, sideOf, trickName } from "./words.js";

const TEAMS = { NS: "a", EW: "b" };
const bags = (count) => `${count} bag${count === 1 ? "" : "s"}`;
/** The page's own seat is drawn at the foot of the table, and so is South for a spectator. */
const placeOf = (seat, { seat: own }) =>
  SEATS[(SEATS.indexOf(seat) - SEATS.indexOf(own ?? "S") + 6) % 4];
export const seatName = (seat, setting) => (seat === setting.seat ? "You" : SEAT_NAMES[seat]);

/** Each side with its name, the page's own first. */
export function sides({ seat }) {
  if (!seat) return Object.entries(SIDE_NAMES);
  const [own, other] = sideOf(seat) === "NS" ? SIDES : SIDES.toReversed();
  return [[own, "Your side"], [other, "Theirs"]];
}

function plate(seat, scene, setting) {
  const place = placeOf(seat, setting);
  const name = seatName(seat, setting) + (setting.seat && place === "N" ? ", your partner" : "");
  const text = plateText(name, setting.names[seat], scene.seats[seat]);
  return el(
    "div",
    { class: `v-seat v-team-${TEAMS[sideOf(seat)]}`, "data-seat": place },
    el("div", { class: ["v-plate", scene.turn === seat && "is-moving"] }, text),
  );
}

export function felt(scene, setting) {
  function played({ seat, card }) {
    const hasWon = scene.trick.winner === seat;
    const label = `${seatName(seat, setting)}: ${cardName(card)}`;
    const tags = hasWon ? [["is-winner", "wins"]] : [];
    const face = cardFace(card, setting.extra_trumps);
    const states = [hasWon && "is-winning"];
    return placed({ seat: placeOf(seat, setting), label, states, tags }, face);
  }

  const broken = scene.spades_broken && "Spades are broken";
  return [
    corners(`Hand ${scene.hand}`, trickName(scene.trick_number), broken),
    SEATS.map((seat) => plate(seat, scene, setting)),
    el("div", { class: "v-centre" }, scene.trick?.plays.map(played)),
  ];
}

/** An illegal card stays within reach of the keys and a finger, so that it can say why. */
export function holding(scene, setting, mayPlay, choose) {
  if (setting.seat && !scene.cards.length && !scene.trick_number) {
    return Array.from({ length: 13 }, () => el("span", { class: "held" }, cardBack()));
  }
  return scene.cards.map(({ card, why_not: why }) => {
    const refusal = why && `You cannot play the ${cardName(card)}: ${why}.`;
    const face = cardFace(card, setting.extra_trumps);
    face.classList.toggle("is-barred", Boolean(why));
    const attributes = {
      class: "held",
      "data-move": card,
      "aria-label": refusal || cardName(card),
      "aria-disabled": !mayPlay || Boolean(why),
      title: refusal,
      onclick: () => mayPlay && choose(card, refusal),
    };
    return button(attributes, face);
  });
}

export const moveName = (move) =>
  ({ 0: "Nil", "blind-nil": "Blind nil", look: "Look at my cards" })[move] ??
  (/^\d+$/.test(move) ? move : `the ${cardName(move)}`);

export function bids(scene, choose) {
  const moves = scene.phase === "blind-nil" ? ["look", "blind-nil"] : scene.legal_bids.map(String);
  return moves.map((move) =>
    button({ "data-move": move, onclick: () => choose(move) }, moveName(move)),
  );
}

export function lastTrick({ last_trick: trick }, setting) {
  if (!trick) return "None yet in this hand.";
  const chip = ({ seat, card }) =>
    el("span", {}, `${seatName(seat, setting)} `, cardChip(card, seat === trick.winner && "is-chosen"));
  return trick.plays.map(chip);
}

export function totals(scene, setting) {
  return sides(setting).map(([side, name]) => {
    const line = scene.sheet.at(-1)?.[side] ?? { total: 0, bags: 0 };
    const total = el("b", {}, number(line.total));
    return el("span", { class: `v-team-${TEAMS[side]}` }, `${name} `, total, ` · ${bags(line.bags)} `);
  });
}

export function sheet(scene, setting) {
  if (!scene.sheet.length) return el("p", {}, "Both sides are on 0.");
  const cells = (line) => scoreCells(line, `${bags(line.bags)} in all`);
  const row = (lines, n) =>
    el("tr", {}, el("th", { scope: "row" }, n + 1), sides(setting).map(([side]) => cells(lines[side])));
  const headings = sides(setting).map(([side, name]) => [TEAMS[side], name]);
  return scoreTable(headings, scene.sheet.map(row));
}
