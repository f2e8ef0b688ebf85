// Drawing one scene. It holds no rules: Python has said what is legal, and why not.

import { cardBack, cardChip, cardFace } from "./cards.js";
import { button, el } from "./dom.js";
import { SEATS, SEAT_NAMES, cardName, number, signed, trickName } from "./words.js";

const seatName = (seat) => (seat === "S" ? "You" : SEAT_NAMES[seat]);

function plate(seat, scene, setting) {
  const { bid, tricks, deals } = scene.seats[seat];
  const progress = scene.trick_number ? `${tricks} of ${bid}` : `Bids ${bid}`;
  return el(
    "div",
    { class: ["plate", scene.turn === seat && "has-turn"], "data-seat": seat },
    el("b", {}, seatName(seat), seat === "N" && ", your partner"),
    el("small", {}, setting.names[seat]),
    el("span", {}, bid === null ? "No bid yet" : progress, deals && " · dealer"),
  );
}

export function felt(scene, setting) {
  const played = ({ seat, card }) =>
    el(
      "div",
      {
        class: ["played", scene.trick.winner === seat && "has-won"],
        "data-seat": seat,
        role: "img",
        "aria-label": `${seatName(seat)}: ${cardName(card)}`,
      },
      cardFace(card, setting.extra_trumps),
    );
  return [
    el("p", { class: "where" }, `Hand ${scene.hand}`, el("b", {}, trickName(scene.trick_number))),
    el("p", { class: "broken" }, `Spades ${scene.spades_broken ? "are" : "not"} broken`),
    SEATS.map((seat) => plate(seat, scene, setting)),
    el("div", { class: "trick" }, scene.trick?.plays.map(played)),
  ];
}

/** An illegal card stays within reach of the keys and a finger, so that it can say why. */
export function holding(scene, setting, mayPlay, choose) {
  if (!scene.cards.length && !scene.trick_number) {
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

export function lastTrick({ last_trick: trick }) {
  if (!trick) return "None yet in this hand.";
  const chip = ({ seat, card }) =>
    el("span", {}, `${seatName(seat)} `, cardChip(card, seat === trick.winner && "is-chosen"));
  return trick.plays.map(chip);
}

export function sheet(scene) {
  const cell = (line) =>
    el(
      "td",
      {},
      el("b", {}, number(line.total)),
      ` (${signed(line.points)})`,
      el("small", {}, `${line.bags} bag${line.bags === 1 ? "" : "s"} in all`),
      el("small", {}, `Bid ${line.bids}`),
      el("small", {}, `Took ${line.tricks}`),
      line.parts.map((part) => el("small", {}, `${part.label}: ${signed(part.points)}`)),
    );
  const row = (hand, n) => el("tr", {}, el("th", {}, n + 1), cell(hand.NS), cell(hand.EW));
  const heading = el("tr", {}, ["Hand", "Your side", "Theirs"].map((name) => el("th", {}, name)));
  if (!scene.sheet.length) return el("p", {}, "Both sides are on 0.");
  return el("table", {}, el("thead", {}, heading), el("tbody", {}, scene.sheet.map(row)));
}
